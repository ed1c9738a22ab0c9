import { randomBytes } from 'node:crypto';
import { sha256 } from '../format/chain.js';

/** A key is 192 random bits, so a fast hash protects it as well as a slow one would. */
export const hashKey = sha256;

/** A key starts with its campaign's id, so that it alone is enough to sign in. */
export function newKey(campaign: string): string {
  return `${campaign}.${randomBytes(24).toString('hex')}`;
}

export function campaignOfKey(key: string): string {
  return key.slice(0, Math.max(key.lastIndexOf('.'), 0));
}
