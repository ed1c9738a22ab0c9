import { knownOf, revelation, type State } from '@ledger/rulebook';
import { findHidden } from '../state.js';
import { characterAssigned, kindChanged, sheetOpened } from './events.js';
import { characterRevealed } from './hidden.js';

const subjectOf = (character: string) => `table npc ${character}`;

/** Whether a hidden NPC was revealed in an entry that has been undone. */
export const wasRevealed = (state: State, character: string): boolean =>
  knownOf(state, subjectOf(character)).length > 0;

export const npcKnown = revelation(characterRevealed, {
  text: ({ character }, names) => `that ${names.character(character)} is in the story`,
  remember: ({ character, name }, state) =>
    findHidden(state, character) && { subject: subjectOf(character), secrets: [name] },
});

export const openSheetKnown = revelation(sheetOpened, {
  text: ({ character, open }, names) => (open ? `${names.character(character)}'s sheet` : undefined),
});

export const playersSheetKnown = revelation(kindChanged, {
  text: ({ character, kind }, names) => (kind === 'pc' ? `${names.character(character)}'s sheet` : undefined),
});

export const assignedSecretsKnown = revelation(characterAssigned, {
  text: ({ character, player }, names) =>
    player === null ? undefined : `${names.character(character)}'s secrets, to ${names.member(player)}`,
});
