import { isClockSet, SKEW_MS } from '@ledger/witness';
import { firstSeqOf } from '../format/entry.js';
import type { EntryLog } from '../log/entry-log.js';
import type { Span } from '../log/spans.js';

/** Whether something is dated later than it can have happened. A clock that has not been set cannot tell. */
export const isInFuture = (at: string, now: Date): boolean =>
  isClockSet(now.toISOString()) && Date.parse(at) > now.getTime() + SKEW_MS;

/**
 * When a campaign's entries were made. Each has the time of the server's clock, which may have been wrong. The times
 * that are trusted never go backwards, and none is in the future.
 */
export class EntryTimes {
  private trusted: readonly Span[] = [];

  private constructor(
    private readonly log: EntryLog,
    private readonly head: number,
  ) {}

  /** `setBacks` are the positions after which the times go backwards. */
  static async read(
    log: EntryLog,
    head: { readonly seq: number; readonly at: string },
    setBacks: readonly number[],
    now: Date,
  ): Promise<EntryTimes> {
    const times = new EntryTimes(log, head.seq);
    let after = 0;
    for (const upTo of [...setBacks, head.seq]) {
      const isAhead = isInFuture(upTo === head.seq ? head.at : await times.recorded(upTo), now);
      const run = { after, upTo };
      await times.add(isAhead ? { after, upTo: await times.lastBy(run, now.getTime() + SKEW_MS) } : run);
      after = upTo;
    }
    return times;
  }

  /** An entry's time, unless that is not trusted. */
  of({ seq, at }: { readonly seq: number; readonly at: string }): string | undefined {
    const isTrusted = this.trusted.some(({ after, upTo }) => after < seq && seq <= upTo);
    return isTrusted && isClockSet(at) ? at : undefined;
  }

  /** The last time that is trusted. */
  async latest(): Promise<string | undefined> {
    const last = this.trusted.at(-1);
    return last && this.recorded(last.upTo);
  }

  /** The last entry that was made by a time. One whose own time is not trusted counts as made just after the one before. */
  async positionAt(time: Date): Promise<number> {
    let made = 0;
    let next = this.head;
    for (const span of this.trusted) {
      const last = await this.lastBy(span, time.getTime());
      if (last > span.after) made = last;
      if (last === span.upTo) continue;
      next = last;
      break;
    }
    return made > 0 && made < next && (await this.msAt(made)) === time.getTime() ? made : next;
  }

  /**
   * Takes in the next run of times that do not go backwards. Where it overlaps those before, the clock was wrong for one
   * of the two. A wrong clock is soon noticed, so the side that covers more of the overlap is trusted.
   */
  private async add({ after, upTo }: Span): Promise<void> {
    const before = this.trusted.at(-1);
    if (before && after < upTo) {
      const [from, to] = [await this.msAt(after + 1), await this.msAt(before.upTo)];
      const { kept, firstCut } = await this.cutAt(from);
      const overlapEnd = await this.lastBy({ after, upTo }, to - 1);
      const earlierCoversMore =
        firstCut !== undefined && to - (await this.msAt(firstCut)) > (await this.msAt(overlapEnd)) - from;
      if (earlierCoversMore) after = overlapEnd;
      else this.trusted = kept;
    }
    if (after < upTo) this.trusted = [...this.trusted, { after, upTo }];
  }

  /** What is trusted up to a time, and the first event beyond that. */
  private async cutAt(ms: number): Promise<{ kept: Span[]; firstCut?: number }> {
    const kept: Span[] = [];
    for (const span of this.trusted) {
      const upTo = await this.lastBy(span, ms);
      if (upTo > span.after) kept.push({ after: span.after, upTo });
      if (upTo < span.upTo) return { kept, firstCut: upTo + 1 };
    }
    return { kept };
  }

  /** A binary search, in a span whose times do not go backwards. */
  private async lastBy({ after, upTo }: Span, ms: number): Promise<number> {
    let [made, notMade] = [after, upTo + 1];
    while (notMade - made > 1) {
      const entry = await this.log.entryWith(Math.floor((made + notMade) / 2), this.head);
      if (!entry) break;
      if (Date.parse(entry.at) <= ms) made = entry.seq;
      else notMade = firstSeqOf(entry);
    }
    return made;
  }

  private async recorded(seq: number): Promise<string> {
    return (await this.log.entryWith(seq, this.head))?.at ?? '';
  }

  private async msAt(seq: number): Promise<number> {
    return Date.parse(await this.recorded(seq));
  }
}
