import { createPrivateKey, createPublicKey, type KeyObject, randomBytes, sign } from 'node:crypto';
import {
  ED25519,
  splitKey,
  type Note,
  signNote,
  type Statement,
  type VerifierKey,
  createVerifierKey,
} from '@ledger/witness';

const PREFIX = 'PRIVATE+KEY+';
const SEED_BYTES = 32;

/** What comes before the seed in an Ed25519 private key (RFC 8410), the only form that Node 20 reads one from. */
const PKCS8_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');

/** The server's private key. It is written as in Go's `sumdb/note`: `PRIVATE+KEY+NAME+ID+KEY`. */
export class SigningKey {
  readonly verifierKey: VerifierKey;
  // Truly private, so that logging a key does not print it.
  readonly #seed: Uint8Array;
  readonly #key: KeyObject;

  private constructor(name: string, seed: Uint8Array) {
    this.#seed = seed;
    this.#key = createPrivateKey({ key: Buffer.concat([PKCS8_HEADER, seed]), format: 'der', type: 'pkcs8' });
    const { x = '' } = createPublicKey(this.#key).export({ format: 'jwk' });
    this.verifierKey = createVerifierKey(name, Buffer.from(x, 'base64url'));
  }

  static generate(name = `campaign-ledger-${randomBytes(4).toString('hex')}`): SigningKey {
    return new SigningKey(name, randomBytes(SEED_BYTES));
  }

  /** Undefined unless the key is whole, which its id shows. */
  static parse(text: string): SigningKey | undefined {
    const parts = text.startsWith(PREFIX) ? splitKey(text.slice(PREFIX.length)) : undefined;
    const key = parts && new SigningKey(parts.name, parts.key);
    return key?.verifierKey.id === parts?.id ? key : undefined;
  }

  secret(): string {
    const { name, id } = this.verifierKey;
    return `${PREFIX}${name}+${id}+${Buffer.from([ED25519, ...this.#seed]).toString('base64')}`;
  }

  sign(statement: Statement): Note {
    return signNote(statement, this.verifierKey, (body) => sign(null, body, this.#key));
  }
}
