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

const NOTE = new RegExp(
  String.raw`^campaign-ledger (receipt|denial)\n([\w-]{1,64})\n([1-9]\d{0,14})\n([0-9a-f]{64})` +
    String.raw`((?:\n[—–-]{1,2} \S{1,200} [\w+/=]{1,4000}$){1,${MOST_SIGNATURES}})`,
  'gm',
);

/**
 * The notes in a text, such as a recap or a message pasted from a chat. Line endings, indents, quote marks, blank
 * lines and the length of the dash do not matter. Nothing here checks a signature.
 */
export function notesIn(text: string): Note[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/^[\s>]+/, '').trimEnd());
  return [...lines.filter(Boolean).join('\n').matchAll(NOTE)].map(
    ([, kind, campaign = '', seq, hash = '', signed = '']) =>
      noteOf(
        { kind: kind === 'denial' ? kind : 'receipt', campaign, seq: Number(seq), hash },
        signed
          .trim()
          .split('\n')
          .map((line) => line.split(' '))
          .map(([, name = '', base64 = '']) => ({ name, base64 })),
      ),
  );
}

/** Signatures by other keys are ignored, as the format of signed notes asks. */
export function isSignedBy(note: Note, { name, id, publicKey }: VerifierKey): boolean {
  return note.signatures.some((signature) => {
    const bytes = signature.name === name ? fromBase64(signature.base64) : undefined;
    return (
      bytes?.length === KEY_ID_BYTES + SIGNATURE_BYTES &&
      bytesToHex(bytes.subarray(0, KEY_ID_BYTES)) === id &&
      // The strict rules of RFC 8032, so that what passes here passes in other tools too.
      verify(bytes.subarray(KEY_ID_BYTES), utf8ToBytes(signedText(note)), publicKey, { zip215: false })
    );
  });
}
