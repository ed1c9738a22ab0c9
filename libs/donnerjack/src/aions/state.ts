import {
  activeCharacter,
  anyCharacter,
  type Audience,
  type Character,
  characterOf,
  type CommandContext,
  gmAndPlayersOf,
  IdMap,
  idMapSlice,
  knownActiveCharacter,
  knownCharacter,
  presenceAudience,
  refuse,
  sheetAudience,
  type State,
  type ViewContext,
} from '@ledger/rules';
import { type ByAttribute, byAttribute } from '../attributes.js';

export const REFUSALS = ['aion-dead', 'not-an-aion'] as const;

export const PLACES = ['mount-meru', 'deep-fields', 'elsewhere'] as const;
export type Place = (typeof PLACES)[number];

export const PLACE_NAMES = {
  'mount-meru': 'Mount Meru',
  'deep-fields': 'Deep Fields',
  elsewhere: 'elsewhere in Virtù',
};

export const MAX_POINTS = 1_000_000;

export interface Aion {
  readonly id: string;
  readonly attributes: ByAttribute<number>;
  readonly hoard: number;
  readonly seeds: number;
  readonly patron: string | null;
  readonly place: Place;
  readonly site: string | null;
  readonly trespassed: boolean;
  readonly moire: boolean;
  readonly dead: boolean;
  /** Copied from the character, so that the indexes can leave out the retired and the hidden. */
  readonly retired: boolean;
  readonly hidden: boolean;
}

export const isRanked = ({ dead, retired, hidden }: Aion) => !dead && !retired && !hidden;

/** Each Attribute's index holds the aions who are ranked, by their points in it. */
export const aions = idMapSlice(
  'donnerjack.aions',
  IdMap.empty(
    byAttribute((attribute) => (aion: Aion) => (isRanked(aion) ? String(aion.attributes[attribute]) : null)),
  ),
);

export const findAion = aions.find;

export const nameOf = (state: State, character: string): string => anyCharacter(state, character).label;

const asAion = (state: State, { id, label }: Character): Aion =>
  findAion(state, id) ??
  refuse('not-an-aion', `${label} is no aion. The GM can give them a sheet with donnerjack.set-sheet.`);

function asLivingAion(state: State, character: Character): Aion {
  const aion = asAion(state, character);
  if (aion.dead)
    refuse(
      'aion-dead',
      `Death has claimed ${character.label}. The GM can bring them back with donnerjack.revive.`,
    );
  return aion;
}

/** An aion that everyone knows of, alive or not. */
export const aionOf = (state: State, id: string): Aion => asAion(state, characterOf(state, id));

export const livingAion = (state: State, id: string): Aion => asLivingAion(state, activeCharacter(state, id));

/** As {@link aionOf}, for a command with which the GM may also prepare a hidden god. */
export const aionFor = (context: CommandContext, id: string): Aion =>
  asAion(context.state, knownCharacter(context, id));

export const livingAionFor = (context: CommandContext, id: string): Aion =>
  asLivingAion(context.state, knownActiveCharacter(context, id));

export function isInPlay(state: State, id: string): boolean {
  const aion = findAion(state, id);
  return !!aion && isRanked(aion);
}

/** Who knows of a god's Personae, avatars and proges: everyone, unless the god is hidden. */
export const godsAudience = (state: State, id: string | null): Audience =>
  presenceAudience({ hidden: id !== null && anyCharacter(state, id).hidden });

export const knowsOfGod = (context: ViewContext, id: string | null): boolean =>
  context.sees(godsAudience(context.state, id));

/** Who knows an aion's points, Seeds and algorithms. Gods are rivals, so even a player character's are private. */
export function pointsAudience(state: State, id: string): Audience {
  const character = anyCharacter(state, id);
  return character.kind === 'pc' ? gmAndPlayersOf(id) : sheetAudience(character);
}
