import { z } from 'zod';
import { command, theGm } from '../definitions/command.js';
import type { State } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { listOf } from '../input/compound-types.js';
import { RequiredField } from '../input/field.js';
import { id, name } from '../input/field-types.js';
import { changeAll, type Keyed, lookup, put, without } from '../keyed.js';
import { refuse } from '../refusal.js';
import { Id } from '../shapes.js';
import { campaignForked, campaignImported, memberKeyReplaced } from './events.js';
import { MAX_MEMBERS } from './state.js';

/** A fork that this campaign's members may enter with the keys that they have here. */
export interface OpenFork {
  readonly name: string;
  /** Those who had joined before it branched off. A later member may share an id with someone else in the fork. */
  readonly members: readonly string[];
  /** The GM who opened it. */
  readonly by: string;
  /** For each member who has had a new key since it was opened, the members and extra keys that it came through. */
  readonly keysFrom: Keyed<readonly string[]>;
}

const openForks = slice<Keyed<OpenFork>>('openForks', {});

export const findOpenFork = (state: State, fork: string): OpenFork | undefined =>
  lookup(openForks.of(state), fork);

export const openForkIds = (state: State): string[] => Object.keys(openForks.of(state));

export const forkOpened = openForks.event({
  type: 'fork.opened',
  summary: "The members' keys open a fork of this campaign too",
  audit: 'key',
  shape: z.strictObject({
    fork: Id,
    name: z.string(),
    members: z.array(Id).describe('Those who had joined before it branched off'),
    by: Id,
  }),
  minor: true,
  text: ({ name, by }, names) => `${names.member(by)} opens a fork to the table: ${name}`,
  evolve: (forks, { fork, ...opened }) => put(forks, fork, { ...opened, keysFrom: {} }),
});

export const forkClosed = openForks.event({
  type: 'fork.closed',
  summary: "The members' keys no longer open a fork",
  audit: 'key',
  shape: z.strictObject({ fork: Id, name: z.string(), by: Id }),
  minor: true,
  text: ({ name, by }, names) => `${names.member(by)} closes a fork to the table: ${name}`,
  evolve: (forks, { fork }) => without(forks, fork),
});

const isEmpty = (forks: Keyed<OpenFork>) => Object.keys(forks).length === 0;

export const openForksNoteNewKeys = openForks.on(
  memberKeyReplaced,
  (forks, { member, by, madeWith = by }) => {
    if (isEmpty(forks)) return forks;
    return changeAll(forks, ({ keysFrom }) => {
      const issuers = new Set([by, madeWith, ...(lookup(keysFrom, by) ?? [])]);
      return { keysFrom: put(keysFrom, member, [...issuers]) };
    });
  },
);

const closeAll = (forks: Keyed<OpenFork>) => (isEmpty(forks) ? forks : {});

export const openForksEndOnForking = openForks.on(campaignForked, closeAll);
export const openForksEndOnImporting = openForks.on(campaignImported, closeAll);

class CloseInput {
  @RequiredField(id, "The fork's id") fork!: string;
}

class OpenInput extends CloseInput {
  @RequiredField(name, "The fork's name") name!: string;
  @RequiredField(listOf(id, { max: MAX_MEMBERS }), 'Those who had joined before it branched off')
  members!: readonly string[];
}

/** No rule can read another campaign, so the ledger checks that it is a fork of this one, and the sender's to open. */
export const openFork = command({
  name: 'fork.open',
  summary: "Let the members' keys open a fork too",
  input: OpenInput,
  sender: theGm,
  permanent: true,
  internal: true,
  decide({ fork, name, members }, context) {
    context.emit(forkOpened, { fork, name, members, by: context.sender.id });
  },
});

export const closeFork = command({
  name: 'fork.close',
  summary: "Stop the members' keys from opening a fork",
  input: CloseInput,
  sender: theGm,
  permanent: true,
  internal: true,
  decide({ fork }, context) {
    const { name } =
      findOpenFork(context.state, fork) ?? refuse('fork-not-open', `No fork "${fork}" is open to the table.`);
    context.emit(forkClosed, { fork, name, by: context.sender.id });
  },
});
