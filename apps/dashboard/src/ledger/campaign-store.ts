import type { CampaignClient, Entry, KeyedMember } from '@ledger/client';
import { sleep } from '../sleep.js';
import type { PageWitness } from '../witness/page-witness.js';
import type { Action } from './bearing.js';
import { CommandSender } from './command-sender.js';
import { before, endsImport, isInFeed, starIn, take, withStars } from './entries.js';
import { newEntries } from './new-entries.js';
import { rememberBid } from './own-bids.js';
import { sendOnce } from './send-once.js';
import { isHistoryChanged, isProblem, isRulesMissing } from './server.js';
import {
  changesThePast,
  HISTORICAL_VIEWS,
  isGame,
  readFeed,
  readFirstViews,
  readViews,
  type ViewName,
  type Views,
  VIEWS_OF_RULES,
  viewsChangedByEntry,
} from './views.js';

const RETRY_MS = 2000;

/** The pause between two reads of the past while the time slider is dragged, to stay under the usual rate limit. */
const DRAG_MS = 150;

/** The feed drops its oldest entries beyond this many. They can be fetched again. */
const MOST_FEED_ENTRIES = 300;

/** How many changes of `refreshedTo` are remembered with their times. */
const MOST_REFRESHES = 1000;

export interface TableState extends Views {
  /** The position of the campaign’s newest entry. */
  readonly head: number;
  /** The newest entry that the views have been refreshed for. It trails `head` while they are being fetched. */
  readonly refreshedTo: number;
  /** The past position that the views show; undefined for the present. */
  readonly at: number | undefined;
  readonly connected: boolean;
  /** Why the views could not be refreshed, if the last try failed. */
  readonly loadError: unknown;
  /** Goes up with each entry, such as an undo, that changes how the past reads, so that components fetch it again. */
  readonly revision: number;
}

/**
 * The page’s copy of one campaign, as one member sees it. It follows the stream of new entries and fetches again the
 * views that each one changes. It can also show the campaign as it was at a past position.
 */
export class CampaignStore {
  onChange: (state: TableState) => void = () => undefined;

  /** Every request names the newest entry that the page has taken in, so that no two histories are ever mixed. */
  readonly api: CampaignClient;
  readonly sender = new CommandSender(this);

  private readonly refreshes: { readonly time: number; readonly position: number }[];
  private readonly stale = new Set<ViewName>();
  private readonly closed = new AbortController();
  private requestedAt: number | undefined;
  private reading: Promise<void> | undefined;
  /** Entries that arrived while a read was under way. A feed fetched by that read may lack them. */
  private arrivals: Entry[] = [];
  private replacingKey: Promise<unknown> = Promise.resolve();

  private constructor(
    api: CampaignClient,
    private newest: Pick<Entry, 'seq' | 'hash'>,
    readonly witness: PageWitness,
    public state: TableState,
    private readonly onAccessLost: (error: unknown) => void,
  ) {
    this.api = api.withSeen(() => this.newest);
    this.refreshes = [{ time: performance.now(), position: state.refreshedTo }];
  }

  static async open(api: CampaignClient, witness: PageWitness, onAccessLost: (error: unknown) => void) {
    // The head is read before the views, so a stream that starts from it misses nothing that the views lack.
    const campaign = await api.get('/');
    const { head } = campaign;
    const views = await readFirstViews(api, campaign);
    const start = { head: head.seq, at: undefined, connected: true, loadError: undefined, revision: 0 };
    const state = { ...views, ...start, refreshedTo: head.seq };
    const store = new CampaignStore(api, head, witness, state, onAccessLost);
    witness.start(views.campaign.you.id, views.feed.entries);
    store.check(views.feed.entries);
    void store.follow();
    if (views.feed.hasOlder) void store.refresh(['feed']);
    return store;
  }

  close(): void {
    this.closed.abort();
  }

  /** Replaces the viewer's own key. That ends the key which this store uses, so the store closes. */
  replaceOwnKey(): Promise<KeyedMember> {
    const { api, state } = this;
    const { id } = state.campaign.you;
    const replaced = sendOnce(['replace key', api.id, id], (options) => api.replaceKey(id, options));
    this.replacingKey = replaced.then(
      () => this.close(),
      () => undefined,
    );
    return replaced;
  }

  /** The newest entry that the page took account of at a time given by `performance.now()`. */
  positionShownAt(time: number): number {
    return (this.refreshes.findLast((one) => one.time <= time) ?? this.refreshes[0])?.position ?? 0;
  }

  /** Moves every view to a position, or back to the present. */
  travel(to: number | undefined): Promise<void> {
    return this.moveTo(to, to === this.requestedAt ? [] : HISTORICAL_VIEWS);
  }

  /** Moves one entry towards the present, fetching only the views that it changes. */
  async stepForward(): Promise<void> {
    await this.reading;
    const { at } = this.state;
    if (at === undefined) return;
    const ahead = await take(3, this.api.items('/entries', { after: at, limit: 3, imported: false }));
    const next = ahead.find(isInFeed) ?? ahead.at(-1);
    if (this.requestedAt !== at) return;
    await this.moveTo(next?.seq, [
      ...(next ? viewsChangedByEntry(next, this.state) : []),
      'campaign',
      'feed',
    ]);
  }

  async showOlder(): Promise<void> {
    const { at, feed, revision } = this.state;
    const oldest = feed.entries.at(-1);
    const { entries, hasOlder } = await readFeed(this.api, { at }, oldest?.seq);
    const now = this.state;
    if (now.at === at && now.revision === revision && now.feed.entries.at(-1) === oldest)
      this.change({ feed: { entries: [...now.feed.entries, ...entries], hasOlder } });
  }

  /** Fetches an entry to show, and has it checked. */
  async entryAt(position: number): Promise<Entry> {
    const entry = await this.api.get(`/entries/${position}`);
    this.check([entry]);
    return entry;
  }

  sent(action: Action, entry: Entry): void {
    if (rememberBid(this.api.id, action, entry)) this.change({});
    void this.catchUpTo(entry);
  }

  /** Hands entries to the witness, which checks the history. Every entry that the page shows must pass through here. */
  check(entries: readonly Entry[]): void {
    // While a GM views as another member, the witness first fetches new entries with the GM's own key, whose view it
    // tracks.
    if (this.api.readingAs !== undefined) this.witness.catchUp();
    this.witness.see(entries);
  }

  /** A new fork makes no entry here, so nothing else would tell the page of it. */
  forked(): void {
    void this.refresh(['openForks']);
  }

  private moveTo(to: number | undefined, changed: readonly ViewName[]): Promise<void> {
    this.requestedAt = to !== undefined && to < this.state.head ? to : undefined;
    return this.refresh(changed);
  }

  private change(changes: Partial<TableState>): void {
    const { refreshedTo: position = 0 } = changes;
    if (
      position > this.state.refreshedTo &&
      this.refreshes.push({ time: performance.now(), position }) > MOST_REFRESHES
    )
      this.refreshes.shift();
    if (changes.feed) this.check(changes.feed.entries);
    // After a reconnection the history is checked again, since the server may have been restored meanwhile.
    if (changes.connected && !this.state.connected) this.witness.catchUp();
    this.state = { ...this.state, ...changes };
    this.onChange(this.state);
  }

  private async follow(): Promise<void> {
    const { signal } = this.closed;
    const onConnection = (connected: boolean) => {
      if (connected && !this.state.connected) void this.refresh(VIEWS_OF_RULES);
      this.change({ connected });
    };
    try {
      for await (const entry of newEntries(this.api, { after: this.state.head, signal, onConnection }))
        this.onEntry(entry);
    } catch (error) {
      await this.loseAccess(error);
    }
  }

  /** Shows the user's own entry without waiting for the stream, which a proxy may be holding. */
  private async catchUpTo(own: Entry): Promise<void> {
    const { head: after } = this.state;
    // If this fails, the stream or its polling still brings the entries, and deals with the cause.
    const missed = before(own) > after ? await this.api.all('/entries', { after }).catch(() => []) : [own];
    if (!this.closed.signal.aborted) for (const entry of missed) this.onEntry(entry);
  }

  /** The old key may be refused before the answer with the new one arrives, and the page must stay to show that. */
  private async loseAccess(error: unknown): Promise<void> {
    await this.replacingKey;
    if (!this.closed.signal.aborted) this.onAccessLost(error);
  }

  private onEntry(entry: Entry): void {
    const { at, feed, revision, head } = this.state;
    if (entry.seq <= head) return;
    const changesPast = changesThePast(entry);
    const changed = viewsChangedByEntry(entry, this.state);
    this.newest = entry;
    this.check([entry]);
    if (this.reading) this.arrivals.push(entry);
    this.change({
      head: entry.seq,
      ...(!this.reading && changed.length === 0 && { refreshedTo: entry.seq }),
      revision: revision + Number(changesPast || endsImport(entry) || starIn(entry) !== undefined),
      feed: at === undefined ? withNewer(feed, [entry]) : feed,
    });
    // While the past is shown, an ordinary new entry changes none of the historical views.
    const pastIsUnchanged = this.requestedAt !== undefined && !changesPast;
    void this.refresh(pastIsUnchanged ? changed.filter((name) => !HISTORICAL_VIEWS.includes(name)) : changed);
  }

  /** Marks views as stale and fetches them. One read runs at a time; the next covers all that went stale meanwhile. */
  private refresh(names: readonly ViewName[]): Promise<void> {
    for (const name of names) this.stale.add(name);
    if (this.stale.size > 0) this.reading ??= this.readStale();
    return this.reading ?? Promise.resolve();
  }

  private async readStale(): Promise<void> {
    do {
      const names = [...this.stale];
      const at = this.requestedAt;
      const { head } = this.state;
      this.stale.clear();
      this.arrivals = [];
      try {
        const views = await this.read(names, at);
        const feed = views.feed ?? this.state.feed;
        this.change({
          ...views,
          refreshedTo: this.stale.size === 0 ? this.state.head : head,
          at,
          feed: at === undefined ? withNewer(feed, this.arrivals) : feed,
          loadError: undefined,
        });
        if (at !== undefined && names.length >= HISTORICAL_VIEWS.length) await sleep(DRAG_MS);
      } catch (loadError) {
        if (isProblem(loadError, 401) || isHistoryChanged(loadError) || isRulesMissing(loadError))
          await this.loseAccess(loadError);
        for (const name of names) this.stale.add(name);
        this.change({ loadError });
        await sleep(RETRY_MS);
      }
    } while (this.stale.size > 0 && !this.closed.signal.aborted);
    this.reading = undefined;
  }

  /** Reads the list of commands first, if it is stale, because it tells which games’ views there are to read. */
  private async read(names: readonly ViewName[], at: number | undefined): Promise<Partial<Views>> {
    const first = names.includes('commands') ? await readViews(this.api, ['commands'], at) : {};
    const games = [...this.state.campaign.rulesets, ...(first.commands ?? []).map(({ ruleset }) => ruleset)];
    const rest = names.filter(
      (name) => name !== 'commands' && (!isGame(name) || games.includes(name) || this.state[name]),
    );
    return { ...first, ...(await readViews(this.api, rest, at)) };
  }
}

function withNewer(feed: Views['feed'], arrivals: readonly Entry[]): Views['feed'] {
  const newer = arrivals
    .filter((entry) => entry.seq > (feed.entries[0]?.seq ?? 0) && isInFeed(entry))
    .reverse();
  if (newer.length === 0 && !arrivals.some(starIn)) return feed;
  const all = withStars([...newer, ...feed.entries], arrivals);
  const entries = all.slice(0, Math.max(MOST_FEED_ENTRIES, feed.entries.length));
  return { entries, hasOlder: feed.hasOlder || entries.length < all.length };
}
