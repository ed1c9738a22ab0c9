import { hashes, verify } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { EntryRef } from '../format/shapes.js';
import { fromBase64, KEY_ID_BYTES, toBase64, type VerifierKey } from './keys.js';

// By default the library hashes with `crypto.subtle`, which a page served over plain HTTP does not have.
hashes.sha512 = sha512;

/** A receipt says that a campaign has this hash at this position, and a denial that it does not. */
export interface Statement extends EntryRef {
  readonly kind: 'receipt' | 'denial';
  readonly campaign: string;
}

/** A statement with its signatures, in the form of c2sp.org/signed-note. */
export interface Note extends Statement {
  readonly signatures: readonly { readonly name: string; readonly base64: string }[];
  /** The whole note, written cleanly. */
  readonly text: string;
}

const SIGNATURE_BYTES = 64;
const MOST_SIGNATURES = 16;

/** What a signature covers. */
const signedText = ({ kind, campaign, seq, hash }: Statement) =>
  `campaign-ledger ${kind}\n${campaign}\n${seq}\n${hash}\n`;

function noteOf(statement: Statement, signatures: Note['signatures']): Note {
  const lines = signatures.map(({ name, base64 }) => `— ${name} ${base64}\n`);
  return { ...statement, signatures, text: `${signedText(statement)}\n${lines.join('')}` };
}

export function signNote(
  statement: Statement,
  key: VerifierKey,
  sign: (body: Uint8Array) => Uint8Array,
): Note {
  const signature = concatBytes(hexToBytes(key.id), sign(utf8ToBytes(signedText(statement))));
  return noteOf(statement, [{ name: key.name, base64: toBase64(signature) }]);
}

/** Whatever a chat has made of the dash, if it has left one. */
const DASH = String.raw`(?:[^\s\w]{1,3} )?`;
/** A signature has at least 91 characters, and no word of the message around it has. One that is cut short is none. */
const SIGNATURE = String.raw` ${DASH}(\S{1,200}) ([A-Za-z\d+/]{91,4000}={0,2})`;
const NOTE = new RegExp(
  String.raw`campaign-ledger (receipt|denial) ([\w-]{1,64}) ([1-9]\d{0,14}) ([0-9a-f]{64})` +
    `((?:${SIGNATURE}){1,${MOST_SIGNATURES}})`,
  'g',
);

/**
 * The notes in a text, such as a recap or a message pasted from a chat. What stands around a note does not matter. Nor do
 * line breaks, indents, the marks of a quoted reply, invisible characters or the dash. Nothing here checks a signature.
 */
export function notesIn(text: string): Note[] {
  const words = text
    .replace(/\p{Cf}/gu, '')
    .split(/[\r\n]/)
    .flatMap((line) => line.replace(/^[\s>]+/, '').split(/\s+/))
    .filter((word) => /[^>]/.test(word));
  return [...words.join(' ').matchAll(NOTE)].map(([, kind, campaign = '', seq, hash = '', signed = '']) =>
    noteOf(
      { kind: kind === 'denial' ? kind : 'receipt', campaign, seq: Number(seq), hash },
      [...signed.matchAll(new RegExp(SIGNATURE, 'g'))].map(([, name = '', base64 = '']) => ({
        name,
        base64,
      })),
    ),
  );
}

/** The signatures that claim to be a key's. Those by other keys are ignored, as the format of signed notes asks. */
function signaturesBy({ signatures }: Note, { name, id }: VerifierKey): Uint8Array[] {
  return signatures
    .filter((signature) => signature.name === name)
    .map(({ base64 }) => fromBase64(base64) ?? new Uint8Array())
    .filter((bytes) => bytesToHex(bytes.subarray(0, KEY_ID_BYTES)) === id)
    .map((bytes) => bytes.subarray(KEY_ID_BYTES));
}

/** Whether a note claims to be signed by a key, truly or not. */
export const namesKey = (note: Note, key: VerifierKey): boolean => signaturesBy(note, key).length > 0;

export function isSignedBy(note: Note, key: VerifierKey): boolean {
  return signaturesBy(note, key).some(
    (signature) =>
      signature.length === SIGNATURE_BYTES &&
      // The strict rules of RFC 8032, so that what passes here passes in other tools too.
      verify(signature, utf8ToBytes(signedText(note)), key.publicKey, { zip215: false }),
  );
}
