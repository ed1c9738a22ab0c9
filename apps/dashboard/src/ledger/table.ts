import type { Character, Member } from '@ledger/client';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { isolate } from '../wording.js';
import type { CampaignStore, TableState } from './campaign-store.js';
import { hasEvent } from './entries.js';
import { gameTitle, withGameTitles } from './game-titles.js';

/** Hues that are far enough apart to tell a party's characters from each other. */
const HUES = [25, 250, 150, 320, 80, 200, 355, 285, 115, 55];

/** What `useTable` gives a component: the store’s state, with look-ups and checks of what the viewer may do. */
export function buildTable(
  store: CampaignStore,
  stored: TableState,
  viewAs: (member: string | undefined) => void,
  enterFork: (fork: string | undefined) => void,
) {
  const state = {
    ...stored,
    characters: withoutRemovedPlayers(stored).map(byLabel),
    members: stored.members.map(byLabel),
    commands: stored.commands.map((command) => withGameTitles(command, stored.outside)),
  };
  const you = { ...state.campaign.you, name: labelViewer(stored) };
  const isViewingAs = store.api.readingAs !== undefined;
  const acts = !isViewingAs && you.role !== 'observer' && you.reads !== 'public';
  const managesKeys = acts && you.keyOf === undefined;
  const { unsealed } = state.campaign;
  const isGm = you.role === 'gm';
  const characters = new Map(state.characters.map((character) => [character.id, character]));
  const commands = new Map(state.commands.map((command) => [command.name, command]));
  const inPlay = state.characters.filter(({ retired }) => !retired);
  const cast = inPlay.filter(({ hidden }) => !hidden).sort(partyFirst);
  const playerOf = (id: string | null) => characters.get(id ?? '')?.player ?? null;
  const plays = (id: string | null) => id !== null && (isGm || playerOf(id) === you.id);
  const awaited = state.at === undefined ? state.awaited : [];
  // An archived campaign is for reading, so it is shown without a page of dimmed buttons.
  const isOnOffer = (command: string) =>
    !state.campaign.archived || ['campaign.archive', 'campaign.unseal', 'ledger.redact'].includes(command);

  return {
    ...state,
    store,
    api: store.api,
    you,
    isGm,
    /** Whether a GM is looking at the table as the member `you`. Nothing can be sent then. */
    isViewingAs,
    /** Shows the table as a member sees it or, with no member, as the GM does again. */
    viewAs,
    /** Goes into a fork that is open to the table or, with no fork, back to the original. */
    enterFork,
    /** Whether the campaign has been unsealed, and not played since. */
    isUnsealed: unsealed !== undefined && unsealed.resumedAt === undefined,
    /** Whether the viewer may use a GM's powers, such as undoing for others. */
    managesTable: isGm && acts,
    /** Whether the viewer's key may make and end keys. In a fork, the original's may not. */
    managesKeys,
    /** Whether a member has no link that works, as in a copy of a campaign. */
    lacksLink: ({ revoked, hasKey }: Member) => !revoked && !hasKey,
    /** Whether the viewer may remove a member or give them a key. No other GM may do so to the founder. */
    managesKeysOf: ({ id, founder }: Member) => managesKeys && (id === you.id || (isGm && !founder)),
    activeMembers: state.members.filter(({ revoked }) => !revoked),
    cast,
    /** The NPCs that the GM has prepared and not yet revealed. They are no part of `cast`. */
    prepared: inPlay.filter(({ hidden }) => hidden),
    /** The position that the views show. */
    shown: state.feed.entries[0]?.seq ?? state.head,
    character: (id: string | null | undefined) => characters.get(id ?? ''),
    /** A name to display. Like `memberName`, it is isolated, so it is safe to put in a sentence. */
    nameOf: (id: string | null | undefined) => isolate(characters.get(id ?? '')?.name ?? id ?? 'Someone'),
    memberName: (id: string) =>
      isolate(state.members.find((member) => member.id === id)?.name ?? (id === 'admin' ? 'The admin' : id)),
    hueOf: (id: string) => HUES[state.characters.findIndex((one) => one.id === id) % HUES.length] ?? 0,
    /** Whether the viewer may act for a character. The GM may act for anyone. */
    plays,
    /** Whether the viewer may act for a character, and the present is shown. */
    actsFor: (id: string) => plays(id) && state.at === undefined,
    /** Whether the viewer is the one expected to act for a character: its player, or the GM if it has none. */
    isResponsibleFor: (id: string | null) => plays(id) && (playerOf(id) ?? you.id) === you.id,
    /** What play is waiting for from the viewer. Nothing waits while the past is shown. */
    awaited,
    /** Whether a command is awaited, with an input that includes `about`. */
    awaits: (command: string, about: Readonly<Record<string, string>> = {}) =>
      awaited.some(
        (one) =>
          one.command === command &&
          Object.entries(about).every(([field, value]) => one.input[field] === value),
      ),
    /** An input for `useRead` that changes when another position is shown, or when an event of one of `types` arrives. */
    lastChange: (types: RegExp) =>
      [
        state.revision,
        state.at,
        state.connected,
        state.feed.entries.find((entry) => hasEvent(entry, types))?.seq,
      ].join(),
    /** The outside rule sets that the campaign has: every read model, and the games that it plays now or at the position shown. */
    outsideInPlay: state.outside.filter(
      ({ name, readModel }) =>
        readModel ||
        state.campaign.rulesets.includes(name) ||
        state.commands.some(({ ruleset }) => ruleset === name),
    ),
    gameTitle: (game: string) => gameTitle(state.outside, game),
    command: (name: string) => commands.get(name),
    /** Whether the viewer may send a command now. None can be sent while the past is shown. */
    may: (name: string) => state.at === undefined && !isViewingAs && commands.has(name) && isOnOffer(name),
  };
}

/** A character whose player has left the table is the GM's to play, until it is assigned to someone else. */
function withoutRemovedPlayers({ characters, members }: TableState): Character[] {
  const removed = new Set<string | null>(members.filter(({ revoked }) => revoked).map(({ id }) => id));
  return characters.map((one) => (removed.has(one.player) ? { ...one, player: null } : one));
}

/** The page shows the `label` of a character or a member as their name, since two may share a name but never a label. */
const byLabel = <One extends Character | Member>(one: One): One => ({ ...one, name: one.label });

export const labelViewer = ({ members, campaign: { you } }: TableState): string =>
  members.find(({ id }) => id === you.id)?.label ?? you.name;

const partyFirst = (one: Character, other: Character) =>
  Number(one.kind === 'npc') - Number(other.kind === 'npc');

export type Table = ReturnType<typeof buildTable>;

export const TableContext = createContext<Table | undefined>(undefined);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error('This part of the page needs a table.');
  return table;
}
