import type { Fact, Look, Rulebook, Viewer, World } from '@ledger/rulebook';
import type { Projection } from '../campaigns/projection.js';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { ENTRY_LIMITS } from '../format/records.js';
import type { Marks } from '../history/marks.js';
import { PAGE, pageOf, pagesIn, type Span } from '../history/pages.js';
import type { Moment } from '../history/timeline.js';
import { pacer } from '../pace.js';
import { Sight } from './sight.js';

/** A position in a ledger, or a time. */
export type At = number | Date;

export interface Found {
  readonly entry: Entry;
  readonly fact: Fact;
}

export interface Step extends Found {
  readonly before: World;
  readonly after: World;
}

export interface Search extends Partial<Span> {
  /** Index tags, one of which every match has. Without them every page is read. */
  readonly tags?: readonly string[] | undefined;
  readonly matches?: (fact: Fact) => boolean;
  /** A cursor: only the events past this one, in the order asked for. */
  readonly beyond?: number | undefined;
}

/** The span of entries to read, and the test for their events, with the cursor worked into both. */
function narrow(
  { after = 0, upTo = Infinity, newestFirst = false, beyond, matches = () => true }: Search,
  end: number,
) {
  const span = { after, upTo: Math.min(upTo, end), newestFirst };
  if (beyond === undefined) return { span, matches };
  if (newestFirst) span.upTo = Math.min(span.upTo, beyond + ENTRY_LIMITS.events);
  else span.after = Math.max(after, beyond);
  return {
    span,
    matches: (fact: Fact) => (newestFirst ? fact.seq < beyond : fact.seq > beyond) && matches(fact),
  };
}

/** One viewer reading one campaign as it stood at one moment. */
export class Reading {
  private constructor(
    readonly projection: Projection,
    readonly sight: Sight,
    readonly moment: Moment,
  ) {}

  static ofHead(projection: Projection, viewer: Viewer): Reading {
    return new Reading(projection, new Sight(projection.timeline, projection.head, viewer), projection.head);
  }

  get rulebook(): Rulebook {
    return this.projection.timeline.rulebook;
  }

  get marks(): Marks {
    return this.projection.timeline.marks;
  }

  /** The same viewer, after the last whole entry up to a position or a time. */
  async at(at: At | undefined): Promise<Reading> {
    const { head } = this.sight;
    const position = at instanceof Date ? await this.positionAt(at) : (at ?? head.seq);
    const moment = position >= head.seq ? head : await this.projection.timeline.momentAt(position);
    return moment === this.moment ? this : new Reading(this.projection, this.sight, moment);
  }

  as(viewer: Viewer): Reading {
    return new Reading(
      this.projection,
      new Sight(this.projection.timeline, this.sight.head, viewer),
      this.moment,
    );
  }

  look(): Look {
    return this.sight.look(this.moment.world);
  }

  /** The events that counted at this moment and that the viewer sees. */
  async *visible(search: Search): AsyncGenerator<Found> {
    const { span, matches } = narrow(search, this.moment.seq);
    for await (const page of this.pages(search, span)) {
      const found = (await this.liveIn(page)).flatMap((entry) =>
        entry.events
          .filter((fact) => matches(fact) && this.sight.seesFact(fact))
          .map((fact) => ({ entry, fact })),
      );
      yield* span.newestFirst ? found.reverse() : found;
    }
  }

  /** The events that counted at this moment, with the world around each. The caller filters what it makes of them. */
  async *steps(search: Search): AsyncGenerator<Step> {
    const { span, matches } = narrow(search, this.moment.seq);
    for await (const { upTo } of this.pages(search, span)) {
      const start = pageOf(upTo) * PAGE;
      const entries = await this.liveIn({ after: start, upTo });
      const last = entries.findLastIndex(({ events }) => events.some(matches));
      if (last < 0) continue;
      let { world } = await this.projection.timeline.momentAt(start, this.moment.seq);
      const steps: Step[] = [];
      for (const entry of entries.slice(0, last + 1)) {
        for (const fact of entry.events) {
          const before = world;
          world = this.rulebook.evolve(before, fact);
          if (entry.seq > span.after && matches(fact)) steps.push({ entry, fact, before, after: world });
        }
      }
      yield* span.newestFirst ? steps.reverse() : steps;
    }
  }

  private async *pages({ tags }: Search, span: Span): AsyncGenerator<Span> {
    const pace = pacer();
    for await (const page of tags ? this.projection.index.pagesWith(tags, span) : pagesIn(span)) {
      await pace();
      yield page;
    }
  }

  private async liveIn({ after, upTo }: Span): Promise<Entry[]> {
    const entries = await this.projection.log.between(after, upTo);
    return entries.filter(({ seq }) => !this.marks.reversals.isUndone(seq, this.moment.seq));
  }

  /** Entry times never go backwards, so a binary search finds the last entry made by a given time. */
  private async positionAt(time: Date): Promise<number> {
    const { seq: head } = this.sight.head;
    let [made, notMade] = [0, head + 1];
    while (notMade - made > 1) {
      const entry = await this.projection.log.holding(Math.floor((made + notMade) / 2), head);
      if (!entry) break;
      if (Date.parse(entry.at) <= time.getTime()) made = entry.seq;
      else notMade = firstSeqOf(entry);
    }
    return made;
  }
}
