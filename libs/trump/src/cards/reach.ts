import {
  type Character,
  characterOf,
  type CommandContext,
  mayReadSheet,
  refuse,
  type State,
} from '@ledger/rules';
import { sheetOf } from '../sheets/state.js';
import { cardsShowing, memoriesOf, type Picture } from './state.js';

export const REFUSALS = ['subject-unpowered'] as const;

export function refuseUnpowered({ label }: Character): never {
  return refuse(
    'subject-unpowered',
    `${label} is not Trump capable, and only a Trump of the unpowered reaches them.`,
  );
}

/**
 * Refuses an ordinary Trump of someone whom the sender knows to be unpowered. If the subject's sheet is closed, a
 * refusal would reveal it, so the action goes ahead and then fails at {@link canReach}.
 */
export function checkReach(context: CommandContext, pictures: readonly Picture[]): void {
  for (const { kind, subject: id } of pictures) {
    if (id === null || kind === 'of-unpowered' || sheetOf(context.state, id).capable) continue;
    const subject = characterOf(context.state, id);
    if (mayReadSheet(context, subject)) refuseUnpowered(subject);
  }
}

/** Whether the subject is Trump capable, or else the user has a Trump of the unpowered that shows them. */
export function canReach(state: State, user: string, subject: string): boolean {
  return (
    sheetOf(state, subject).capable ||
    [...cardsShowing(state, user, subject), ...memoriesOf(state, user)].some(
      (picture) => picture.kind === 'of-unpowered' && picture.subject === subject,
    )
  );
}
