import { useState } from 'preact/hooks';
import { Confirm, Empty, Loaded, useIsShown } from '../components/index.js';
import { EntryPreview } from '../feed/entry-display.js';
import { askOffers, Quotes, useActions, useOffers, warningsIn } from '../forms/index.js';
import { isProblem, NotSent, useRead, useTable } from '../ledger/index.js';
import { counted } from '../wording.js';
import { type Correction, CorrectionPreview, useCorrection } from './correction-preview.js';

type Span = { session: number } | { after: number };
type Target = { entry: number } | Span;

/** Gives a function that sends an undo. If later entries must go too, it shows them and asks. */
function useSendUndo() {
  const table = useTable();
  const { store } = table;
  const { send, show } = useActions();
  return async (target: Target, expect?: number): Promise<void> => {
    const { head } = store.state;
    try {
      await send('ledger.undo', target, { expect });
      await store.travel(undefined);
    } catch (error) {
      if (!isProblem(error) || !error.problem.blockers) throw error;
      const voiding = 'entry' in target ? { entry: target.entry, void: true } : undefined;
      const [offer] = await askOffers(table, voiding ? [{ command: 'ledger.correct', input: voiding }] : []);
      const blocked = { target, blockers: error.problem.blockers, head };
      show(<Blocked {...blocked} voiding={offer?.status === 'allowed' ? voiding : undefined} />);
    }
  };
}

const isStale = (error: unknown) => isProblem(error) && error.code === 'stale';

/** Gives a function that undoes. It asks first if given a span of play, if the rules warn, or if later entries must go too. */
export function useUndo() {
  const table = useTable();
  const { show, report } = useActions();
  const sendUndo = useSendUndo();

  async function askOrUndo(target: { entry: number }): Promise<void> {
    const [offer] = await askOffers(table, [{ command: 'ledger.undo', input: target }]);
    if (warningsIn(offer).length === 0) return sendUndo(target);
    show(
      <Confirm title="Undo this?" verb="Undo" onConfirm={() => sendUndo(target)}>
        <EntryPreview positions={[target.entry]} />
        <p>The entry stays in the feed, struck out, and Redo brings it back.</p>
        <Quotes offer={offer} />
      </Confirm>,
    );
  }
  return (target: Target): void => {
    if ('entry' in target) askOrUndo(target).catch(report);
    else show(<UndoSpan span={target} />);
  };
}

/** Counts and lists the entries of a span, and undoes just those. If play moves on meanwhile, it lists them again. */
function UndoSpan({ span }: { span: Span }) {
  const { api } = useTable();
  const sendUndo = useSendUndo();
  const [tries, setTries] = useState(0);
  const preview = useRead(() => api.snapshot('/undo-preview', span), [tries], { keep: false });
  const { offers } = useOffers([{ command: 'ledger.undo', input: span }]);

  async function undo(): Promise<void> {
    if (!preview.value) throw new NotSent('Nothing was undone, since the list of entries has not come.');
    await sendUndo(span, preview.value.seq).catch((error: unknown) => {
      if (!isStale(error)) throw error;
      setTries(tries + 1);
      throw new NotSent(
        'More has happened, so nothing was undone. Check the new list, and press Undo again.',
      );
    });
  }
  const title =
    'after' in span ? `Undo everything after entry ${span.after}?` : `Undo all of session ${span.session}?`;
  return (
    <Confirm title={title} verb="Undo" onConfirm={undo}>
      <div class="stack" data-offer={(preview.value ?? preview.error) ? 'known' : 'pending'}>
        <Loaded read={preview}>
          {({ view: { entries } }) =>
            entries.length === 0 ? (
              <Empty>There is no play there to undo.</Empty>
            ) : (
              <>
                <p>
                  This undoes <strong>{counted(entries.length, 'entry', 'entries')}</strong>. What is undone
                  stays in the feed, struck out, and Redo brings it back.
                </p>
                <Quotes offer={offers[0]} />
                <EntryPreview positions={entries} />
              </>
            )
          }
        </Loaded>
      </div>
    </Confirm>
  );
}

interface BlockedProps {
  target: Target;
  blockers: readonly number[];
  head: number;
  /** The correction that would void the target, if nothing blocks that too. */
  voiding: Correction | undefined;
}

function Blocked({ target, blockers, head, voiding }: BlockedProps) {
  const { store } = useTable();
  const { send, close, report } = useActions();
  const isShown = useIsShown();
  const undo = useUndo();
  const correction = useCorrection(voiding);
  const { offers } = useOffers([{ command: 'ledger.undo', input: { ...target, cascade: true } }]);

  // With `expect`, the server refuses if play has moved on since the GM was shown this list. A new list is then
  // shown.
  const cascade = () =>
    send('ledger.undo', { ...target, cascade: true }, { expect: head }).then(
      () => store.travel(undefined),
      (error: unknown) => {
        if (!isStale(error)) throw error;
        undo(target);
      },
    );
  const title = 'Later play depends on this';
  const differing = (
    <>
      <p>
        Without it, {counted(blockers.length, 'later entry', 'later entries')} would not have come out the
        same:
      </p>
      <EntryPreview positions={blockers} />
    </>
  );
  if (voiding) {
    const undoAll = (
      <button type="button" onClick={() => void cascade().then(() => isShown() && close(), report)}>
        Undo these too
      </button>
    );
    return (
      <Confirm title={title} verb="Void it, and keep the rest" onConfirm={correction.send} others={undoAll}>
        {differing}
        <p>You can void it instead. The later play then stays, and is worked out again with the same dice:</p>
        <CorrectionPreview {...correction} />
      </Confirm>
    );
  }
  return (
    <Confirm title={title} verb="Undo these too" onConfirm={cascade}>
      <Quotes offer={offers[0]} />
      {differing}
    </Confirm>
  );
}
