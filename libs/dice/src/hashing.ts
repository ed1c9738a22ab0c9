import { hmac } from '@noble/hashes/hmac.js';
import { sha256 as sha256Bytes } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';

/** What the chain and the dice need of a platform. Text is hashed as UTF-8. */
export interface Hashing {
  /** In hex. */
  readonly sha256: (data: string | Uint8Array) => string;
  readonly hmacSha256: (key: Uint8Array, text: string) => Uint8Array;
  readonly fromHex: (hex: string) => Uint8Array;
}

/** For browsers, which withhold `crypto.subtle` from a page on plain HTTP, as at a table on a home network. */
export const portableHashing: Hashing = {
  sha256: (data) => bytesToHex(sha256Bytes(typeof data === 'string' ? utf8ToBytes(data) : data)),
  hmacSha256: (key, text) => hmac(sha256Bytes, key, utf8ToBytes(text)),
  fromHex: hexToBytes,
};

/** The parts of Node that are used here. A browser's types have none of it. */
interface NodeGlobals {
  readonly Buffer: { from(text: string, encoding: 'hex'): Uint8Array };
  readonly process?: {
    getBuiltinModule?(name: 'node:crypto'): {
      hash(algorithm: string, data: string | Uint8Array): string;
      createHmac(algorithm: string, key: Uint8Array): { update(text: string): { digest(): Uint8Array } };
    };
  };
}

const node = globalThis as unknown as NodeGlobals;

// Looked up at run time, so that a browser bundle needs no configuration to leave it out.
const crypto = node.process?.getBuiltinModule?.('node:crypto');

/** Node's hash functions, which are several times faster. Undefined in a browser. */
export const nativeHashing: Hashing | undefined = crypto && {
  sha256: (data) => crypto.hash('sha256', data),
  hmacSha256: (key, text) => crypto.createHmac('sha256', key).update(text).digest(),
  fromHex: (hex) => node.Buffer.from(hex, 'hex'),
};

export const { sha256, hmacSha256, fromHex } = nativeHashing ?? portableHashing;
