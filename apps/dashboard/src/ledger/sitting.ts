import type { CampaignClient, Entry } from '@ledger/client';
import { newEntries } from './following.js';
import { isProblem } from './server.js';
import { hasEvent } from './entries.js';
import {
  ALL_PARTS,
  isGame,
  type Part,
  partsTouchedBy,
  readFeed,
  readParts,
  REWRITING,
  TIMED_PARTS,
  type Views,
} from './views.js';

const RETRY_MS = 2000;

/** The rest between two moments while the slider is dragged, which keeps it under a server's usual rate limit. */
const DRAG_MS = 150;

const rest = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The feed lets go of older entries past this many. They can be fetched again. */
const FEED_KEPT = 300;

export interface TableState extends Views {
  /** The newest entry there is. */
  readonly head: number;
  /** The past position that the views show; undefined for the present. */
  readonly at: number | undefined;
  readonly connected: boolean;
  /** Why the views are behind, if they are. */
  readonly trouble: unknown;
  /** Goes up whenever what was read of the past may no longer hold. */
  readonly revision: number;
}

/** One member at one table: keeps the views in step with the stream, or with the moment asked for. */
export class Sitting {
  onChange: (state: TableState) => void = () => undefined;

  private readonly stale = new Set<Part>();
  private readonly leaving = new AbortController();
  private wanted: number | undefined;
  private reading: Promise<void> | undefined;
  /** Entries that came in during a read, which a feed fetched by that read may lack. */
  private arrivals: Entry[] = [];

  private constructor(
    readonly api: CampaignClient,
    public state: TableState,
    private readonly onShutOut: (error: unknown) => void,
  ) {}

  static async begin(api: CampaignClient, onShutOut: (error: unknown) => void): Promise<Sitting> {
    // The stream starts from a head that no other part is older than.
    const { head, rulesets } = await api.get('/');
    const parts = ALL_PARTS.filter((part) => !isGame(part) || rulesets.includes(part));
    const views = (await readParts(api, parts, undefined)) as Views;
    const start = { head: head.seq, at: undefined, connected: true, trouble: undefined, revision: 0 };
    const sitting = new Sitting(api, { ...views, ...start }, onShutOut);
    void sitting.follow();
    return sitting;
  }

  leave(): void {
    this.leaving.abort();
  }

  /** Moves every view to a position, or back to the present. */
  travel(to: number | undefined): Promise<void> {
    return this.moveTo(to, to === this.wanted ? [] : TIMED_PARTS);
  }

  /** Moves on by one entry, fetching only what it changes, and gives it. */
  async stepForward(signal?: AbortSignal): Promise<Entry | undefined> {
    await this.reading;
    const { at } = this.state;
    if (at === undefined) return undefined;
    const [next] = (await this.api.get('/entries', { after: at, limit: 1 })).items;
    if (!next || signal?.aborted || this.wanted !== at) return undefined;
    await this.moveTo(next.seq, [...partsTouchedBy(next), 'campaign', 'feed']);
    return next;
  }

  async showOlder(): Promise<void> {
    const { at, feed, revision } = this.state;
    const oldest = feed.entries.at(-1);
    const { entries, hasOlder } = await readFeed(this.api, { at }, oldest?.seq);
    const now = this.state;
    if (now.at === at && now.revision === revision && now.feed.entries.at(-1) === oldest)
      this.change({ feed: { entries: [...now.feed.entries, ...entries], hasOlder } });
  }

  private moveTo(to: number | undefined, changed: readonly Part[]): Promise<void> {
    this.wanted = to !== undefined && to < this.state.head ? to : undefined;
    return this.refresh(changed);
  }

  private change(changes: Partial<TableState>): void {
    this.state = { ...this.state, ...changes };
    this.onChange(this.state);
  }

  private async follow(): Promise<void> {
    const { signal } = this.leaving;
    const onConnection = (connected: boolean) => this.change({ connected });
    try {
      for await (const entry of newEntries(this.api, { after: this.state.head, signal, onConnection }))
        this.hear(entry);
    } catch (error) {
      if (!signal.aborted) this.onShutOut(error);
    }
  }

  private hear(entry: Entry): void {
    const { at, feed, revision } = this.state;
    const rewrites = hasEvent(entry, REWRITING);
    if (this.reading) this.arrivals.push(entry);
    this.change({
      head: entry.seq,
      revision: revision + Number(rewrites),
      feed: at === undefined ? withNewer(feed, [entry]) : feed,
    });
    const touched = partsTouchedBy(entry);
    // New play leaves the past as it was.
    const standsStill = this.wanted !== undefined && !rewrites;
    void this.refresh(standsStill ? touched.filter((part) => !TIMED_PARTS.includes(part)) : touched);
  }

  /** One read runs at a time, and the next takes in all that went stale meanwhile. */
  private refresh(parts: readonly Part[]): Promise<void> {
    for (const part of parts) this.stale.add(part);
    if (this.stale.size > 0) this.reading ??= this.readStale();
    return this.reading ?? Promise.resolve();
  }

  private async readStale(): Promise<void> {
    do {
      const parts = [...this.stale];
      const at = this.wanted;
      this.stale.clear();
      this.arrivals = [];
      try {
        const views = await this.read(parts, at);
        const feed = views.feed ?? this.state.feed;
        this.change({
          ...views,
          at,
          feed: at === undefined ? withNewer(feed, this.arrivals) : feed,
          trouble: undefined,
        });
        if (at !== undefined && parts.length >= TIMED_PARTS.length) await rest(DRAG_MS);
      } catch (trouble) {
        if (isProblem(trouble, 401)) this.onShutOut(trouble);
        for (const part of parts) this.stale.add(part);
        this.change({ trouble });
        await rest(RETRY_MS);
      }
    } while (this.stale.size > 0 && !this.leaving.signal.aborted);
    this.reading = undefined;
  }

  /** The list of commands says which games are played today, and it is read afresh whenever that may change. */
  private async read(parts: readonly Part[], at: number | undefined): Promise<Partial<Views>> {
    const first = parts.includes('commands') ? await readParts(this.api, ['commands'], at) : {};
    const games = [...this.state.campaign.rulesets, ...(first.commands ?? []).map(({ ruleset }) => ruleset)];
    const rest = parts.filter(
      (part) => part !== 'commands' && (!isGame(part) || games.includes(part) || this.state[part]),
    );
    return { ...first, ...(await readParts(this.api, rest, at)) };
  }
}

function withNewer(feed: Views['feed'], arrivals: readonly Entry[]): Views['feed'] {
  const newer = arrivals.filter(({ seq }) => seq > (feed.entries[0]?.seq ?? 0)).reverse();
  if (newer.length === 0) return feed;
  const all = [...newer, ...feed.entries];
  const entries = all.slice(0, Math.max(FEED_KEPT, feed.entries.length));
  return { entries, hasOlder: feed.hasOlder || entries.length < all.length };
}
