import type { Entry } from '@ledger/client';
import { useEffect, useState } from 'preact/hooks';
import { Confirm, Icon, Loaded } from '../components/index.js';
import { EntryList, summarize } from '../feed/entry-display.js';
import { askOffers, Quotes, SendButton, useActions, useOffers, warningsIn } from '../forms/index.js';
import {
  hasEvent,
  isProblem,
  REACTION_MS,
  sendingOf,
  type Table,
  useRead,
  useTable,
  visibleEvents,
} from '../ledger/index.js';
import { counted } from '../wording.js';

const MOST_BLOCKERS_LISTED = 20;
const REVERSAL = /^ledger\.(undone|redone)$/;

type Target = { entry: number } | { session: number } | { after: number };

/**
 * Gives a function that undoes. It asks first if given a question, if the rules warn, or if later entries must go too.
 */
export function useUndo() {
  const table = useTable();
  const { store } = table;
  const { send, show, report } = useActions();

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
      <Confirm title={question ?? 'Undo this?'} verb="Undo" onConfirm={agreed}>
        <p>The entries stay in the feed, struck out, and Redo brings them back.</p>
        <Quotes offer={offer} />
      </Confirm>,
    );
  }
  return (target: Target, question?: string): void => void askOrUndo(target, question);
}

function Blocked({ target, blockers, head }: { target: Target; blockers: readonly number[]; head: number }) {
  const { store } = useTable();
  const { send } = useActions();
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
    <Confirm title="Later play depends on this" verb="Undo these too" onConfirm={cascade}>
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

/** Undoes one entry. It is left out if the entry is outside undo, or is undone already. */
export function UndoThis({ entry }: { entry: number }) {
  const undo = useUndo();
  const { offers, matching } = useOffers([{ command: 'ledger.undo', input: { entry } }]);
  const { code = 'blocked' } = offers[0]?.problem ?? {};
  return matching && code === 'blocked' ? <button onClick={() => undo({ entry })}>Undo this</button> : null;
}

/** The feed's entry for a position. A long import has several entries, and its first stands for them all. */
const findInFeed = ({ feed }: Table, position = 0) =>
  feed.entries.find(
    (entry) => entry.seq === position || (entry.seq < position && hasEvent(entry, /^log\.imported$/)),
  );

/** The undo that took out an entry, if nothing but undos and redos has come since. */
function recentUndoOf({ feed }: Table, undone: number | undefined): Entry | undefined {
  const latestPlay = feed.entries.findIndex((entry) => !hasEvent(entry, REVERSAL));
  return feed.entries
    .slice(0, latestPlay < 0 ? undefined : latestPlay)
    .find((entry) =>
      visibleEvents(entry).some(
        (event) => event.type === 'ledger.undone' && event.data.entries[0] === undone,
      ),
    );
}

/**
 * The entry that the Undo button shows and undoes. When someone else's entry arrives, the button keeps its old target
 * for a moment, so that a user who was about to press does not undo the new entry.
 */
function useShownTarget(latest: Entry | undefined, isOwnDoing: boolean): Entry | undefined {
  const [shown, setShown] = useState({ entry: latest, since: 0 });
  useEffect(() => {
    const next = { entry: latest, since: performance.now() };
    const show = () => setShown((now) => (now.since > next.since ? now : next));
    if (isOwnDoing || !shown.entry) show();
    else setTimeout(show, REACTION_MS);
  }, [latest?.seq]);
  return isOwnDoing || !latest ? latest : shown.entry;
}

export function UndoButtons() {
  const table = useTable();
  const undo = useUndo();
  const [newest] = table.feed.entries;
  const isOwnDoing = newest !== undefined && sendingOf(newest)?.by === table.you.id;
  const commands = newest && hasEvent(newest, REVERSAL) ? ['ledger.undo', 'ledger.redo'] : ['ledger.undo'];
  const { offers, pending } = useOffers(commands.filter(table.may).map((command) => ({ command })));
  const [undoes, redoes] = offers.map(({ entries }) => entries?.[0]);
  const toUndo = useShownTarget(findInFeed(table, undoes), isOwnDoing);
  const toRedo = recentUndoOf(table, redoes);
  // Until the offer follows the viewer's own entry, the button still names the one before it.
  const isOutdated = pending && isOwnDoing;
  return (
    <div class="buttons">
      {toRedo && (
        <SendButton command="ledger.redo" input={{ undo: toRedo.seq }}>
          <Icon name="redo" /> Redo
        </SendButton>
      )}
      {toUndo && table.may('ledger.undo') && (
        <button
          title={`Undo: ${summarize(toUndo)}`}
          aria-disabled={isOutdated || undefined}
          data-offer={pending ? 'pending' : 'allowed'}
          onClick={({ detail }) => detail < 2 && !isOutdated && undo({ entry: toUndo.seq })}
        >
          <Icon name="undo" /> Undo <small aria-hidden="true">#{toUndo.seq}</small>
        </button>
      )}
    </div>
  );
}
