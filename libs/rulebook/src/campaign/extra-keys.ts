import { z } from 'zod';
import { READS, type Reads, type Viewer } from '../audience.js';
import type { CommandDescription } from '../definitions/command.js';
import type { State } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { type Keyed, lookup, put, without } from '../keyed.js';
import { matchesAny } from '../name-patterns.js';
import { listed } from '../phrases.js';
import { forbid } from '../refusal.js';
import { keysEndWhatTheyMade, keysForChat, publicKeys } from '../rule-changes.js';
import { Id } from '../shapes.js';
import {
  campaignForked,
  campaignImported,
  keysEnded,
  MadeWith,
  memberKeyReplaced,
  memberRevoked,
} from './events.js';

export const CODE_STATES = ['unused', 'spent'] as const;

/** A key for a bot or a second device, which a member has beside their first. The key itself is in no event. */
export interface ExtraKey {
  readonly id: string;
  readonly member: string;
  readonly name: string;
  /** The commands that it is limited to, or null if it may do all that its member may. */
  readonly commands: readonly string[] | null;
  readonly reads: Reads;
  readonly seesOwnRolls?: true | undefined;
  /** There if it is handed over by a code: a secret that does nothing but give the key, once. */
  readonly code?: (typeof CODE_STATES)[number] | undefined;
  readonly by: string;
  readonly madeWith?: string | undefined;
  /** The entry that issued it. */
  readonly seq: number;
}

const extraKeys = slice<{ readonly keys: Keyed<ExtraKey> }>('extraKeys', { keys: {} });

export const findExtraKey = (state: State, key: string): ExtraKey | undefined =>
  lookup(extraKeys.of(state).keys, key);

/** Oldest first. */
export const extraKeysIn = (state: State): ExtraKey[] =>
  Object.values(extraKeys.of(state).keys).sort((a, b) => a.seq - b.seq);

export const extraKeysOf = (state: State, member: string): ExtraKey[] =>
  extraKeysIn(state).filter((key) => key.member === member);

/** A key that is limited to some commands is for a bot, which should not be trusted with secrets by accident. */
export const defaultReads = (commands: readonly string[] | null | undefined): Reads =>
  commands ? 'public' : 'all';

export function usingKey(member: Viewer, { id, commands, reads, seesOwnRolls }: ExtraKey): Viewer {
  // A key that reads only what is public always gets a list of commands, so it cannot issue a key that reads more.
  const scope = commands ?? (reads === 'public' ? ['*'] : undefined);
  return {
    ...member,
    via: id,
    reads,
    ...(scope && { commands: scope }),
    ...(seesOwnRolls && { seesOwnRolls }),
  };
}

/** A key's id is made from the number of the entry that issued it, so no id is used twice. */
export const extraKeyIdAt = (seq: number): string => `key-${seq}`;

function scopeText(commands: readonly string[] | null, reads: Reads): string {
  if (commands === null) return reads === 'public' ? ' that sees no secrets' : '';
  const sends = commands.join() === 'dice.roll' ? 'only rolls dice' : `sends only ${listed(commands)}`;
  const does = commands.length === 0 ? 'only reads' : sends;
  return ` that ${does}${reads === 'all' ? ', and sees their secrets' : ''}`;
}

export const extraKeyIssued = extraKeys.event({
  type: 'member.key-issued',
  summary: 'A member gets an extra key. It is public because whoever asked for the key could use it',
  audit: 'key',
  shape: z.strictObject({
    member: Id,
    key: Id.describe("The key's id, which is no secret"),
    name: z.string(),
    commands: z.array(z.string()).nullable(),
    reads: z.enum(READS),
    seesOwnRolls: z.literal(true).optional().describe('There if it is shown its own secret rolls'),
    code: z.literal(true).optional().describe('There if it is handed over by a code'),
    by: Id,
    madeWith: MadeWith,
  }),
  addedFields: {
    reads: { by: publicKeys, upcast: ({ commands }) => defaultReads(commands) },
    madeWith: { by: keysEndWhatTheyMade },
    seesOwnRolls: { by: keysForChat },
    code: { by: keysForChat },
  },
  minor: true,
  text: ({ member, name, commands, reads, seesOwnRolls, by }, names) =>
    `${names.member(by)} issues an extra key for ${names.member(member)}${scopeText(commands, reads)}${seesOwnRolls ? ', and sees its own rolls' : ''}: ${name}`,
  evolve: ({ keys }, { key: id, code, ...issued }, { seq }) => ({
    keys: put(keys, id, { id, ...issued, ...(code && { code: 'unused' as const }), seq }),
  }),
});

export const codeRedeemed = extraKeys.event({
  type: 'member.code-redeemed',
  summary: 'A code is exchanged for its extra key, and is spent',
  audit: 'key',
  shape: z.strictObject({ member: Id, key: Id, name: z.string() }),
  minor: true,
  text: ({ member, name }, names) =>
    `A code is exchanged for an extra key for ${names.member(member)}: ${name}`,
  evolve({ keys }, { key }) {
    const found = lookup(keys, key);
    return { keys: found ? put(keys, key, { ...found, code: 'spent' as const }) : keys };
  },
});

export const extraKeyDeleted = extraKeys.event({
  type: 'member.key-deleted',
  summary: 'An extra key stops working',
  audit: 'key',
  shape: z.strictObject({ member: Id, key: Id, name: z.string(), by: Id }),
  minor: true,
  text: ({ member, name, by }, names) =>
    `${names.member(by)} deletes an extra key for ${names.member(member)}: ${name}`,
  evolve: ({ keys }, { key }) => ({ keys: without(keys, key) }),
});

const withoutKeysOf = ({ keys }: { keys: Keyed<ExtraKey> }, { member }: { member: string }) => ({
  keys: Object.fromEntries(Object.entries(keys).filter(([, key]) => key.member !== member)),
});

export const extraKeysEndWithTheirMaker = extraKeys.on(keysEnded, ({ keys }, ended) => {
  const gone = new Set(ended.keys);
  return { keys: Object.fromEntries(Object.entries(keys).filter(([id]) => !gone.has(id))) };
});
// These two are for entries of earlier rules versions, which have no `member.keys-ended` event.
export const extraKeysEndOnReplacing = extraKeys.on(memberKeyReplaced, withoutKeysOf);
export const extraKeysEndOnRevoking = extraKeys.on(memberRevoked, withoutKeysOf);
export const extraKeysEndOnForking = extraKeys.on(campaignForked, () => ({ keys: {} }));
export const extraKeysEndOnImporting = extraKeys.on(campaignImported, () => ({ keys: {} }));

/**
 * Whether a key may send a command. No scope, not even `*`, includes the commands with routes of their own, such as
 * those for members and forks.
 */
export function isInScope(
  { name, internal, aboutOwnKey }: CommandDescription,
  { commands, via }: Viewer,
): boolean {
  if (aboutOwnKey && via !== undefined) return true;
  return commands === undefined || (!internal && matchesAny(commands, name));
}

export function outOfScope(commands: readonly string[]): never {
  const allowed = commands.length === 0 ? 'only reads' : `only reads and sends ${listed(commands)}`;
  forbid('out-of-scope', `This key ${allowed}. Use another key for this.`);
}
