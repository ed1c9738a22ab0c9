import { hashSeed } from '@ledger/dice';
import { EVERYONE, type RecordedEvent, SEED_KINDS, type SeedKind, type State } from '@ledger/rulebook';
import { drawnByServer, mayFollow } from '@ledger/witness';
import type { Head } from '../aggregate/head.js';
import { commandDigest, entryHash, eventDigest } from '../format/chain.js';
import {
  type Entry,
  FORMAT,
  type Header,
  type PrivateMetadata,
  reseeds,
  type SaltedCommand,
  sessionBetween,
} from '../format/entry.js';

const SALT_BYTES = 16;
export const SEED_BYTES = 32;

/**
 * The seeds that an entry uses up. The hidden one goes with every entry that has a secret, drawn or not, so that
 * nobody can tell a secret roll from any other secret.
 */
export function seedsUsedBy(events: readonly RecordedEvent[]): SeedKind[] {
  const used: SeedKind[] = [];
  if (events.some((event) => event.audience === EVERYONE && drawnByServer(event))) used.push('open');
  if (events.some((event) => event.audience !== EVERYONE)) used.push('hidden');
  return used;
}

export interface Decided {
  readonly command: Omit<SaltedCommand, 'salt'>;
  readonly events: readonly RecordedEvent[];
  readonly state: State;
  readonly rules: number;
  readonly now: Date;
  readonly private: Omit<PrivateMetadata, 'nextSeeds'>;
}

/** Makes the entry that follows a head: salts, seeds and the link in the chain. */
export function buildEntry(head: Head, decided: Decided, randomHex: (bytes: number) => string): Entry {
  const { events } = decided;
  const seeds: Partial<Record<SeedKind, string>> = {};
  const nextSeeds: typeof seeds = {};
  const commitments: typeof seeds = {};
  const isReseeding = reseeds(events[0]?.type);
  for (const kind of isReseeding ? SEED_KINDS : seedsUsedBy(events)) {
    if (!isReseeding) seeds[kind] = head.seeds[kind];
    commitments[kind] = hashSeed((nextSeeds[kind] = randomHex(SEED_BYTES)));
  }
  const now = decided.now.toISOString();
  const header: Header = {
    format: FORMAT,
    rules: decided.rules,
    seq: head.seq + events.length,
    at: mayFollow(head.at, { at: now, rules: decided.rules }) ? now : head.at,
    session: sessionBetween(head.state, decided.state),
    previous: head.hash,
    commitments,
  };
  const { name, by, input } = decided.command;
  const command = { name, by, input, salt: randomHex(SALT_BYTES) };
  const salted = events.map(({ seq, type, audience, data }) => ({
    seq,
    type,
    audience,
    data,
    salt: randomHex(SALT_BYTES),
  }));
  const { idempotency, key, webhook } = decided.private;
  return Object.assign(header, {
    hash: entryHash(header, commandDigest(command), salted.map(eventDigest)),
    seeds,
    command,
    events: salted,
    private: {
      idempotency,
      key,
      webhook,
      nextSeeds: (nextSeeds.open ?? nextSeeds.hidden) ? nextSeeds : undefined,
    },
  });
}
