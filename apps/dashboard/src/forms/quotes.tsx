import type { Offer } from '@ledger/client';
import { capitalised, labelOf } from '../wording.js';
import { withCommandTitles } from './titles.js';

export const warningsIn = (offer: Offer | undefined): string[] =>
  offer?.quotes.filter(({ kind }) => kind === 'warning').map(({ text }) => text) ?? [];

export const pricesIn = (offer: Offer | undefined): Offer['quotes'] =>
  offer?.quotes.filter(({ kind }) => kind !== 'warning') ?? [];

const sentence = (text: string) => capitalised(text).replace(/(?<![.!?])$/, '.');

/** What the rules say that a command will cost, and what they warn of. */
export function Quotes({ offer }: { offer: Offer | undefined }) {
  const prices = pricesIn(offer);
  const kinds = [...new Set(prices.map(({ kind }) => kind))];
  return (
    <>
      {kinds.length > 0 && (
        <dl class="quotes">
          {kinds.map((kind) => (
            <div key={kind}>
              <dt>{labelOf(kind)}</dt>
              {prices.map((quote) => quote.kind === kind && <dd key={quote.text}>{quote.text}</dd>)}
            </div>
          ))}
        </dl>
      )}
      {warningsIn(offer).map((text) => (
        <p key={text} class="warning">
          {sentence(withCommandTitles(text))}
        </p>
      ))}
    </>
  );
}
