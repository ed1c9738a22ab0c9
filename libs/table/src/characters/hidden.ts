import {
  aside,
  CharacterId,
  command,
  type CommandContext,
  CommandInput,
  ReasonField,
  refuse,
  slugOf,
  type InputContext,
  type State,
  theGm,
} from '@ledger/rulebook';
import { z } from 'zod';
import { namelessNpcs } from '../rule-changes.js';
import { knownActiveCharacter, type Character, findHidden, table } from '../state.js';
import { characterWhere } from './choices.js';
import { BLANK_SHEET, reasoned, withNewcomer } from './events.js';
import { recordedName } from './labels.js';
import { CharacterField, CharactersField, idsIn } from './targets.js';

export const REFUSALS = ['not-hidden'] as const;

export const characterPrepared = table.event({
  type: 'character.prepared',
  summary: 'The GM makes an NPC that nobody else knows of yet. Its numbers follow in an event of their own',
  shape: z.strictObject({
    character: CharacterId,
    name: z.string(),
    alias: z.string().optional().describe('What the GM may give in place of its id'),
    plainName: z.string().optional().describe('For one of several, the name that it will be revealed under'),
  }),
  addedFields: { alias: { by: namelessNpcs }, plainName: { by: namelessNpcs } },
  minor: true,
  text: ({ character, name }, names) =>
    `${recordedName(name, character, names)} is prepared, hidden from the players`,
  evolve: (state, { character: id, ...named }) => ({
    ...state,
    hidden: withNewcomer(state.hidden, {
      ...BLANK_SHEET,
      id,
      ...named,
      kind: 'npc',
      player: null,
      hidden: true,
    }),
  }),
});

export const characterRevealed = table.event({
  type: 'character.revealed',
  summary: "A hidden NPC enters the story. Its numbers stay the GM's, and so does what happened to it before",
  shape: z.strictObject({ ...reasoned, name: z.string() }),
  reveals: true,
  text: ({ character, name, reason }, names) =>
    `${recordedName(name, character, names)} enters the story${aside(reason)}`,
  evolve(state, { character, name }) {
    const npc = state.hidden.get(character);
    if (!npc) return state;
    const characters = withNewcomer(state.characters, { ...npc, name, hidden: false });
    return { ...state, characters, hidden: state.hidden.remove(character) };
  },
});

export const isUnknownToTable = ({ state, rules }: InputContext, character: string): boolean =>
  rules.has(namelessNpcs) && table.of(state).hidden.has(character);

/** Refuses a hidden NPC's id, or any alias, for a new character. Adding a number to it would give the secret away. */
export function checkNotHiddenId(state: State, id: string): void {
  const npc = findHidden(state, id) ?? table.of(state).hidden.where('alias', id)[0];
  if (npc)
    refuse(
      'id-taken',
      `The hidden NPC ${npc.label} goes by "${id}". Reveal it first, or choose another name or id.`,
    );
  const [revealed] = table.of(state).characters.where('alias', id);
  if (revealed)
    refuse('id-taken', `You know ${revealed.label} by the alias "${id}". Choose another name or id.`);
}

/** Reveals a hidden NPC. One from a batch loses its number, which would show that there are others. */
export function revealNpc(context: CommandContext, npc: Character, reason: string | null): void {
  const { id, label, alias, plainName: name = npc.name } = npc;
  // Renaming an NPC keeps its id, which may still spell the name that the GM meant to hide.
  if (alias === undefined && !id.startsWith(slugOf(name) ?? 'character-'))
    context.quote('warning', `Players can read the id of ${label}, which is "${id}"`);
  context.emit(characterRevealed, { character: id, name, reason });
}

const hiddenNpc = characterWhere(({ hidden, retired }) => hidden && !retired);

class RevealInput extends CommandInput {
  @CharacterField(hiddenNpc) character?: string;
  @CharactersField(hiddenNpc) characters?: readonly string[];
  @ReasonField reason?: string;
}

export const reveal = command({
  name: 'character.reveal',
  summary: 'Let the players know of hidden NPCs; their numbers stay secret',
  input: RevealInput,
  sender: theGm,
  audit: 'disclosure',
  decide(input, context) {
    for (const character of idsIn(input)) {
      const npc = knownActiveCharacter(context, character);
      if (!npc.hidden) refuse('not-hidden', `${npc.label} is not hidden.`);
      revealNpc(context, npc, input.reason ?? null);
    }
  },
});
