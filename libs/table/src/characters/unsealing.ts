import { campaignUnsealed } from '@ledger/rulebook';
import { table } from '../state.js';

/** Sentences use today's names. A hidden NPC may be renamed in secret later, so everyone keeps the name that they read. */
export const hiddenNamesAreUnsealed = table.on(campaignUnsealed, (state) => ({
  ...state,
  hidden: state.hidden
    .values()
    .reduce((hidden, { id, label }) => hidden.change(id, () => ({ unsealedAs: label })), state.hidden),
}));
