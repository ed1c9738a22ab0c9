import { type CommandContext, Reason } from '@ledger/rulebook';
import { z } from 'zod';
import { sealedReasons } from './rule-changes.js';

/** Whether two names of a Skill, a Factor or an Ability are one, however they were capitalised. */
export const sameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** The first name that repeats an earlier one. */
export function repeatedName(names: readonly string[]): string | undefined {
  return names.find((name, index) => names.findIndex((other) => sameName(name, other)) < index);
}

/** Someone's own words, to end a sentence that gets its full stop elsewhere. */
export const quoted = (words: string | null): string => (words ? `: ${words.replace(/(?<!\.)\.$/, '')}` : '');

export const Words = z.string().nullable();

// A reason given for a secret change may well repeat the secret, so it goes in the sealed event and not in the public one.

export const SealedReason = Reason.optional();

export const sealedReasonAdded = { reason: { by: sealedReasons } };

/** What the public event says of such a reason. */
export const publicReason = ({ rules }: CommandContext, reason: string | null): string | null =>
  rules.has(sealedReasons) ? null : reason;
