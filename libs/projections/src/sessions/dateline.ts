import type { Reader } from '@ledger/ledger';
import { campaign } from '@ledger/rulebook';
import { DAY, durationText, MINUTE } from '@ledger/table';
import { typed } from './markdown.js';
import type { Session } from './sessions.js';

const secondsBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / 1000;

/** When a session began and ended, as far as the server's clock can be trusted. */
async function trustedTimes(reader: Reader, { start, end }: Session) {
  const times = await reader.aggregate.times();
  const [from, to] = [times.of(start), end ? times.of(end) : undefined];
  if (!from || !to || secondsBetween(from, to) <= DAY) return { from, to };
  // Under a clock that has not been set, the start has the time of the entry before, however long ago that was.
  const first = (await reader.entryWith(start.seq))?.events[0]?.seq ?? start.seq;
  return { from: (await reader.entryWith(first - 1))?.at === from ? undefined : from, to };
}

/** The line under a recap's title: the campaign, the day, and how long the session took. */
export async function dateline(reader: Reader, session: Session, timeZone: string): Promise<string> {
  const { from, to } = await trustedTimes(reader, session);
  const at = from ?? to;
  const day = at ? new Date(at).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone }) : [];
  const minutes = from && to ? Math.round(secondsBetween(from, to) / MINUTE) : 0;
  const length = session.end ? (minutes > 0 ? durationText(minutes * MINUTE) : []) : 'still running';
  return `*${[typed(campaign.of(reader.state).name), day, length].flat().join(' · ')}*`;
}
