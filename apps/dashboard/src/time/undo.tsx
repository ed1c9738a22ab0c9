import type { Entry } from '@ledger/client';
import { useEffect, useState } from 'preact/hooks';
import { summaryOf, isUndoable } from '../feed/entry-display.js';
import { EntryList } from '../feed/entry-list.js';
import { useActions } from '../forms/actions.js';
import { SendButton } from '../forms/buttons.js';
import { REACTION_MS } from '../ledger/attention.js';
import { isProblem } from '../ledger/server.js';
import { hasEvent, sendingOf, visibleEvents } from '../ledger/entries.js';
import { Quotes, warningsIn } from '../forms/quotes.js';
import { askOffers, useOffers } from '../forms/use-offers.js';
import { type Table, useTable } from '../ledger/table.js';
import { useRead } from '../ledger/use-read.js';
import { Confirm } from '../components/dialog.js';
import { Icon } from '../components/icon.js';
import { Loaded } from '../components/panel.js';
import { counted } from '../wording.js';

const MOST_BLOCKERS_LISTED = 20;

type Target = { entry: number } | { session: number } | { after: number };

/** Undoes play, and asks first if a question is given, if the rules warn of something, or if later entries would have to go too. */
export function useUndo() {
  const table = useTable();
  const { store } = table;
  const { send, show, close, report } = useActions();

  async function undo(target: Target): Promise<void> {
    const { head } = store.state;
    try {
      await send('ledger.undo', target);
      await store.travel(undefined);
    } catch (error) {
      if (isProblem(error) && error.problem.blockers)
        show(<Blocked target={target} blockers={error.problem.blockers} head={head} />);
      else report(error);
    }
  }

  async function askOrUndo(target: Target, question?: string): Promise<void> {
    const [offer] = await askOffers(table, [{ command: 'ledger.undo', input: target }]);
    if (question === undefined && warningsIn(offer).length === 0) return undo(target);
    const agreed = () => Promise.resolve(void undo(target));
    show(
      <Confirm title={question ?? 'Undo this?'} verb="Undo" onConfirm={agreed} onClose={close}>
        <p>The entries stay in the feed, struck out, and Redo brings them back.</p>
        <Quotes offer={offer} />
      </Confirm>,
    );
  }
  return (target: Target, question?: string): void => void askOrUndo(target, question);
}

function Blocked({ target, blockers, head }: { target: Target; blockers: readonly number[]; head: number }) {
  const { store } = useTable();
  const { send, close } = useActions();
  const undo = useUndo();
  const { offers } = useOffers([{ command: 'ledger.undo', input: { ...target, cascade: true } }]);
  const blockingEntries = useRead(
    () => Promise.all(blockers.slice(0, MOST_BLOCKERS_LISTED).map((seq) => store.entryAt(seq))),
    [],
  );

  // With `expect`, the server refuses if play has moved on since the GM was shown this list. A new list is then
  // shown.
  const cascade = () =>
    send('ledger.undo', { ...target, cascade: true }, { expect: head }).then(
      () => store.travel(undefined),
      (error: unknown) => {
        if (!isProblem(error) || error.code !== 'stale') throw error;
        undo(target);
      },
    );
  return (
    <Confirm title="Later play depends on this" verb="Undo these too" onConfirm={cascade} onClose={close}>
      <Quotes offer={offers[0]} />
      <p>
        Without it, {counted(blockers.length, 'later entry', 'later entries')} would not have come out the
        same:
      </p>
      <Loaded read={blockingEntries}>
        {(entries) => <EntryList entries={entries} total={blockers.length} />}
      </Loaded>
    </Confirm>
  );
}

/**
 * What the Undo button would undo. For the GM it is the latest undoable entry. For a player it is the latest entry,
 * if it is theirs, its command can be retracted, and it drew no dice or cards.
 */
function latestToUndo({ feed, isGm, you, command }: Table): Entry | undefined {
  if (isGm) return feed.entries.find(isUndoable);
  const [latest] = feed.entries;
  const sent = latest && sendingOf(latest);
  if (!latest || sent?.by !== you.id || !command(sent.name)?.retractable) return undefined;
  return hasEvent(latest, /^(dice|cards|ledger)\./) ? undefined : latest;
}

/** What the Redo button would redo: the latest undo not yet redone, if only undos and redos have come since. */
function latestToRedo({ feed: { entries } }: Table): Entry | undefined {
  const isUndone = (seq: number | undefined) => entries.find((entry) => entry.seq === seq)?.undone ?? true;
  for (const entry of entries) {
    const reversal = visibleEvents(entry).find(
      (event) => event.type === 'ledger.undone' || event.type === 'ledger.redone',
    );
    if (!reversal) return undefined;
    if (reversal.type === 'ledger.undone' && isUndone(reversal.data.entries[0])) return entry;
  }
  return undefined;
}

/**
 * The entry that the Undo button shows and undoes. After someone else's entry it keeps the last one for a moment, so
 * that a press which was already on its way does not take the new one.
 */
function useShownTarget(table: Table): Entry | undefined {
  const latest = latestToUndo(table);
  const [newest] = table.feed.entries;
  const isOwnDoing = newest !== undefined && sendingOf(newest)?.by === table.you.id;
  const [shown, setShown] = useState({ entry: latest, since: 0 });
  useEffect(() => {
    const next = { entry: latest, since: performance.now() };
    const show = () => setShown((now) => (now.since > next.since ? now : next));
    if (isOwnDoing) show();
    else setTimeout(show, REACTION_MS);
  }, [latest?.seq]);
  return isOwnDoing || !latest ? latest : shown.entry;
}

export function UndoButtons() {
  const table = useTable();
  const undo = useUndo();
  const [toUndo, toRedo] = [useShownTarget(table), latestToRedo(table)];
  return (
    <div class="buttons">
      {toRedo && (
        <SendButton command="ledger.redo" input={{ undo: toRedo.seq }}>
          <Icon name="redo" /> Redo
        </SendButton>
      )}
      {toUndo && table.may('ledger.undo') && (
        <button
          title={`Undo: ${summaryOf(toUndo)}`}
          onClick={({ detail }) => detail < 2 && undo({ entry: toUndo.seq })}
        >
          <Icon name="undo" /> Undo <small aria-hidden="true">#{toUndo.seq}</small>
        </button>
      )}
    </div>
  );
}
