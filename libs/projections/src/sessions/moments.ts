import {
  citedBy,
  firstSeqOf,
  Instant,
  type List,
  type ListedEvent,
  type Paging,
  type Reader,
  type Span,
  spanOfSession,
  starredEntries,
  type Step,
  takePage,
} from '@ledger/ledger';
import { type Data, Id, Seq, THE_PUBLIC } from '@ledger/rulebook';
import { charactersOf, HitPoints, sheetAudience } from '@ledger/table';
import { z } from 'zod';
import { isMinor, toldIfStarred, withoutBookkeeping } from './bookkeeping.js';
import { linesOf, NumberChange, sumLines } from './number-changes.js';

/** As many as fit on a screen. */
const LARGEST_PARTY = 12;

const PartyMember = z.strictObject({
  character: Id,
  name: z.string(),
  hitPoints: HitPoints.nullable(),
  conditions: z.array(z.string()),
});

/** All but its `events`, whose shape depends on the rulebook. */
export const Moment = z.strictObject({
  entry: Seq,
  at: Instant,
  session: z.int().nullable(),
  starred: z.boolean(),
  secret: z.boolean().describe('Whether it holds anything that the table cannot see'),
  changes: z.array(NumberChange).describe('Each number on a sheet that it changed'),
  party: z.array(PartyMember).describe(`How it left the first ${LARGEST_PARTY} player characters in play`),
});
export type Moment = Data<typeof Moment> & { readonly events: readonly ListedEvent[] };

export interface MomentQuery extends Paging<number> {
  readonly session?: number | undefined;
  readonly onlyStarred: boolean;
}

/** The steps of each entry that counts, an entry at a time. */
async function* stepsByEntry(reader: Reader, span: Span): AsyncGenerator<readonly Step[], void> {
  let steps: Step[] = [];
  for await (const step of reader.steps(span)) {
    if (steps[0] && steps[0].entry.seq !== step.entry.seq) {
      yield steps;
      steps = [];
    }
    steps.push(step);
  }
  if (steps.length > 0) yield steps;
}

async function* starredSteps(reader: Reader, span: Span): AsyncGenerator<readonly Step[], void> {
  for await (const entry of starredEntries(reader, span))
    yield* stepsByEntry(reader, { after: firstSeqOf(entry) - 1, upTo: entry.seq });
}

function listParty({ viewerFilter }: Reader, { entry, after }: Step): Moment['party'] {
  const { names } = viewerFilter;
  return charactersOf(after)
    .filter((one) => one.kind === 'pc' && !one.retired && viewerFilter.seesAt(sheetAudience(one), entry.seq))
    .slice(0, LARGEST_PARTY)
    .map(({ id, hitPoints, conditions }) => ({
      character: id,
      name: names.character(id),
      hitPoints,
      conditions: [...conditions],
    }));
}

/** What a reader is shown of an entry: its story, and whatever else in play changed a number. */
function findShown(reader: Reader, steps: readonly Step[], starred: boolean) {
  const { rulebook, viewerFilter } = reader;
  const seen = steps.filter(({ event }) => viewerFilter.seesEvent(event));
  const told = (starred ? toldIfStarred : withoutBookkeeping)(
    seen.map(({ event }) => event),
    rulebook,
  );
  const shown = seen
    .filter(({ event }) => told.includes(event) || !isMinor(event, rulebook))
    .map((step) => ({ event: step.event, lines: linesOf(reader, step) }))
    .filter(({ event, lines }) => told.includes(event) || lines.length > 0);
  return { events: shown.map(({ event }) => event), lines: shown.flatMap(({ lines }) => lines) };
}

async function* findMoments(reader: Reader, entries: AsyncIterable<readonly Step[]>): AsyncGenerator<Moment> {
  const { viewerFilter, position } = reader;
  const table = reader.as(THE_PUBLIC);
  for await (const steps of entries) {
    const last = steps.at(-1);
    if (!last) continue;
    const { entry } = last;
    const starred = viewerFilter.seesStar(entry, position);
    const { events, lines } = findShown(reader, steps, starred);
    if (events.length === 0) continue;
    const listed: ListedEvent[] = [];
    for (const event of events) {
      const cited = (await citedBy(reader, event)).map((found) =>
        viewerFilter.listed(found.entry, found.event),
      );
      listed.push(viewerFilter.listed(entry, event), ...cited.slice(0, 1));
    }
    const hasSecretNote = listed[0]?.note !== undefined && !table.viewerFilter.seesAll(entry);
    yield {
      entry: entry.seq,
      at: entry.at,
      session: entry.session,
      starred,
      secret:
        hasSecretNote ||
        !table.viewerFilter.seesAll({ events }) ||
        findShown(table, steps, starred).lines.length < lines.length,
      events: listed,
      changes: sumLines(reader, lines, last),
      party: listParty(reader, last),
    };
  }
}

/** The play that counts, without its bookkeeping: a moment for each entry that has something to show the reader. */
export function listMoments(
  reader: Reader,
  { session, onlyStarred, after = 0, limit }: MomentQuery,
): Promise<List<Moment, number>> {
  const whole = session === undefined ? { after: 0, upTo: reader.position } : spanOfSession(reader, session);
  const span = { ...whole, after: Math.min(Math.max(whole.after, after), whole.upTo) };
  return takePage(findMoments(reader, (onlyStarred ? starredSteps : stepsByEntry)(reader, span)), limit, {
    item: (moment) => moment,
    cursor: ({ entry }) => entry,
  });
}
