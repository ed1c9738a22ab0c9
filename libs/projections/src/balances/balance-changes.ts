import type { Entry, Reader, Span, Step } from '@ledger/ledger';
import type { Account, Balances, Holding, RecordedEvent, State } from '@ledger/rulebook';
import { affectedBy, areSameBalances, namedByEvent, listHoldings } from './balance-rows.js';

/** How one of a character's numbers moved. */
export interface BalanceChange {
  readonly character: string;
  /** As `of` names it, such as `xp` or `resource:gold`. */
  readonly account: string;
  readonly delta: number;
  /** Nothing, if the number has gone from the sheet. */
  readonly after: Balances | undefined;
}

/** An event that the viewer sees. With no event, it is what the sealed events of an entry did to sheets that they see. */
export interface EventWithChanges {
  readonly entry: Entry;
  readonly event: RecordedEvent | undefined;
  readonly changes: readonly BalanceChange[];
}

function knownBalances({ viewerFilter }: Reader, position: number, account: Account, holding: Holding) {
  return (state: State): Balances | undefined => {
    const balances = account.balancesOf(state, holding);
    return balances && viewerFilter.seesAt(account.audienceOf(state, holding.character), position)
      ? balances
      : undefined;
  };
}

interface Move extends Omit<BalanceChange, 'delta'> {
  readonly before: Balances | undefined;
}

function* movesIn(reader: Reader, step: Step): Generator<Move> {
  if (step.before === step.after) return;
  const named = namedByEvent(step, reader.rulebook);
  for (const [name, account] of reader.rulebook.accounts) {
    for (const character of affectedBy(step, account, named)) {
      for (const holding of listHoldings(account, character, step)) {
        const knownIn = knownBalances(reader, step.entry.seq, account, holding);
        const [before, after] = [knownIn(step.before), knownIn(step.after)];
        if (areSameBalances(before, after)) continue;
        yield {
          character,
          account: holding.key === undefined ? name : `${name}:${holding.key}`,
          before,
          after,
        };
      }
    }
  }
}

const toChange = ({ before, ...move }: Move): BalanceChange => ({
  ...move,
  delta: (move.after?.balance ?? 0) - (before?.balance ?? 0),
});

/**
 * What the sealed events of one entry have done, taken together and in an order of its own. That is no more than the
 * sheets before and after the entry tell.
 */
class SealedChanges {
  private readonly changes = new Map<string, BalanceChange>();

  constructor(readonly entry: Entry) {}

  add(change: BalanceChange, isSealed: boolean): void {
    const key = `${change.character} ${change.account}`;
    const earlier = this.changes.get(key);
    if (isSealed || earlier)
      this.changes.set(key, { ...change, delta: (earlier?.delta ?? 0) + (isSealed ? change.delta : 0) });
  }

  *list(): Generator<EventWithChanges> {
    if (this.changes.size === 0) return;
    const changes = [...this.changes]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([, change]) => (change.delta === 0 ? [] : change));
    if (changes.length > 0) yield { entry: this.entry, event: undefined, changes };
  }
}

/**
 * The events of a span that count and that the viewer sees, oldest first, each with the balances that it changed. A
 * number that the viewer may not know counts as 0, so the deltas of an account always add up to what its sheet shows.
 */
export async function* eventsWithChanges(
  reader: Reader,
  { after, upTo }: Span,
): AsyncGenerator<EventWithChanges, void> {
  let sealed: SealedChanges | undefined;
  for await (const step of reader.steps({ after, upTo })) {
    const { entry, event } = step;
    if (sealed?.entry !== entry) {
      if (sealed) for (const found of sealed.list()) yield found;
      sealed = new SealedChanges(entry);
    }
    const isSeen = reader.viewerFilter.seesEvent(event);
    const changes = Array.from(movesIn(reader, step), toChange);
    for (const change of changes) sealed.add(change, !isSeen);
    if (isSeen) yield { entry, event, changes };
  }
  if (sealed) yield* sealed.list();
}
