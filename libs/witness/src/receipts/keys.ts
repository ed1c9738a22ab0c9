import { sha256 } from '@ledger/dice';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';

/** The byte that names Ed25519 in a signed note's keys. */
export const ED25519 = 1;

const KEY_BYTES = 32;
export const KEY_ID_BYTES = 4;

/** No space, no plus sign, and nothing that would not show. */
export const KEY_NAME = /^[^\s+\p{C}]{1,200}$/u;

/** A public key, as c2sp.org/signed-note has it. */
export interface VerifierKey {
  readonly name: string;
  /** In hex. */
  readonly id: string;
  readonly publicKey: Uint8Array;
  /** `NAME+ID+KEY`. */
  readonly text: string;
}

export const toBase64 = (bytes: Uint8Array): string => btoa(String.fromCharCode(...bytes));

export function fromBase64(text: string): Uint8Array | undefined {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return undefined;
  }
}

export function createVerifierKey(name: string, publicKey: Uint8Array): VerifierKey {
  const typed = concatBytes(Uint8Array.of(ED25519), publicKey);
  const id = sha256(concatBytes(utf8ToBytes(`${name}\n`), typed)).slice(0, 2 * KEY_ID_BYTES);
  return { name, id, publicKey, text: `${name}+${id}+${toBase64(typed)}` };
}

/** The parts of `NAME+ID+KEY`, which is how both halves of a key pair are written. */
export function splitKey(text: string): { name: string; id: string; key: Uint8Array } | undefined {
  const [, name = '', id = '', base64 = ''] = /^([^+]+)\+([0-9a-f]{8})\+(\S{44})$/i.exec(text) ?? [];
  const typed = fromBase64(base64);
  if (!KEY_NAME.test(name) || typed?.length !== 1 + KEY_BYTES || typed[0] !== ED25519) return undefined;
  return { name, id: id.toLowerCase(), key: typed.slice(1) };
}

/** Reads a key as it was pasted. It is undefined unless the key is whole, which its id shows. */
export function parseVerifierKey(pasted: string): VerifierKey | undefined {
  const parts = splitKey(pasted.trim().replace(/^["'`]|["'`]$/g, ''));
  const key = parts && createVerifierKey(parts.name, parts.key);
  return key?.id === parts?.id ? key : undefined;
}
