/** What was typed is not a formula. The message names the cause and the spelling to use. */
export class BadNotation extends Error {
  override readonly name = 'BadNotation';
}

/** Faces entered from real dice do not fit the formula. */
export class BadFaces extends Error {
  override readonly name = 'BadFaces';
}
