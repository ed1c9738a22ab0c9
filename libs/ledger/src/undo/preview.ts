import {
  type Account,
  blank,
  type CorrectionPreview,
  type RecordedEvent,
  type State,
} from '@ledger/rulebook';
import { paced } from '../concurrency/event-loop.js';
import { eventsLacking, isSameJson } from '../format/same-events.js';
import { isSecret } from '../history/corrections.js';
import type { Timeline } from '../history/timeline.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import { nameEntries } from './blocked.js';
import { movesASecret } from './carrying-over.js';
import type { Replayed } from './replay.js';

const MOST_RESTATED = 50;

function balancesIn(account: Account, state: State, character: string, key: string | undefined) {
  const numbers = account.balancesOf(state, { character, key });
  return numbers ? { balance: numbers.balance, max: numbers.max, temporary: numbers.temporary } : null;
}

async function changedBalances(state: State, { rulebook, history }: Timeline, viewerFilter: ViewerFilter) {
  const { head, names } = viewerFilter;
  const changes: CorrectionPreview['balances'][number][] = [];
  for await (const character of paced(history.characterIds)) {
    for (const [name, account] of rulebook.accounts) {
      const { family } = account;
      const keys = family
        ? new Set([head.state, state].flatMap((one) => family.keysOf(one, character)))
        : [undefined];
      for (const key of keys) {
        const [before, after] = [
          balancesIn(account, head.state, character, key),
          balancesIn(account, state, character, key),
        ];
        if (
          isSameJson(before, after) ||
          !viewerFilter.seesAt(account.audienceOf(before ? head.state : state, character), head.seq)
        )
          continue;
        const of = key === undefined ? name : `${name}:${key}`;
        changes.push({ character, name: names.character(character), of, before, after });
      }
    }
  }
  return changes;
}

/** What a replay would change, as far as the viewer may see. A plain undo or redo has no such preview. */
export async function previewOf(
  { state, differences }: Replayed,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
): Promise<CorrectionPreview | undefined> {
  if (!state) return undefined;
  const tell = (events: readonly RecordedEvent[]) =>
    events
      .filter((event) => event.type !== blank.type && viewerFilter.seesEvent(event))
      .map((event) => viewerFilter.text(event));
  const restated = differences.slice(0, MOST_RESTATED).map(({ entry, before, after }) => ({
    entry,
    before: tell(eventsLacking(before, after)),
    after: tell(eventsLacking(after, before)),
  }));
  return { balances: await changedBalances(state, timeline, viewerFilter), restated };
}

/** The warning for a replay that would show secrets to people beyond their present audience, if it would. */
export function whatWouldBeShown(
  { differences }: Replayed,
  { history }: Timeline,
  viewerFilter: ViewerFilter,
): string | undefined {
  const isDisclosed = (event: RecordedEvent) => isSecret(event) && history.disclosuresOf(event.seq);
  const seen = (events: readonly RecordedEvent[]) => events.filter(viewerFilter.seesEvent);
  const entries = differences
    .filter(
      ({ before, after }) =>
        movesASecret(seen(before), seen(after), ({ type }) => type) ||
        seen(eventsLacking(after, before)).some(isDisclosed),
    )
    .map(({ entry }) => entry);
  return entries.length > 0
    ? `${nameEntries(entries)}, secret when sent, will be shown to others in the new form. No undo takes that back`
    : undefined;
}
