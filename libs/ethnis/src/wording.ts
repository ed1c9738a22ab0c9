import { type CommandContext, Reason, z } from '@ledger/rules';
import { sealedReasons } from './rule-changes.js';

/** Names of Skills, Factors and Abilities ignore letter case. */
export const sameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

export function repeatedName(names: readonly string[]): string | undefined {
  return names.find((name, index) => names.findIndex((other) => sameName(name, other)) < index);
}

/** Appends someone's own words to a sentence, without their full stop: the sentence gets one later. */
export const quoted = (words: string | null): string => (words ? `: ${words.replace(/(?<!\.)\.$/, '')}` : '');

export const Words = z.string().nullable();

// A reason given for a secret change may well repeat the secret, so it goes in the sealed event and not in the public one.

export const SealedReason = Reason.optional();

export const sealedReasonAdded = { reason: { by: sealedReasons } };

/** The reason as the public event records it. */
export const publicReason = ({ rules }: CommandContext, reason: string | null): string | null =>
  rules.has(sealedReasons) ? null : reason;
