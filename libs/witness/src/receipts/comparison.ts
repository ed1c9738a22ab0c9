import type { VerifierKey } from './keys.js';
import { isSignedBy, namesKey, type Note } from './notes.js';

/** What a witness makes of someone else's receipt. One that contradicts its history raises the alarm instead. */
export interface Comparison {
  readonly verdict: 'agrees' | 'other-campaign' | 'other-server' | 'forged';
  /** What the receipt says it is for. */
  readonly campaign: string;
  readonly seq: number;
}

/** Why a receipt says nothing about a campaign's history, if it does not. */
export function whyNotComparable(
  receipt: Note,
  campaign: string,
  key: VerifierKey,
): Exclude<Comparison['verdict'], 'agrees'> | undefined {
  if (!namesKey(receipt, key)) return 'other-server';
  if (!isSignedBy(receipt, key)) return 'forged';
  return receipt.campaign === campaign ? undefined : 'other-campaign';
}
