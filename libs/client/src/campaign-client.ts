import {
  type Call,
  type CallOptions,
  collect,
  type Connection,
  type CreateOptions,
  type GetSeen,
  idempotentPost,
  type SendOptions,
} from './connection.js';
import { ForksClient } from './forks-client.js';
import { newIdempotencyKey } from './idempotency-key.js';
import { KeysClient } from './keys-client.js';
import { type LiveOptions, liveView } from './live.js';
import { importCall, type LogImportOptions, type PartyImportOptions, type Upload } from './imports.js';
import type { operations } from './openapi.generated.js';
import type { OutsideClient, OutsideTypes } from './outside-client.js';
import { listRuleSets, type RuleSetsOptions } from './rule-sets.js';
import { asJson, asJsonWith, asNothing, asText, ofType, type ReadResponse, readSeq } from './responses.js';
import type {
  CommandInput,
  CommandName,
  CsvPath,
  DescribedRuleSet,
  Entry,
  FoundedCampaign,
  Intent,
  Item,
  KeyedMember,
  ListPath,
  NewFork,
  NewMember,
  Offer,
  QueryOf,
  Schemas,
  Snapshot,
  View,
  ViewPath,
  ViewQuery,
} from './shapes.js';
import { liveSource, replaySource } from './sources.js';
import { entriesFrom, type ReplayOptions, type StreamOptions } from './stream.js';
import { WebhooksClient } from './webhooks-client.js';

/** The first argument may be left out unless it has a required field. */
type Arguments<Fields, Options> = object extends Fields
  ? [fields?: Fields, options?: Options]
  : [fields: Fields, options?: Options];

type ViewArguments<Path extends ViewPath> = Arguments<ViewQuery<Path>, CallOptions>;

/** One campaign, as one key sees it. */
export class CampaignClient {
  readonly forks: ForksClient = new ForksClient(this.call.bind(this));
  readonly keys: KeysClient = new KeysClient(this.call.bind(this));
  readonly webhooks: WebhooksClient = new WebhooksClient(this.call.bind(this));

  constructor(
    private readonly connection: Connection,
    readonly id: string,
    /** The member that a GM is reading as. */
    readonly readingAs?: string,
    private readonly getSeen: GetSeen = () => undefined,
  ) {}

  /** For a GM: the same campaign as a member sees it, less whatever is sealed from the GM. It can only read. */
  as(member: string): CampaignClient {
    return new CampaignClient(this.connection, this.id, member, this.getSeen);
  }

  /**
   * The same campaign, for a caller that keeps a copy of it. Every request, and every reconnection of a stream, is
   * refused with `history-changed` if the ledger no longer has the entry that `getSeen` gives.
   */
  withSeen(getSeen: GetSeen): CampaignClient {
    return new CampaignClient(this.connection, this.id, this.readingAs, getSeen);
  }

  /** The same campaign, typed for the rule sets that its server loads with `--rules`. */
  outside<Types extends OutsideTypes = OutsideTypes>(): OutsideClient<Types>;
  outside(): unknown {
    return this;
  }

  /** The games and read models on its server, whether it plays them or not. */
  ruleSets(options?: RuleSetsOptions): Promise<DescribedRuleSet[]> {
    return listRuleSets(this.connection, options);
  }

  /** Sends a command, and gives its entry. However often it has to be retried, it is applied at most once. */
  send<Name extends CommandName>(
    name: Name,
    ...rest: Arguments<CommandInput<Name>, SendOptions>
  ): Promise<Entry>;
  send(name: string, input?: unknown, options?: SendOptions): Promise<Entry> {
    return this.sendUnchecked(name, input, options);
  }

  /** `send` for a command that is chosen at run time, such as one from `/commands`. Only the server checks it. */
  sendUnchecked(name: string, input: unknown = {}, options: SendOptions = {}): Promise<Entry> {
    // Entropy is sent in a header, so that a repeat under the caller's own idempotency key has the same body.
    const { expect, entropy = newIdempotencyKey() } = options;
    return this.call(
      `/commands/${name}`,
      { ...idempotentPost(options, input), query: { expect }, entropy },
      asJsonWith('hash'),
    );
  }

  /** What the rules would say to each of up to 100 commands now, and at what price. Nothing is written. */
  async offers(
    intents: readonly Intent[],
    { signal, at }: CallOptions & { readonly at?: number } = {},
  ): Promise<Offer[]> {
    const call = { method: 'POST', onlyReads: true, json: { intents }, query: { at }, signal } as const;
    return (await this.call<{ offers: Offer[] }>('/offers', call)).offers;
  }

  /** A view, an item such as `/characters/corwin`, or one page of a list. The campaign itself is at `/`. */
  get<Path extends ViewPath>(path: Path, ...rest: ViewArguments<Path>): Promise<View<Path>>;
  async get(path: string, query?: object, options?: CallOptions): Promise<unknown> {
    return (await this.read(path, query, options)).view;
  }

  /** `get`, with the position that the view shows. */
  snapshot<Path extends ViewPath>(path: Path, ...rest: ViewArguments<Path>): Promise<Snapshot<View<Path>>>;
  snapshot(path: string, query?: object, options?: CallOptions): Promise<Snapshot<unknown>> {
    return this.read(path, query, options);
  }

  /** What `get` gives, at once and again whenever it changes for this key. A slow reader gets only the newest. */
  live<Path extends ViewPath>(
    path: Path,
    ...rest: Arguments<ViewQuery<Path>, LiveOptions>
  ): AsyncGenerator<View<Path>, void>;
  live(path: string, query?: object, options: LiveOptions = {}): AsyncGenerator<unknown, void> {
    const read = async (call: CallOptions) => (await this.read(path, query, call)).view;
    return liveView({ read, stream: (call) => this.stream(call) }, options);
  }

  /** Every item of a list, fetched a page at a time and all as of one moment. `limit` is the size of a page. */
  items<Path extends ListPath>(path: Path, ...rest: ViewArguments<Path>): AsyncGenerator<Item<Path>, void>;
  items(path: string, query?: object, { signal }: CallOptions = {}): AsyncGenerator<unknown, void> {
    return this.connection.items({ ...this.target(path, query), signal });
  }

  /** `items`, as an array. */
  all<Path extends ListPath>(path: Path, ...rest: ViewArguments<Path>): Promise<Item<Path>[]>;
  all(path: string, query?: object, { signal }: CallOptions = {}): Promise<unknown[]> {
    return collect(this.connection.items({ ...this.target(path, query), signal }));
  }

  /** Each new entry, once and in order. It reconnects or polls by itself, and throws a 401 once the key is revoked. */
  stream(options: StreamOptions = {}): AsyncGenerator<Entry, void> {
    return entriesFrom(this.connection, liveSource(this.connection, this.target.bind(this)), options);
  }

  /** A session's entries at the pace they were played. To pause, stop and start again `after` the last one. */
  replay(session: number, options: ReplayOptions = {}): AsyncGenerator<Entry, void> {
    const source = replaySource(this.connection, this.target.bind(this), session, options);
    return entriesFrom(this.connection, source, options);
  }

  addMember(member: NewMember, options?: CreateOptions): Promise<KeyedMember> {
    return this.call('/members', idempotentPost(options, member), asJsonWith('key'));
  }

  async revokeMember(id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call(`/members/${id}`, { method: 'DELETE', signal }, asNothing);
  }

  replaceKey(member: string, options?: CreateOptions): Promise<KeyedMember> {
    return this.call(`/members/${member}/key`, idempotentPost(options), asJsonWith('key'));
  }

  fork(fork: NewFork = {}, options?: CreateOptions): Promise<FoundedCampaign> {
    return this.call('/forks', { ...idempotentPost(options, fork), noTimeout: true }, asJsonWith('key'));
  }

  /** Brings in the characters of a spreadsheet, of Foundry's actors, or of several such files. Names that are there already are left out. */
  importCharacters(
    file: Upload | readonly File[],
    { kinds, ...options }: PartyImportOptions = {},
  ): Promise<Schemas['PartyImport']> {
    const query = { ...options, kinds: kinds && JSON.stringify(kinds) };
    return this.call('/imports/characters', importCall(file, query));
  }

  /** Brings in the rolls of a Roll20 archive, or of Foundry's messages. Sending it again adds only what is missing. */
  importLog(file: Upload, { speakers, ...options }: LogImportOptions = {}): Promise<Schemas['LogImport']> {
    const query = { ...options, speakers: speakers && JSON.stringify(speakers) };
    return this.call('/imports/log', importCall(file, query));
  }

  /** A session's story, in Markdown. */
  recap(
    session: number,
    query?: QueryOf<operations['getRecap']>,
    { signal }: CallOptions = {},
  ): Promise<string> {
    return this.call(`/sessions/${session}/recap`, { query, signal }, asText('text/markdown'));
  }

  /** The server's signed word for the hash at the head, or at an earlier position. */
  receipt(query?: QueryOf<operations['getReceipt']>, { signal }: CallOptions = {}): Promise<string> {
    return this.call('/receipt', { query, signal }, asText('text/plain'));
  }

  /** The ledger as JSON Lines. It may be large, so it comes unread: take its `body`, `blob()` or `text()`. */
  export(query?: QueryOf<operations['exportCampaign']>, options?: CallOptions): Promise<Response> {
    return this.download('/export', 'application/x-ndjson', query, options);
  }

  /** A whole list, or a view, as CSV. It comes unread, as with `export`. */
  csvOf<Path extends CsvPath>(path: Path, query?: ViewQuery<Path>, options?: CallOptions): Promise<Response> {
    return this.download(path, 'text/csv', { ...query, format: 'csv' }, options);
  }

  /** Short for `csvOf('/events')`. */
  csv(query?: ViewQuery<'/events'>, options?: CallOptions): Promise<Response> {
    return this.csvOf('/events', query, options);
  }

  /** Short for `csvOf('/series')`. */
  seriesCsv(query?: ViewQuery<'/series'>, options?: CallOptions): Promise<Response> {
    return this.csvOf('/series', query, options);
  }

  /** All that you may see as a SQLite file, unread as with `export`. A long campaign's takes a while to make. */
  tables(query?: QueryOf<operations['getTables']>, { signal }: CallOptions = {}): Promise<Response> {
    return this.call('/tables.sqlite', { query, signal, noTimeout: true }, ofType('application/vnd.sqlite3'));
  }

  private download(path: string, type: string, query: object | undefined, { signal }: CallOptions = {}) {
    return this.call(path, { query, signal }, ofType(type));
  }

  private read(path: string, query: object | undefined, { signal }: CallOptions = {}) {
    return this.call(path, { query, signal, noTimeout: path === '/verification' }, async (response) => ({
      view: await asJson<unknown>(response),
      seq: readSeq(response),
    }));
  }

  private call<T>(path: string, call: Omit<Call, 'path'>, read?: ReadResponse<T>) {
    return this.connection.call({ ...call, ...this.target(path, call.query) }, read);
  }

  /** A request's path and query. A write carries `as` too, so that the server refuses it. */
  private target(path: string, query?: object) {
    const steps = [this.id, ...(path === '/' ? [] : path.replace(/^\//, '').split('/'))];
    // A URL parser would resolve these away, and the call would go to another route.
    if (steps.some((step) => /^\.{0,2}$/.test(step))) throw new TypeError(`"${path}" lacks an id or a name.`);
    const encoded = steps.map(encodeURIComponent).join('/');
    return {
      path: `/v1/campaigns/${encoded}`,
      query: { as: this.readingAs, ...query },
      getSeen: this.getSeen,
    };
  }
}
