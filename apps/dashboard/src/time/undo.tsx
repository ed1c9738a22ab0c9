import type { Entry } from '@ledger/client';
import { gist, isLivePlay } from '../feed/telling.js';
import { useActions } from '../forms/actions.js';
import { Do } from '../forms/buttons.js';
import { isProblem } from '../ledger/server.js';
import { hasEvent, openEvents } from '../ledger/entries.js';
import { type Table, useTable } from '../ledger/table.js';
import { useRead } from '../ledger/use-read.js';
import { Confirm } from '../parts/dialog.js';
import { Icon } from '../parts/icon.js';
import { Loaded } from '../parts/panel.js';
import { counted } from '../wording.js';

const MOST_BLOCKERS_TOLD = 20;

type Target = { entry: number } | { session: number } | { after: number };

/** Undoes play, and asks first if a question is given or if later entries would have to go too. */
export function useUndo() {
  const { sitting } = useTable();
  const { send, show, close, report } = useActions();

  async function undo(target: Target): Promise<void> {
    const { head } = sitting.state;
    try {
      await send('ledger.undo', target);
      await sitting.travel(undefined);
    } catch (error) {
      if (isProblem(error) && error.problem.blockers)
        show(<Blocked target={target} blockers={error.problem.blockers} head={head} />);
      else report(error);
    }
  }
  return (target: Target, question?: string): void => {
    if (question === undefined) return void undo(target);
    const agreed = () => Promise.resolve(void undo(target));
    show(
      <Confirm title={question} verb="Undo" onConfirm={agreed} onClose={close}>
        <p>The entries stay in the feed, struck out, and Redo brings them back.</p>
      </Confirm>,
    );
  };
}

function Blocked({ target, blockers, head }: { target: Target; blockers: readonly number[]; head: number }) {
  const { api, sitting } = useTable();
  const { send, close } = useActions();
  const undo = useUndo();
  const told = useRead(
    () => Promise.all(blockers.slice(0, MOST_BLOCKERS_TOLD).map((seq) => api.get(`/entries/${seq}`))),
    [],
  );

  // `expect` holds the undo to the list that the GM has read. If play has moved on, the list is made again.
  const cascade = () =>
    send('ledger.undo', { ...target, cascade: true }, { expect: head }).then(
      () => sitting.travel(undefined),
      (error: unknown) => {
        if (!isProblem(error) || error.code !== 'stale') throw error;
        undo(target);
      },
    );
  return (
    <Confirm title="Later play depends on this" verb="Undo these too" onConfirm={cascade} onClose={close}>
      <p>
        Without it, {counted(blockers.length, 'later entry', 'later entries')} would not have come out the
        same:
      </p>
      <Loaded read={told}>
        {(entries) => (
          <ul class="rows">
            {entries.map((entry) => (
              <li key={entry.seq}>
                <small>#{entry.seq}</small> <span class="grow">{gist(entry)}</span>
              </li>
            ))}
            {blockers.length > entries.length && (
              <li class="quiet">and {blockers.length - entries.length} more</li>
            )}
          </ul>
        )}
      </Loaded>
    </Confirm>
  );
}

/** The GM can take back the latest play, and a player their own last word if it taught them nothing. */
function latestToUndo({ feed, isGm, you, command }: Table): Entry | undefined {
  if (isGm) return feed.entries.find(isLivePlay);
  const [latest] = feed.entries;
  const sent = latest && 'by' in latest.command ? latest.command : undefined;
  if (!latest || sent?.by !== you.id || !command(sent.name)?.retractable) return undefined;
  return hasEvent(latest, /^(dice|cards|ledger)\./) ? undefined : latest;
}

/** Redo is offered while the latest things done are undos, and one of them still stands. */
function latestToRedo({ feed: { entries } }: Table): Entry | undefined {
  const isUndone = (seq: number | undefined) => entries.find((entry) => entry.seq === seq)?.undone ?? true;
  for (const entry of entries) {
    const reversal = openEvents(entry).find(
      (event) => event.type === 'ledger.undone' || event.type === 'ledger.redone',
    );
    if (!reversal) return undefined;
    if (reversal.type === 'ledger.undone' && isUndone(reversal.data.entries[0])) return entry;
  }
  return undefined;
}

export function UndoButtons() {
  const table = useTable();
  const undo = useUndo();
  const [toUndo, toRedo] = [latestToUndo(table), latestToRedo(table)];
  return (
    <div class="buttons">
      {toRedo && (
        <Do command="ledger.redo" input={{ undo: toRedo.seq }}>
          <Icon name="redo" /> Redo
        </Do>
      )}
      {toUndo && table.may('ledger.undo') && (
        <button
          title={`Undo: ${gist(toUndo)}`}
          onClick={({ detail }) => detail < 2 && undo({ entry: toUndo.seq })}
        >
          <Icon name="undo" /> Undo
        </button>
      )}
    </div>
  );
}
