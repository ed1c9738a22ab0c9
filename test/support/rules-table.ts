import { createHash } from 'node:crypto';
import {
  ADMIN,
  admits,
  campaign,
  disclosed,
  IdMap,
  type Intent,
  isEventOf,
  Offers,
  readInput,
  type RecordedEvent,
  Refusal,
  Rulebook,
  type RuleSet,
} from '@ledger/rulebook';
import { tableRules } from '@ledger/table';
import { PLAYERS } from './moves/moves.js';

const stored = (value) => JSON.parse(JSON.stringify(value));

function freeze(value) {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.freeze(value);
    (value instanceof IdMap ? value.values() : Object.values(value)).forEach(freeze);
  }
  return value;
}

/**
 * A campaign in memory, for testing rules with no ledger or store. Its members are `gm`, the players `ana`, `ben` and
 * `cy`, and the observer `eye`. Every event and view is checked against its shape, and the state is frozen and goes
 * through JSON after each command, as it would through a checkpoint.
 */
export class RulesTable {
  rulebook: Rulebook;
  state = {};
  /** Every event so far, each with the state just before it. */
  readonly history: { event: RecordedEvent; before: object }[] = [];

  constructor(
    games: RuleSet[],
    private readonly options: { settings?: object; seed?: string | number; rules?: number } = {},
  ) {
    this.rulebook = new Rulebook(tableRules, games, options.rules);
    this.send('admin', 'campaign.create', { id: 'test', name: 'Test', settings: options.settings });
    for (const id of PLAYERS) this.send('gm', 'member.add', { name: id, role: 'player' });
    this.send('gm', 'member.add', { name: 'eye', role: 'observer' });
  }

  /** Plays on under the newest rules, in a campaign that began under the version given as `rules`. */
  upgrade() {
    this.rulebook = new Rulebook(tableRules, this.rulebook.games);
  }

  /** The table as it is now, to look at after this one has played on. */
  copy(): RulesTable {
    return Object.assign(Object.create(RulesTable.prototype), this, { history: [...this.history] });
  }

  /** Sends a command as a member, and gives all its events. Throws the refusal, if there is one. */
  send(by: string, name: string, body: object = {}) {
    const command = this.rulebook.commands.get(name);
    if (!command || !('decide' in command)) throw new Error(`No rule decides ${name}.`);
    const seq = this.history.length + 1;
    const seed = (kind) => createHash('sha256').update(`${this.options.seed} ${kind} ${seq}`).digest('hex');
    const situation = { state: this.state, sender: this.viewer(by), seq };
    const input = this.rulebook.withIds(command, readInput(command.input, stored(body)), situation);
    const { events } = this.rulebook.decide(command, freeze(input), {
      ...situation,
      seeds: { open: seed('open'), hidden: seed('hidden') },
    });
    const kept = freeze(stored(events));
    for (const event of kept) {
      this.rulebook.events.get(event.type)?.shape.parse(this.rulebook.upcast(event).data);
      this.history.push({ event, before: this.state });
      this.state = freeze(this.rulebook.evolve(this.state, event));
    }
    const { patches } = this.rulebook;
    this.state = freeze(patches.apply({}, stored(patches.between({}, this.state))));
    return kept;
  }

  /** Sends a command that must be refused. */
  refusal(by: string, name: string, body: object = {}) {
    try {
      this.send(by, name, body);
    } catch (error) {
      if (error instanceof Refusal) return { kind: error.kind, code: error.code, detail: error.message };
      throw error;
    }
    throw new Error(`${name} was accepted.`);
  }

  /** What the rules would say to a command from a member. Undo and its kin need a ledger. */
  async offer(by: string, command: string, input: object = {}, asking: Partial<Intent> = {}) {
    for await (const offer of this.offersTo(by).answer([{ command, input: stored(input), ...asking }]))
      if (offer) return offer;
  }

  /** What a member would read in a list of the choices that a field declares. */
  async choices(by: string, command: string, field: string, input: object = {}) {
    const { choices } = await this.offer(by, command, input, { choices: [field], declared: true });
    return choices[0].candidates.map(({ value, label }) => label?.replace(/[\u2066-\u2069]/g, '') ?? value);
  }

  /** The commands that play is waiting for from a member. */
  awaited(by: string) {
    return this.offersTo(by).listAwaited();
  }

  private offersTo(by: string) {
    const context = this.rulebook.viewContext(this.state, this.viewer(by), (audience, seq) =>
      this.sees(by, audience, seq),
    );
    const next = { sender: context.viewer, seq: this.history.length + 1 };
    return new Offers(this.rulebook, context, next, ({ name }) =>
      Promise.reject(new Error(`No rule decides ${name}.`)),
    );
  }

  /** A view, or a collection's items, as a member sees it: `view('ana', 'trump/cards')`. */
  view(by: string, path: string, query: object = {}) {
    const view = this.rulebook.views.get(path);
    if (!view) throw new Error(`There is no view at ${path}.`);
    const context = this.rulebook.viewContext(
      this.state,
      this.viewer(by),
      (audience, seq) => this.sees(by, audience, seq),
      (seq) => (this.sees('eye', {}, seq) ? ['everyone'] : []),
    );
    if (view.defines === 'view') {
      return view.shape.parse(stored(view.show(context, view.query ? readInput(view.query, query) : {})));
    }
    const finished = this.history
      .toReversed()
      .flatMap(({ event, before }) =>
        (view.endings ?? []).flatMap((end) => (end.type === event.type && end.finish(event, before)) || []),
      );
    const shown = stored(
      [...view.current(this.state), ...finished].flatMap((item) => view.show(item, context) ?? []),
    );
    if (path !== 'characters') return shown.map((item) => view.shape.parse(item));
    for (const { game, shape } of this.rulebook.sheets)
      shown.forEach((one) => shape.optional().parse(one[game?.name]));
    return shown;
  }

  /** One item of a collection, or `undefined` if this member may not know of it. */
  item(by: string, path: string, id: string) {
    return this.view(by, path).find((item) => [id, this.idOf(id, by)].includes(item.id ?? item.character));
  }

  /** The id of the character that a member knows by an alias, such as `goblin-1` for an NPC that was made hidden. */
  idOf(alias: string, by = 'gm') {
    return this.rulebook.aliasesFor(this.state, this.viewer(by))(alias);
  }

  /** Every event as a member sees it, with its sentence; a sealed one is just `'sealed'`. */
  feed(by: string) {
    const names = this.rulebook.namesIn(this.state, this.rulebook.castOf(this.state, this.viewer(by)));
    return this.history.map(({ event }) =>
      this.sees(by, event.audience, event.seq)
        ? { ...event, text: this.rulebook.events.get(event.type)?.text(event.data, names) }
        : 'sealed',
    );
  }

  /** The feed and every view that needs no query. Two campaigns that differ only in a secret give an outsider the same. */
  everything(by: string) {
    const paths = [...this.rulebook.views].filter(([, view]) => !('query' in view)).map(([path]) => path);
    return {
      feed: this.feed(by),
      awaited: this.awaited(by),
      ...Object.fromEntries(paths.map((path) => [path, this.view(by, path)])),
    };
  }

  private viewer(id: string) {
    return id === 'admin' ? ADMIN : { id, role: campaign.of(this.state).members[id].role };
  }

  sees(by: string, audience, seq?: number) {
    const admitted = (to) => admits(to, this.viewer(by), this.rulebook.castOf(this.state));
    const widens = ({ event }) =>
      isEventOf(disclosed, event) && event.data.events.includes(seq) && admitted(event.data.to);
    return admitted(audience) || (seq !== undefined && this.history.slice(seq).some(widens));
  }
}
