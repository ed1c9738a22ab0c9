import type { Reader } from '@ledger/ledger';
import { type CommandDescription, readInput, redo, RedoInput, undo, UndoInput } from '@ledger/rulebook';
import { applyDecorators } from '@nestjs/common';
import { Costly } from '../limits/costly.js';

/** An undo or a redo decides every later entry again, so one that goes back more events than this is costly. */
const FAR_BACK = 1000;

/** The earliest position that an undo or a redo names, if it names one. */
function earliestNamed({ name }: CommandDescription, body: unknown, { history }: Reader): number | undefined {
  if (name === undo.name) {
    const { entry, after, session } = readInput(UndoInput, body);
    return session === undefined ? (entry ?? after) : history.sessions[session - 1]?.start.seq;
  }
  const { undo: named } = readInput(RedoInput, body);
  return history.reversals.all.findLast(({ seq, undoes }) => undoes && seq === (named ?? seq))?.entries[0];
}

/** `@Costly` for an undo or a redo that goes far back. It adds nothing to another command's route. */
export function CostlyIfDeepUndo(command: CommandDescription): MethodDecorator {
  if (command.name !== undo.name && command.name !== redo.name) return applyDecorators();
  return Costly(({ body }, { campaign, viewer }) => {
    const reader = campaign.readAs(viewer);
    const earliest = earliestNamed(command, body, reader) ?? Infinity;
    return earliest < reader.position - FAR_BACK ? 'computation' : undefined;
  });
}
