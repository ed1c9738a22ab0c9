import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { Header, SaltedCommand, SaltedFact } from './entry.js';

/** RFC 8785. The package's types describe a default export that CommonJS does not have. */
export const canonical = canonicalize as unknown as (value: unknown) => string;

export const sha256 = (text: string): string => hash('sha256', text);

export function eventDigest({ audience, data, salt, seq, type }: SaltedFact): string {
  return sha256(canonical({ audience, data, salt, seq, type }));
}

export function commandDigest({ by, input, name, salt }: SaltedCommand): string {
  return sha256(canonical({ by, input, name, salt }));
}

export function entryHash(header: Header, command: string, events: readonly string[]): string {
  const { at, commitments, format, previous, rules, seq, session } = header;
  return sha256(canonical({ at, command, commitments, events, format, previous, rules, seq, session }));
}
