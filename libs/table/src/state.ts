import { DIALECTS } from '@ledger/dice';
import {
  type Audience,
  type Cast,
  type CommandContext,
  type Data,
  EVERYONE,
  forbid,
  GM_ONLY,
  IdMap,
  type Keyed,
  KnownOnlyToGm,
  looksOf,
  refuse,
  type Sender,
  sightOf,
  slice,
  slugOf,
  type State,
  unknown,
  type Viewer,
} from '@ledger/rulebook';
import { z } from 'zod';

export const REFUSALS = ['not-your-character'] as const;

export const CHARACTER_KINDS = ['pc', 'npc'] as const;

export const HitPoints = z.strictObject({ current: z.int(), max: z.int(), temporary: z.int() });
export type HitPoints = Data<typeof HitPoints>;

/** Under `long-rest-half`, a long rest gives back half of the maximum, rounded down but at least 1, as for hit dice. */
export const REFILLS = ['short-rest', 'long-rest', 'long-rest-half'] as const;

/** Anything that is counted: gold, arrows, third-level slots. */
export const Resource = z
  .strictObject({
    name: z.string(),
    current: z.int(),
    max: z.int().nullable(),
    refills: z.enum(REFILLS).nullable(),
  })
  .meta({ id: 'Resource' });
export type Resource = Data<typeof Resource>;

/** The formula is kept as typed, so that `@dex` is read afresh for each roll. */
export const SavedRoll = z.strictObject({
  name: z.string(),
  formula: z.string(),
  dialect: z.enum(DIALECTS).describe('The dice dialect that it was typed in, and is always read in'),
  secret: z
    .literal(true)
    .optional()
    .describe("It has a secret prefix, and is known only to the GM and the character's player"),
});
export type SavedRoll = Data<typeof SavedRoll>;

export interface Character {
  readonly id: string;
  readonly name: string;
  /** The name, with a number if someone else had it first: "Guard (2)". Lists and sentences use this. */
  readonly label: string;
  readonly kind: (typeof CHARACTER_KINDS)[number];
  readonly player: string | null;
  /** `null` in a game that counts none. */
  readonly hitPoints: HitPoints | null;
  readonly xp: number;
  readonly level: number;
  readonly stats: Keyed<number>;
  /** Resources and rolls are stored under the `keyOf` their names. */
  readonly resources: Keyed<Resource>;
  readonly rolls: Keyed<SavedRoll>;
  /** Text by its name in lower case, such as the class. */
  readonly fields?: Keyed<string> | undefined;
  readonly conditions: readonly string[];
  /** Whether everyone may read an NPC's numbers. */
  readonly open: boolean;
  readonly retired: boolean;
  /** Whether only the GM knows that this NPC exists. */
  readonly hidden: boolean;
  /** For an NPC with an opaque id, the id that its name would have given it. The GM may use it, and nobody else knows it. */
  readonly alias?: string;
  /** For a hidden NPC that is one of several, its name without the number. It is revealed under this. */
  readonly plainName?: string;
  /** For a hidden NPC, its label when the campaign was last unsealed. Everyone knows it by that. */
  readonly unsealedAs?: string;
  /** There if a player made them. Their id is then not their name's, so they go by their name as such an NPC does. */
  readonly byPlayer?: true;
}

export type Characters = IdMap<Character, 'name' | 'looks' | 'label' | 'alias' | 'slug'>;

export interface TableState {
  readonly characters: Characters;
  /**
   * Hidden NPCs are kept apart until they are revealed. A rule finds one only if it asks with `knownCharacter`, so to
   * every other rule and view they do not exist.
   */
  readonly hidden: Characters;
  /** Game time since the campaign began. */
  readonly seconds: number;
}

const nobody: Characters = IdMap.empty({
  name: ({ name }: Character) => name.toLowerCase(),
  looks: ({ name }: Character) => looksOf(name),
  label: ({ label }: Character) => looksOf(label),
  alias: ({ alias }: Character) => alias,
  slug: ({ alias, byPlayer, name }: Character) => (alias || byPlayer ? slugOf(name) : undefined),
});

export const table = slice<TableState>('table', { characters: nobody, hidden: nobody, seconds: 0 });

export function changeCharacter(
  state: TableState,
  id: string,
  fields: (character: Character) => Partial<Character>,
): TableState {
  return state.hidden.has(id)
    ? { ...state, hidden: state.hidden.change(id, fields) }
    : { ...state, characters: state.characters.change(id, fields) };
}

export const findCharacter = (state: State, id: string): Character | undefined =>
  table.of(state).characters.get(id);

/** The visible characters with this name, in any letter case. */
export const charactersNamed = (state: State, name: string): Character[] =>
  table.of(state).characters.where('name', name.toLowerCase());

/** A visible character, retired or not. */
export function characterOf(state: State, id: string): Character {
  const hidden = findHidden(state, id);
  if (hidden)
    throw new KnownOnlyToGm('character', id, `${hidden.label} is still hidden. Use character.reveal first.`);
  return findCharacter(state, id) ?? unknown('character', id);
}

export const findHidden = (state: State, id: string): Character | undefined => table.of(state).hidden.get(id);

export const findAnyCharacter = (state: State, id: string): Character | undefined =>
  findCharacter(state, id) ?? findHidden(state, id);

/**
 * A character, hidden or not. Use it for ids from the state, and {@link knownCharacter} for ids from a command's input.
 */
export const anyCharacter = (state: State, id: string): Character =>
  findHidden(state, id) ?? characterOf(state, id);

type Asking = Pick<CommandContext, 'state' | 'sender'>;

/** A character that the sender knows of. Only the GM knows hidden NPCs, and no public event may name one. */
export function knownCharacter({ state, sender }: Asking, id: string): Character {
  return (sightOf(sender).role === 'gm' ? findHidden(state, id) : undefined) ?? characterOf(state, id);
}

export const activeCharacter = (state: State, id: string): Character => inPlay(characterOf(state, id));

export const knownActiveCharacter = (context: Asking, id: string): Character =>
  inPlay(knownCharacter(context, id));

function inPlay(character: Character): Character {
  if (character.retired) {
    refuse(
      'character-retired',
      `${character.label} has retired. The GM can bring them back with character.retire.`,
    );
  }
  return character;
}

/** Who sees a character's numbers and rolls: everyone for a PC; for an NPC the GM, until the sheet is opened. */
export function sheetAudience({ id, kind }: Pick<Character, 'id' | 'kind'>): Audience {
  return kind === 'pc' ? EVERYONE : { gm: true, sheets: [id] };
}

/** Who sees a character's public facts, such as a condition or a new name: everyone, or for a hidden NPC the GM. */
export const presenceAudience = ({ hidden }: Pick<Character, 'hidden'>): Audience =>
  hidden ? GM_ONLY : EVERYONE;

export function controls({ state, sender }: Asking, character: string): boolean {
  return sender.role === 'gm' || findCharacter(state, character)?.player === sender.id;
}

export const hasOpenSheet = ({ kind, open }: Pick<Character, 'kind' | 'open'>): boolean =>
  kind === 'pc' || open;

/** Whether a refusal may tell the sender something that is on this character's sheet. */
export const mayReadSheet = (context: Asking, character: Character): boolean =>
  hasOpenSheet(character) || controls(context, character.id);

export function checkControls(context: Asking, id: string): void {
  const { label } = characterOf(context.state, id);
  if (!controls(context, id))
    forbid('not-your-character', `${label} is not yours to play. Ask their player or the GM.`);
}

/** The GM, or the player of the character that this field of the input names. */
export function controllerOf<Field extends string>(
  field: Field,
): Sender<Partial<Readonly<Record<Field, string>>>> {
  return {
    role: 'player',
    check(input, context) {
      const character = input[field];
      if (character !== undefined) checkControls(context, character);
    },
  };
}

/** Visible characters are labelled without regard to hidden NPCs, so a hidden one may clash, and is then marked. */
export function labelOf(state: State, { label, hidden }: Character): string {
  return hidden && table.of(state).characters.countWhere('label', looksOf(label)) > 0
    ? `${label} (hidden)`
    : label;
}

export const knowsOfHidden = (viewer?: Viewer): boolean => viewer?.role === 'gm' || viewer?.role === 'admin';

export function castOf(state: State, viewer?: Viewer): Cast {
  const knowsHidden = knowsOfHidden(viewer);
  return {
    nameOf(id) {
      const character = findAnyCharacter(state, id);
      if (!character?.hidden || knowsHidden) return character && labelOf(state, character);
      const label = viewer?.staysSealed ? undefined : character.unsealedAs;
      return label === undefined ? 'Someone' : labelOf(state, { ...character, label });
    },
    playerOf: (id) => findCharacter(state, id)?.player ?? undefined,
    hasOpenSheet: (id) => findCharacter(state, id)?.open ?? false,
  };
}

export const charactersOf = (state: State): Character[] => table.of(state).characters.values();

export const allCharacters = (state: State): Character[] => [
  ...charactersOf(state),
  ...table.of(state).hidden.values(),
];
