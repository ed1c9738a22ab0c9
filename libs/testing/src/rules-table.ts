import { sha256 } from '@ledger/dice';
import {
  ADMIN,
  admits,
  adoptRules,
  type Audience,
  type AwaitedCommand,
  campaign,
  type Collection,
  type Command,
  disclosed,
  freeze,
  given,
  type Intent,
  isEventOf,
  isOutside,
  isRecord,
  type Keyed,
  listed,
  lookup,
  type Offer,
  Offers,
  readInput,
  type RecordedEvent,
  Refusal,
  type Rulebook,
  type Seeds,
  type State,
  type ViewContext,
  type Viewer,
} from '@ledger/rulebook';
import { type Game, joinGames, type Versions } from './games.js';
import { asJson } from './json.js';
import { listRows } from './projection-rows.js';
import type { TableEntry } from './table-entry.js';

export const PLAYERS = ['ana', 'ben', 'cy'];
export const OBSERVER = 'eye';
export const MEMBERS = ['gm', ...PLAYERS, OBSERVER];

export interface TableOptions extends Versions {
  /** The campaign's settings, with a game's house rules under its name. */
  readonly settings?: object | undefined;
  /** The server's dice follow from this, so a test comes out the same every time. */
  readonly seed?: string | number | undefined;
}

/** The marks that keep a name's direction of writing from spilling into a sentence. */
const ISOLATES = /[\u2066-\u2069]/g;

/** The server would log a rule's error and answer `rule-failed`. A test wants the error. */
function rethrow(error: unknown): never {
  throw error;
}

/**
 * A campaign in memory, for testing rules with no ledger or store. Its members are `gm`, the players `ana`, `ben` and
 * `cy`, and the observer `eye`. Every event and view is checked against its shape, and the state is frozen and goes
 * through JSON after each command, as it would through a checkpoint.
 */
export class RulesTable {
  rulebook: Rulebook;
  state: State = {};
  seed: TableOptions['seed'];
  /** Every command that was accepted so far. */
  entries: readonly TableEntry[] = [];
  /** Every event so far, each with the state just before it. */
  readonly history: { readonly event: RecordedEvent; readonly before: State }[] = [];

  constructor(
    readonly games: readonly Game[],
    { settings, seed, ...versions }: TableOptions = {},
  ) {
    this.rulebook = joinGames(games, versions, rethrow);
    this.seed = seed;
    const rulesets = this.rulebook.games.map(({ name }) => name);
    const created = { id: 'test', name: 'Test', rulesets, settings, ...given({ versions: this.toAdopt() }) };
    this.send(ADMIN.id, 'campaign.create', created);
    for (const name of PLAYERS) this.send('gm', 'member.add', { name, role: 'player' });
    this.send('gm', 'member.add', { name: OBSERVER, role: 'observer' });
  }

  /** Plays on under the newest rules, in a campaign that began under those given as `versions` or `rules`. */
  upgrade(): void {
    this.rulebook = joinGames(this.games, {}, rethrow);
    const versions = this.toAdopt();
    if (versions) this.send(ADMIN.id, adoptRules.name, { versions });
  }

  /** The table as it is now, to look at after this one has played on. */
  copy(): RulesTable {
    const blank = Object.create(RulesTable.prototype) as RulesTable;
    return Object.assign(blank, this, { history: [...this.history] });
  }

  /** A copy of the table as it was just before one of its entries. */
  before(entry: TableEntry): RulesTable {
    return Object.assign(this.copy(), {
      rulebook: entry.rulebook,
      state: entry.before,
      entries: this.entries.slice(0, this.entries.indexOf(entry)),
      history: this.history.slice(0, entry.seq - entry.events.length),
    });
  }

  /** The table as it was just after one of its entries. */
  after(entry: TableEntry): RulesTable {
    const next = this.entries[this.entries.indexOf(entry) + 1];
    return next ? this.before(next) : this;
  }

  /** Sends a command as a member, and gives all its events. Throws the refusal, if there is one. */
  send(by: string, name: string, body: object = {}): readonly RecordedEvent[] {
    const { rulebook, state: before } = this;
    const command = this.commandNamed(name);
    const typed = freeze(asJson(body));
    const situation = { state: before, sender: this.viewer(by), seq: this.history.length + 1 };
    const seeds = this.seedsAt(situation.seq);
    let events;
    try {
      const input = freeze(rulebook.withIds(command, readInput(command.input, typed), situation));
      events = freeze(asJson(rulebook.decide(command, input, { ...situation, seeds }).events));
    } catch (error) {
      if (error instanceof Refusal) this.checkDeclared(error, name);
      throw error;
    }
    for (const event of events) this.keep(event);
    const { patches } = rulebook;
    const after = (this.state = freeze(patches.apply({}, asJson(patches.between({}, this.state)))));
    const seq = this.history.length;
    const entry = { seq, by, command: name, input: typed, events, seeds, rulebook, before, after };
    this.entries = [...this.entries, entry];
    return events;
  }

  /** Sends a command that must be refused. */
  refusal(by: string, name: string, body: object = {}): { kind: string; code: string; detail: string } {
    try {
      this.send(by, name, body);
    } catch (error) {
      if (error instanceof Refusal) return { kind: error.kind, code: error.code, detail: error.message };
      throw error;
    }
    throw new Error(`${name} was accepted.`);
  }

  /** What the rules would say to a command from a member. Undo and its kin need a ledger. */
  async offer(by: string, command: string, input: object = {}, asking: Partial<Intent> = {}): Promise<Offer> {
    for await (const offer of this.offersTo(by).answer([
      { command, input: { ...asJson(input) }, ...asking },
    ])) {
      if (offer?.refusal) this.checkDeclared(offer.refusal, command);
      if (offer) return offer;
    }
    throw new Error(`No offer was made for ${command}.`);
  }

  /** What a member would read in a list of the choices that a field declares. */
  async choices(by: string, command: string, field: string, input: object = {}): Promise<unknown[]> {
    const { choices, refusal } = await this.offer(by, command, input, { choices: [field], declared: true });
    const candidates = choices?.[0]?.candidates;
    if (!candidates) throw refusal ?? new Error(`The field ${field} of ${command} has no choices.`);
    return candidates.map(({ value, label }) => label?.replace(ISOLATES, '') ?? value);
  }

  /** The commands that play is waiting for from a member. */
  awaited(by: string): (AwaitedCommand & { readonly ruleset: string | null })[] {
    return this.offersTo(by).listAwaited();
  }

  /** A view, a collection's items or a projection's rows, as a member sees them: `view('ana', 'trump/cards')`. */
  view(by: string, path: string, query: object = {}): unknown {
    const { views, projections } = this.rulebook;
    const projection = projections.get(path);
    if (projection)
      return listRows(projection, this, ({ audience, seq }) => this.sees(by, audience, seq), { ...query });
    const view = views.get(path);
    if (!view) {
      const paths = listed([...views.keys(), ...projections.keys()]);
      throw new Error(`There is no view at ${path}. There are ${paths}.`);
    }
    const context = this.viewContext(by);
    if (view.defines === 'collection') return this.itemsOf(view, context);
    return view.shape.parse(asJson(view.show(context, view.query ? readInput(view.query, query) : {})));
  }

  /** One item of a collection, or `undefined` if this member may not know of it. */
  item(by: string, path: string, id: string): Keyed<unknown> | undefined {
    const ids: unknown[] = [id, this.idOf(id, by)];
    return [this.view(by, path)]
      .flat()
      .filter(isRecord)
      .find((item) => ids.includes(item.id ?? item.character));
  }

  /** The id of the character that a member knows by an alias, such as `goblin-1` for an NPC that was made hidden. */
  idOf(alias: string, by = 'gm'): string {
    return this.rulebook.aliasesFor(this.state, this.viewer(by))(alias);
  }

  /** Every event as a member sees it, with its sentence; a sealed one is just `'sealed'`. */
  feed(by: string): ((RecordedEvent & { readonly text: string }) | 'sealed')[] {
    const { rulebook, state } = this;
    const names = rulebook.namesIn(state, rulebook.castOf(state, this.viewer(by)));
    return this.history.map(({ event }) =>
      this.sees(by, event.audience, event.seq) ? { ...event, text: names.sentence(event, names) } : 'sealed',
    );
  }

  /** The feed's sentences alone. */
  sentences(by: string): string[] {
    return this.feed(by).map((event) => (event === 'sealed' ? event : event.text.replace(ISOLATES, '')));
  }

  /**
   * The feed, what is awaited, and every projection and view that needs no query. Two campaigns that differ only in a
   * secret give an outsider the same.
   */
  everything(by: string): Keyed<unknown> {
    const { views, projections } = this.rulebook;
    const paths = [...views].filter(([, view]) => !view.query).map(([path]) => path);
    return {
      feed: this.feed(by),
      awaited: this.awaited(by),
      ...Object.fromEntries(
        [...paths, ...projections.keys()].map((path) => [path, this.viewOrRefusal(by, path)]),
      ),
    };
  }

  /** As `view`, but a refusal is given as its code and its words. */
  viewOrRefusal(by: string, path: string, query: object = {}): unknown {
    try {
      return this.view(by, path, query);
    } catch (error) {
      if (error instanceof Refusal && error.kind !== 'malformed') return `${error.code}: ${error.message}`;
      throw error;
    }
  }

  /** Whether a member is in an audience. Given the `seq` of an event, disclosures of it count too. */
  sees(by: string, audience: Audience, seq?: number): boolean {
    const admitted = (to: Audience) => admits(to, this.viewer(by), this.rulebook.castOf(this.state));
    return (
      admitted(audience) || (seq !== undefined && this.disclosuresOf(seq).some(({ to }) => admitted(to)))
    );
  }

  viewer(id: string): Viewer {
    if (id === ADMIN.id) return ADMIN;
    const { members } = campaign.of(this.state);
    const member = lookup(members, id);
    if (!member) throw new Error(`There is no member ${id}. There are ${listed(Object.keys(members))}.`);
    return { id, role: member.role };
  }

  private commandNamed(name: string): Command {
    const command = this.rulebook.commands.get(name);
    if (!command) throw new Error(`There is no command ${name}. Is it among its game's definitions?`);
    if (!('decide' in command))
      throw new Error(`No rule decides ${name}: it needs a ledger, as in checkUndo.`);
    return command;
  }

  private seedsAt(seq: number): Seeds {
    const seed = (kind: string) => sha256(`${String(this.seed)} ${kind} ${seq}`);
    return { open: seed('open'), hidden: seed('hidden') };
  }

  private toAdopt(): Keyed<number> | undefined {
    const { outside, games } = this.rulebook;
    return outside.toAdopt(
      games.map(({ name }) => name),
      this.state,
    );
  }

  private keep(event: RecordedEvent): void {
    const { rulebook, state: before } = this;
    const [type, { data }] = [rulebook.events.get(event.type), rulebook.upcast(event)];
    type?.shape.parse(data);
    this.history.push({ event, before });
    this.state = freeze(rulebook.evolve(before, event));
    if (!rulebook.games.some(isOutside)) return;
    // The server would hide a fault in these, and tell only its log.
    type?.text(data, rulebook.namesIn(this.state));
    type?.tally?.(data);
  }

  private checkDeclared(refusal: Refusal, command: string): void {
    if (this.rulebook.refusalCodes.includes(refusal.code)) return;
    throw new Error(
      `${command} refuses with the code "${refusal.code}", which is not declared. Add it to its module's REFUSALS.`,
      { cause: refusal },
    );
  }

  private disclosuresOf(seq: number): { readonly to: Audience; readonly knownTo: Audience }[] {
    return this.history
      .slice(seq)
      .flatMap(({ event }) =>
        isEventOf(disclosed, event) && event.data.events.includes(seq)
          ? { to: event.data.to, knownTo: event.audience }
          : [],
      );
  }

  private viewContext(by: string): ViewContext {
    return this.rulebook.viewContext(
      this.state,
      this.viewer(by),
      (audience, seq) => this.sees(by, audience, seq),
      (seq) => this.disclosuresOf(seq).flatMap(({ to, knownTo }) => (this.sees(by, knownTo) ? to : [])),
    );
  }

  private offersTo(by: string): Offers {
    const context = this.viewContext(by);
    const next = { sender: context.viewer, seq: this.history.length + 1 };
    return new Offers(this.rulebook, context, next, ({ name }) =>
      Promise.reject(new Error(`No rule decides ${name}.`)),
    );
  }

  private itemsOf(collection: Collection, context: ViewContext): unknown[] {
    const { endings = [], shape } = collection;
    const finished = this.history
      .toReversed()
      .flatMap(({ event, before }) =>
        endings.flatMap((ending) => (ending.type === event.type ? (ending.finish(event, before) ?? []) : [])),
      );
    const things = [...collection.current(this.state), ...finished];
    const shown = asJson(things.flatMap((thing) => collection.show(thing, context) ?? []));
    if (collection !== this.rulebook.views.get('characters')) return shown.map((item) => shape.parse(item));
    for (const sheet of this.rulebook.sheets)
      for (const one of shown.filter(isRecord)) sheet.shape.optional().parse(one[sheet.game?.name ?? '']);
    return shown;
  }
}
