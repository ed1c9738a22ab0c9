import {
  campaign,
  codeRedeemed,
  extraKeyIssued,
  findExtraKey,
  FIRST_GM,
  hasFirstKeyEnded,
  isEventOf,
  type State,
  type Keyed,
  lookup,
  notACode,
  put,
  Refusal,
  type Seeds,
  usingKey,
  type Viewer,
} from '@ledger/rulebook';
import { type Entry, reseeds } from '../format/entry.js';
import { INITIAL_STATE, type StateAt } from '../history/timeline.js';

/** The present: all that the next command is decided from. */
export interface Head extends StateAt {
  readonly at: string;
  /** Committed to, and not yet used. */
  readonly seeds: Seeds;
  /** The member that each key belongs to, by the key's hash. */
  readonly keys: Keyed<string>;
  /** The id of each extra key, by the key's hash. The state says whether it still works. */
  readonly extraKeys: Keyed<string>;
  /** The same for each code, once there is one. A spent one stays as long as its key, so that it can be told from a wrong one. */
  readonly codes?: Keyed<string> | undefined;
  /** The GM who was given the key when the campaign was created, forked or imported. */
  readonly founder: string;
}

export const EMPTY_HEAD: Head = {
  ...INITIAL_STATE,
  at: '',
  seeds: { open: '', hidden: '' },
  keys: {},
  extraKeys: {},
  founder: FIRST_GM,
};

function keysAfter(head: Head, entry: Entry, state: State): Pick<Head, 'keys' | 'extraKeys' | 'codes'> {
  const [key, event] = [entry.private?.key, entry.events.at(-1)];
  if (!key || !event) return head;
  const { keys, extraKeys, codes } = head;
  if (isEventOf(extraKeyIssued, event) || isEventOf(codeRedeemed, event)) {
    const list = isEventOf(extraKeyIssued, event) && event.data.code ? 'codes' : 'extraKeys';
    const working = Object.entries(head[list] ?? {}).filter(([, id]) => findExtraKey(state, id));
    return { keys, extraKeys, codes, [list]: put(Object.fromEntries(working), key.hash, event.data.key) };
  }
  const others = Object.entries(keys).filter(([, member]) => member !== key.member);
  return { keys: put(Object.fromEntries(others), key.hash, key.member), extraKeys, codes };
}

export function headAfter(head: Head, entry: Entry, { state }: Pick<StateAt, 'state'>): Head {
  const nextSeeds = entry.private?.nextSeeds;
  const { keys, extraKeys, codes } = keysAfter(head, entry, state);
  return {
    seq: entry.seq,
    hash: entry.hash,
    state,
    at: entry.at,
    seeds: nextSeeds ? { ...head.seeds, ...nextSeeds } : head.seeds,
    keys,
    extraKeys,
    codes,
    founder: (reseeds(entry.events[0]?.type) ? entry.private?.key?.member : undefined) ?? head.founder,
  };
}

/** Says who is asking. It is asked again for every decision and every streamed entry, so a revoked key stops at once. */
export interface Credential {
  (head: Head): Viewer;
  /** Another campaign's aggregate, if the answer depends on its head too. A follower must keep up with both. */
  readonly dependsOn?: { refresh(): Promise<void>; subscribe(onMove: () => void): () => void } | undefined;
}

export function noSuchKey(): Refusal {
  return new Refusal(
    'unidentified',
    'unknown-key',
    'This key is unknown, replaced or revoked. Ask the GM for a new one.',
  );
}

export function memberWithKey(keyHash: string): Credential {
  return ({ keys, extraKeys, state }) => {
    const extra = findExtraKey(state, lookup(extraKeys, keyHash) ?? '');
    const member = lookup(campaign.of(state).members, extra?.member ?? lookup(keys, keyHash) ?? '');
    if (!member || member.revoked) throw noSuchKey();
    if (extra) return usingKey(member, extra);
    if (hasFirstKeyEnded(state, member.id)) throw noSuchKey();
    return member;
  };
}

/** Whom a code stands for, spent or not. It is for redeeming the code, and nothing else may use it. */
export function memberWithCode(codeHash: string): Credential {
  const asKey = memberWithKey(codeHash);
  return (head) => {
    const { codes = {} } = head;
    if (lookup(codes, codeHash) !== undefined) return asKey({ ...head, extraKeys: codes });
    // What is no key either is refused as unknown.
    asKey(head);
    return notACode();
  };
}

/** The members whose first key works. After a fork or an import only the founder's does. */
export function membersWithKeys({ keys, state }: Head): Set<string> {
  const { members } = campaign.of(state);
  return new Set(
    Object.values(keys).filter(
      (id) => lookup(members, id)?.revoked === false && !hasFirstKeyEnded(state, id),
    ),
  );
}
