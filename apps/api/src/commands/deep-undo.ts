import type { Reader } from '@ledger/ledger';
import {
  type CommandDescription,
  correct,
  CorrectInput,
  readInput,
  redo,
  RedoInput,
  undo,
  UndoInput,
} from '@ledger/rulebook';
import { applyDecorators } from '@nestjs/common';
import { Costly } from '../limits/costly.js';

/** An undo, a redo or a correction decides every later entry again, so one that goes back more events than this is costly. */
const FAR_BACK = 1000;

/** The entries that one of them names, or the positions from which it takes all. */
function listNamed({ name }: CommandDescription, body: unknown, { history }: Reader): readonly number[] {
  if (name === correct.name) return [readInput(CorrectInput, body).entry];
  if (name === redo.name) {
    const { undo: named } = readInput(RedoInput, body);
    const isNamed = ({ seq }: { seq: number }) => seq === (named ?? seq);
    return (
      history.reversals.all.findLast((one) => one.undoes && one.voids === undefined && isNamed(one))
        ?.entries ?? []
    );
  }
  const { entry, after, session } = readInput(UndoInput, body);
  const from = session === undefined ? after : history.sessions[session - 1]?.start.seq;
  const since = history.reversals.all.slice(from === undefined ? -1 : history.reversals.countUpTo(from));
  return entry === undefined ? [from ?? Infinity, ...since.map(({ seq }) => seq)] : [entry];
}

/** `@Costly` for an undo, a redo or a correction that goes far back. It adds nothing to another command's route. */
export function CostlyIfDeepUndo(command: CommandDescription): MethodDecorator {
  if (![undo.name, redo.name, correct.name].includes(command.name)) return applyDecorators();
  return Costly(({ body }, { campaign, viewer }) => {
    const reader = campaign.readAs(viewer);
    const named = listNamed(command, body, reader);
    const reached = [...named, ...reader.history.corrections.targetsOf(named)];
    return reached.some((entry) => entry < reader.position - FAR_BACK) ? 'computation' : undefined;
  });
}
