import { isDeepStrictEqual } from 'node:util';
import {
  encodeAudience,
  entriesRestatedBy,
  entryAt,
  eventsLacking,
  type ProjectedRow,
  type Step,
  type Timeline,
} from '@ledger/ledger';
import {
  type Account,
  type Balances,
  campaign,
  type Holding,
  inputCorrected,
  isEventOf,
  isOutside,
  type RecordedEvent,
  type Rulebook,
  voided,
  type WithGame,
} from '@ledger/rulebook';
import { allCharacters } from '@ledger/table';

/** One balance, as one event left it. */
export interface BalanceRow extends ProjectedRow {
  /** Its event's place among those that stand for its entry. */
  readonly place: number;
  readonly account: string;
  /** Which of a family of accounts, or else empty. */
  readonly key: string;
  readonly character: string;
  /** Who may know the numbers, which is apart from who may see the event. */
  readonly sheetAudience: string | null;
  /** 1 for a line of the statement. 0 where a balance comes or goes with a sheet, and the account lists no event for it. */
  readonly isLine: number;
  /** 1 if the balance or its maximum is new, or has changed. */
  readonly hasMoved: number;
  readonly change: number;
  readonly temporaryChange: number;
  /** null if the character no longer has such a number. */
  readonly balance: number | null;
  readonly max: number | null;
  readonly temporary: number | null;
  readonly at: string;
  readonly session: number | null;
}

export const areSameBalances = (a: Balances | undefined, b: Balances | undefined): boolean =>
  a?.balance === b?.balance && a?.max === b?.max && a?.temporary === b?.temporary;

/** Whether an event has changed a balance, or who may know it. */
function hasChanged(account: Account, holding: Holding, { before, after }: Step): boolean {
  const was = account.balancesOf(before, holding);
  const is = account.balancesOf(after, holding);
  if (!areSameBalances(was, is)) return true;
  if (!is) return false;
  const { character } = holding;
  return !isDeepStrictEqual(account.audienceOf(before, character), account.audienceOf(after, character));
}

export function listHoldings({ family }: Account, character: string, { before, after }: Step): Holding[] {
  if (!family) return [{ character, key: undefined }];
  const keys = new Set(family.keysOf(before, character).concat(family.keysOf(after, character)));
  return [...keys].map((key) => ({ character, key }));
}

const linesOf = (account: Account, event: RecordedEvent) =>
  account.events.some(({ type }) => type === event.type) ? account.changedBy(event) : [];

function toRow(step: Step, name: string, account: Account, holding: Holding, isLine: boolean): BalanceRow {
  const { entry, event } = step;
  const [start, before, after] = [step.start, step.before, step.after].map((state) =>
    account.balancesOf(state, holding),
  );
  const [was, is] = [before ?? account.blank, after ?? account.blank];
  const hasMoved =
    (!start && after !== undefined) || before?.balance !== after?.balance || before?.max !== after?.max;
  return {
    entry: entry.seq,
    place: step.place,
    seq: event.seq,
    audience: encodeAudience(event.audience),
    account: name,
    key: holding.key ?? '',
    character: holding.character,
    sheetAudience: encodeAudience(account.audienceOf(step.after, holding.character)),
    isLine: Number(isLine),
    hasMoved: Number(hasMoved),
    change: is.balance - was.balance,
    temporaryChange: (is.temporary ?? 0) - (was.temporary ?? 0),
    balance: after?.balance ?? null,
    max: after?.max ?? null,
    temporary: after?.temporary ?? null,
    at: entry.at,
    session: entry.session,
  };
}

/** An outside game's number may hang on anything in the state, and not only on what an event names. */
const mayMoveEveryone = (game: string, { before, after }: Step): boolean =>
  before !== after && [before, after].some((state) => campaign.of(state).rulesets.includes(game));

export const namedByEvent = ({ event, before, after }: Step, rulebook: Rulebook): ReadonlySet<string> =>
  new Set(before === after ? [] : rulebook.charactersIn(event));

/** The characters whose number in an account an event may have changed, given those that it names. */
export const affectedBy = (
  step: Step,
  { game }: WithGame<Account>,
  named: ReadonlySet<string>,
): Iterable<string> =>
  isOutside(game) && mayMoveEveryone(game.name, step) ? allCharacters(step.after).map(({ id }) => id) : named;

/** A number that begins at 0 has not changed yet. */
const isChange = ({ change, temporaryChange, hasMoved, max }: BalanceRow): boolean =>
  change !== 0 || temporaryChange !== 0 || (hasMoved === 1 && max !== null);

export function* eventRows(step: Step, rulebook: Rulebook): Generator<BalanceRow> {
  const named = namedByEvent(step, rulebook);
  for (const [name, account] of rulebook.accounts) {
    const { game } = account;
    const lines = linesOf(account, step.event);
    for (const holding of lines) yield toRow(step, name, account, holding, true);
    for (const character of affectedBy(step, account, named)) {
      for (const holding of listHoldings(account, character, step)) {
        const isListed = lines.some((line) => line.character === character && line.key === holding.key);
        if (isListed || !hasChanged(account, holding, step)) continue;
        const row = toRow(step, name, account, holding, false);
        // Its statement must add up, whichever events its author thought to list.
        yield isOutside(game) && isChange(row) ? { ...row, isLine: 1 } : row;
      }
    }
  }
}

/** The events that a correction takes out or puts in. */
async function* changedBy(
  { entry: correction, event }: Step,
  timeline: Timeline,
): AsyncGenerator<RecordedEvent> {
  const { corrections } = timeline.history;
  const target = isEventOf(voided, event) ? await entryAt(timeline.source, event.data.entry) : undefined;
  if (target) yield* corrections.eventsOf(target, correction.seq);
  for await (const entry of entriesRestatedBy(correction, timeline)) {
    const [was, is] = [
      corrections.eventsOf(entry, correction.seq - 1),
      corrections.eventsOf(entry, correction.seq),
    ];
    yield* [...eventsLacking(was, is), ...eventsLacking(is, was)];
  }
}

/**
 * A correction's line in each statement that it touches. It adds nothing, since the lines before it are already as they
 * should have been. It is as secret as the events that it changes, so it has a row for each of their audiences.
 */
async function correctionRows(step: Step, timeline: Timeline): Promise<BalanceRow[]> {
  const { rulebook } = timeline;
  const rows = new Map<string, BalanceRow>();
  for await (const event of changedBy(step, timeline)) {
    const audience = encodeAudience(event.audience);
    for (const [name, account] of rulebook.accounts) {
      for (const holding of linesOf(account, rulebook.upcast(event))) {
        const key = JSON.stringify([name, holding.character, holding.key, audience]);
        if (!rows.has(key))
          rows.set(key, { ...toRow(step, name, account, holding, true), audience, place: rows.size });
      }
    }
  }
  return [...rows.values()];
}

export const isCorrection = ({ type }: RecordedEvent): boolean =>
  type === inputCorrected.type || type === voided.type;

export function balanceRows(step: Step, timeline: Timeline): Iterable<BalanceRow> | Promise<BalanceRow[]> {
  return isCorrection(step.event) ? correctionRows(step, timeline) : eventRows(step, timeline.rulebook);
}
