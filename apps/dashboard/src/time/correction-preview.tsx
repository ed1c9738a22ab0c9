import type { CommandInput, Offer, Schemas } from '@ledger/client';
import { useRef } from 'preact/hooks';
import { EntryPreview } from '../feed/entry-display.js';
import { askOffers, Quotes, type Schema, TYPING_PAUSE_MS, useActions, useOffers } from '../forms/index.js';
import { problemText } from '../forms/problem-text.js';
import { NotSent, useTable } from '../ledger/index.js';
import { counted, formatNumber, isolate, joined, labelOf } from '../wording.js';

export type Correction = CommandInput<'ledger.correct'>;

/** A refusal of a correction names the fields of the old command under `input`. */
export const ownProblem = ({ problem }: Offer) =>
  problem && {
    ...problem,
    errors: problem.errors?.map((error) => ({ ...error, field: error.field.replace(/^input\./, '') })) ?? [],
  };

const effectsOf = (offer: Offer | undefined) =>
  JSON.stringify([offer?.balances, offer?.restated, offer?.quotes]);

/** Gives whether most of it lay below the screen, as it may under a long form on a phone. */
function bringIntoView(preview: HTMLElement | null): boolean {
  if (!preview) return false;
  const { top, height } = preview.getBoundingClientRect();
  preview.scrollIntoView({ block: 'nearest' });
  return top - preview.getBoundingClientRect().top > height / 2;
}

/** Keeps the offer for a correction up to date. `send` sends it only if it would do what that offer shows. */
export function useCorrection(correction: Correction | undefined, schema?: Schema) {
  const table = useTable();
  const actions = useActions();
  const intents = correction ? [{ command: 'ledger.correct', input: correction }] : [];
  const { offers, matching, pending } = useOffers(intents, TYPING_PAUSE_MS);
  const offer = correction && offers[0];
  const preview = useRef<HTMLDivElement>(null);

  async function send(form: FormData): Promise<void> {
    if (!correction) throw new NotSent('Change what was wrong first.');
    const { head } = table.store.state;
    const [settled] = await askOffers(table, intents);
    const problem = settled && ownProblem(settled);
    if (problem) throw new NotSent(problemText(problem, schema));
    if (bringIntoView(preview.current) || !matching || effectsOf(settled) !== effectsOf(offer))
      throw new NotSent('Nothing was changed yet. Check the preview, and press again.');
    const [note, reason] = [form.get('note'), form.get('why')];
    const said = { ...(note && { note }), ...(reason && { reason }) };
    await actions.send('ledger.correct', { ...correction, ...said }, { expect: head });
    await table.store.travel(undefined);
  }
  return { offer, pending, schema, send, preview };
}

function balanceText(numbers: Schemas['Balances'] | null): string {
  if (!numbers) return 'None';
  const { balance, max, temporary } = numbers;
  return joined([
    formatNumber(balance),
    max !== undefined && `of ${formatNumber(max)}`,
    temporary && `and ${formatNumber(temporary)} temporary`,
  ]);
}

function Balances({ changes }: { changes: readonly Schemas['BalanceChange'][] }) {
  if (changes.length === 0) return <p>No number on a sheet changes.</p>;
  return (
    <table aria-label="The numbers that change">
      <thead>
        <tr>
          <th scope="col">Number</th>
          <th scope="col">Now</th>
          <th scope="col">After</th>
        </tr>
      </thead>
      <tbody>
        {changes.map(({ character, name, of, before, after }) => (
          <tr key={`${character} ${of}`}>
            <th scope="row">
              {isolate(name)}: {labelOf(of.replace(/^(resource:|\w+\.)/, ''))}
            </th>
            <td>{balanceText(before)}</td>
            <td>
              <strong>{balanceText(after)}</strong>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Restated({ changes, more }: { changes: readonly Schemas['EntryChange'][]; more: number }) {
  return (
    <ul class="rows dense" tabIndex={0} aria-label="The entries that come out otherwise">
      {changes.map(({ entry, before, after }) => (
        <li key={entry}>
          <small>#{entry}</small>
          <span class="grow">
            {String(before) === String(after) ? (
              `${after.join('. ')}, with other effects`
            ) : (
              <>
                <del>{before.join('. ')}</del> <ins>{after.join('. ')}</ins>
              </>
            )}
          </span>
        </li>
      ))}
      {more > 0 && <li class="quiet">and {counted(more, 'more entry', 'more entries')}</li>}
    </ul>
  );
}

function Effects({ offer, schema }: { offer: Offer; schema: Schema | undefined }) {
  const { balances = [], restated = [], entries = [] } = offer;
  const problem = ownProblem(offer);
  if (problem) {
    return (
      <>
        <p class="obstacle">{problemText(problem, schema)}</p>
        {problem.blockers && <EntryPreview positions={problem.blockers} />}
      </>
    );
  }
  const last = restated.at(-1)?.entry ?? Infinity;
  return (
    <>
      <Balances changes={balances} />
      {restated.length > 0 && (
        <Restated changes={restated} more={entries.filter((seq) => seq > last).length} />
      )}
      <Quotes offer={offer} />
    </>
  );
}

/** What a correction would do, or why it cannot be made. */
export function CorrectionPreview({ offer, pending, schema, preview }: ReturnType<typeof useCorrection>) {
  return (
    <div
      ref={preview}
      class="correction-preview"
      aria-live="polite"
      data-offer={pending ? 'pending' : (offer?.status ?? 'unknown')}
    >
      {offer && <Effects offer={offer} schema={schema} />}
    </div>
  );
}
