import type { CommandContext } from '../deciding/context.js';
import type { State } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { type Keyed, lookup, put, without } from '../keyed.js';
import {
  campaignForked,
  campaignImported,
  keysEnded,
  memberAdded,
  memberKeyReplaced,
  memberRevoked,
} from './events.js';

/** A member's first key is the one in their link. Only the few that were made with an extra key are recorded. */
interface FirstKeys {
  /** The extra key that each came from, by member. */
  readonly madeWith: Keyed<string>;
  /** The members whose first key has ended with that extra key. */
  readonly ended: readonly string[];
}

const NONE: FirstKeys = { madeWith: {}, ended: [] };

export const firstKeys = slice('firstKeys', NONE);

export const firstKeyMadeWith = (state: State, member: string): string | undefined =>
  lookup(firstKeys.of(state).madeWith, member);

export const hasFirstKeyEnded = (state: State, member: string): boolean =>
  firstKeys.of(state).ended.includes(member);

const withNewKey = (
  keys: FirstKeys,
  { member, madeWith }: { member: string; madeWith?: string | undefined },
): FirstKeys => ({
  madeWith: madeWith === undefined ? without(keys.madeWith, member) : put(keys.madeWith, member, madeWith),
  ended: keys.ended.filter((other) => other !== member),
});

export const firstKeysOnAdding = firstKeys.on(memberAdded, withNewKey);
export const firstKeysOnReplacing = firstKeys.on(memberKeyReplaced, withNewKey);
export const firstKeysOnRevoking = firstKeys.on(memberRevoked, withNewKey);
export const firstKeysOnForking = firstKeys.on(campaignForked, () => NONE);
export const firstKeysOnImporting = firstKeys.on(campaignImported, () => NONE);
export const firstKeysOnEnding = firstKeys.on(keysEnded, ({ madeWith, ended }, { members }) => ({
  madeWith: members.reduce(without, madeWith),
  ended: [...ended, ...members],
}));

/** The extra key that the sender is using, or that made their first key. Whatever they make now ends with it. */
export const makingWith = ({ state, sender }: Pick<CommandContext, 'state' | 'sender'>): string | undefined =>
  sender.via ?? firstKeyMadeWith(state, sender.id);
