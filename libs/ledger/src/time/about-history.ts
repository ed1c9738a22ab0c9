import {
  type CommandHeading,
  disclosed,
  type DiscloseInput,
  type EventType,
  EVERYONE,
  type Input,
  type Outcome,
  redo,
  redone,
  refuse,
  undo,
  undone,
  unknown,
  type Viewer,
} from '@ledger/rulebook';
import { entryAt } from '../history/pages.js';
import type { Moment, Timeline } from '../history/timeline.js';
import { Sight } from '../reading/sight.js';
import { entriesToRedo } from './redo.js';
import { entriesToUndo } from './undo.js';

async function disclosure({ entry: seq }: Input<DiscloseInput>, { source, marks }: Timeline, sight: Sight) {
  const entry = (seq <= sight.head.seq ? await entryAt(source, seq) : undefined) ?? unknown('entry', seq);
  if (!sight.seesAll(entry))
    refuse('sealed-from-gm', `Entry ${seq} is sealed from you too, so it is not yours to show.`);
  const sealed = entry.events.filter(
    (fact) => fact.audience !== EVERYONE && !marks.disclosuresOf(fact.seq)?.includes(EVERYONE),
  );
  if (sealed.length === 0) refuse('nothing-sealed', `Everyone can already see all of entry ${seq}.`);
  return { events: sealed.map((fact) => fact.seq), to: EVERYONE, entry: seq } as const;
}

/** Decides an undo, a redo or a disclosure. Its one event changes the world only when the timeline takes it in. */
export async function decideAboutHistory(
  command: CommandHeading,
  input: object,
  sender: Viewer,
  timeline: Timeline,
  head: Moment,
): Promise<Outcome> {
  timeline.rulebook.checkMaySend(command, sender);
  const sight = new Sight(timeline, head, sender);
  const outcome = <D>({ type }: EventType<D>, data: D): Outcome => ({
    facts: [{ seq: head.seq + 1, type, audience: EVERYONE, data }],
    world: head.world,
  });
  if (command.name === undo.name)
    return outcome(undone, { entries: await entriesToUndo(input, timeline, sight) });
  if (command.name === redo.name)
    return outcome(redone, { entries: await entriesToRedo(input, timeline, sight) });
  return outcome(disclosed, await disclosure(input as Input<DiscloseInput>, timeline, sight));
}
