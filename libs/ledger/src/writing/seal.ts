import { commitmentOf } from '@ledger/dice';
import { EVERYONE, type Fact, openSession, type Seeds, type World } from '@ledger/rulebook';
import type { Head } from '../campaigns/head.js';
import { commandDigest, entryHash, eventDigest } from '../format/chain.js';
import {
  type Entry,
  FORMAT,
  type Header,
  type PrivatePart,
  reseeds,
  type SaltedCommand,
} from '../format/entry.js';
import { drawnByServer } from '../proof/draws.js';

const SALT_BYTES = 16;
const SEED_BYTES = 32;

/**
 * The seeds that an entry retires. The hidden one goes with every entry that has a secret, drawn or not, so that
 * nobody can tell a secret roll from any other secret.
 */
function retiredBy(facts: readonly Fact[]): (keyof Seeds)[] {
  if (reseeds(facts[0]?.type)) return ['open', 'hidden'];
  const retired: (keyof Seeds)[] = [];
  if (facts.some((fact) => fact.audience === EVERYONE && drawnByServer(fact))) retired.push('open');
  if (facts.some((fact) => fact.audience !== EVERYONE)) retired.push('hidden');
  return retired;
}

/** The entries that start and end a session both belong to it. */
export function sessionBetween(before: World, after: World): number | null {
  return openSession(before) ?? openSession(after);
}

export interface Decided {
  readonly command: Omit<SaltedCommand, 'salt'>;
  readonly facts: readonly Fact[];
  readonly world: World;
  readonly rules: number;
  readonly now: Date;
  readonly private: Omit<PrivatePart, 'nextSeeds'>;
}

/** Makes the entry that follows a head: salts, seeds and the link in the chain. */
export function seal(head: Head, decided: Decided, randomHex: (bytes: number) => string): Entry {
  const { facts } = decided;
  const seeds: Partial<Record<keyof Seeds, string>> = {};
  const nextSeeds: typeof seeds = {};
  const commitments: typeof seeds = {};
  for (const kind of retiredBy(facts)) {
    if (!reseeds(facts[0]?.type)) seeds[kind] = head.seeds[kind];
    commitments[kind] = commitmentOf((nextSeeds[kind] = randomHex(SEED_BYTES)));
  }
  const now = decided.now.toISOString();
  const header: Header = {
    format: FORMAT,
    rules: decided.rules,
    seq: head.seq + facts.length,
    at: now > head.at ? now : head.at,
    session: sessionBetween(head.world, decided.world),
    previous: head.hash,
    commitments,
  };
  const { name, by, input } = decided.command;
  const command = { name, by, input, salt: randomHex(SALT_BYTES) };
  const events = facts.map(({ seq, type, audience, data }) => ({
    seq,
    type,
    audience,
    data,
    salt: randomHex(SALT_BYTES),
  }));
  const { idempotency, key } = decided.private;
  return Object.assign(header, {
    hash: entryHash(header, commandDigest(command), events.map(eventDigest)),
    seeds,
    command,
    events,
    private: { idempotency, key, nextSeeds: (nextSeeds.open ?? nextSeeds.hidden) ? nextSeeds : undefined },
  });
}
