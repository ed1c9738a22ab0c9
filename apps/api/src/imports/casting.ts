import type { Party, Skipped } from '@ledger/imports';
import { badField, campaign, type Keyed, type State } from '@ledger/rulebook';
import { countNamed, type ImportedCharacter } from '@ledger/table';
import { choicesByName, nameKey } from './choices-by-name.js';

export type Kind = ImportedCharacter['kind'];
export type KindChoices = Keyed<Kind>;

export const kindChoices = choicesByName(
  'each name pc or npc',
  '{"Mirela":"pc","Lich":"npc"}',
  (choice) => choice === 'pc' || choice === 'npc',
);

export interface CastingOptions {
  readonly only?: string | undefined;
  readonly guessed?: Kind | undefined;
  readonly kinds?: KindChoices | undefined;
}

interface Newcomer {
  readonly character: ImportedCharacter;
  /** Neither the file nor the GM has said which kind they are. */
  readonly guessed: boolean;
}

type Found = Party['characters'][number];

/** Finds the member who may play and has this id, or alone has this name. */
function findMember(state: State, typed: string) {
  const wanted = typed.toLowerCase();
  const players = Object.values(campaign.of(state).members).filter(
    ({ role, revoked }) => role !== 'observer' && !revoked,
  );
  const [named, namesake] = players.filter(({ name }) => name.toLowerCase() === wanted);
  return named && !namesake ? named : players.find(({ id }) => id === wanted);
}

/** Settles a character's kind and player. An NPC is hidden, unless a player plays it. */
function cast(state: State, found: Found, chosen: Kind | undefined, ifGuessed: Kind | undefined) {
  const { where, player: typed, guessed: isOpen, hidden: isMarked, ...numbers } = found;
  const member = typed === undefined ? undefined : findMember(state, typed);
  const isPlayers = member?.role === 'player';
  // Only a choice by name overrules a file that says to hide someone.
  const settled = chosen ?? (!isOpen ? found.kind : isMarked ? undefined : isPlayers ? 'pc' : ifGuessed);
  const kind = settled ?? 'npc';
  const hidden = kind === 'npc' && (!isPlayers || isMarked === true || chosen === 'npc');
  const character = { ...numbers, kind, ...(hidden ? { hidden } : { player: member?.id }) };
  const notes = [];
  if (hidden && isPlayers) notes.push(`${found.name} is hidden, and so comes without a player`);
  if (typed !== undefined && !member)
    notes.push(`No one player is called ${typed}, so ${found.name} comes without one`);
  return { character, guessed: settled === undefined, notes: notes.map((why) => ({ where, why })) };
}

/** The characters of a file that the campaign lacks. Of three guards in the file and two in the campaign, one is new. */
export function findNewcomers(state: State, party: Party, { only, guessed, kinds = {} }: CastingOptions) {
  const names = new Set(party.characters.map(({ name }) => nameKey(name)));
  const stray = Object.keys(kinds).find((name) => !names.has(nameKey(name)));
  if (stray !== undefined) badField('kinds', `names "${stray.slice(0, 200)}", who is not in the file`);
  const chosen = new Map(Object.entries(kinds).map(([name, kind]) => [nameKey(name), kind]));

  const newcomers: Newcomer[] = [];
  const skipped: Skipped[] = [...party.skipped];
  const met = new Map<string, number>();
  for (const found of party.characters) {
    const { where, name } = found;
    const { notes, ...newcomer } = cast(state, found, chosen.get(nameKey(name)), guessed);
    if (only !== undefined && only !== newcomer.character.kind) {
      if (newcomer.guessed)
        skipped.push({ where, why: `The file does not say that ${name} is a player character` });
      continue;
    }
    const before = met.get(nameKey(name)) ?? 0;
    met.set(nameKey(name), before + 1);
    if (before < countNamed(state, name)) skipped.push({ where, why: `The campaign has ${name} already` });
    else {
      skipped.push(...notes);
      newcomers.push(newcomer);
    }
  }
  return { newcomers, skipped };
}
