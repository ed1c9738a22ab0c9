import {
  aside,
  characterOf,
  command,
  gmAndPlayersOf,
  reasoned,
  ReasonedInput,
  theGm,
  z,
} from '@ledger/rules';
import { checkInEncounter, encounter } from './state.js';

export const actionsRestored = encounter.event({
  type: 'trump.actions-restored',
  summary: "The GM gives a character this round's actions back",
  shape: z.strictObject(reasoned),
  minor: true,
  text: ({ character, reason }, names) => `${names.character(character)} may act again${aside(reason)}`,
  evolve: (state, { character }) => ({
    ...state,
    spent: state.spent.remove(character),
    focus: state.focus.remove(character),
    earlierFocus: state.earlierFocus.remove(character),
  }),
});

export const restoreActions = command({
  name: 'trump.restore-actions',
  summary: "Give a character this round's actions back, as for haste or a mistake",
  audit: 'correction',
  input: ReasonedInput,
  sender: theGm,
  decide({ character, reason = null }, context) {
    checkInEncounter(context.state);
    characterOf(context.state, character);
    context.emit(actionsRestored, { character, reason }, gmAndPlayersOf(character));
  },
});
