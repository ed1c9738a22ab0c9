/** The text is not a valid formula. The message gives the cause and the spelling to use. */
export class BadNotation extends Error {
  override readonly name = 'BadNotation';

  /** @param suggestions The formulas that the message offers: one for each thing that could have been meant. */
  constructor(
    message: string,
    readonly suggestions: readonly string[] = [],
  ) {
    super(message);
  }
}

/** Faces entered from real dice do not fit the formula. */
export class BadFaces extends Error {
  override readonly name = 'BadFaces';
}
