import { KEY_NAME } from '@ledger/witness';
import { SigningKey } from '../config/signing-key.js';

export function keygen(name: string | undefined): void {
  if (name !== undefined && !KEY_NAME.test(name))
    throw new Error("A key's name has 1 to 200 characters, with no space and no plus sign.");
  const key = SigningKey.generate(name);
  console.log(key.secret());
  console.error(`Keep that secret. Its verifier key is ${key.verifierKey.text}`);
}
