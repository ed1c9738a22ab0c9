import { ADMIN, type Audience, type Cast, EVERYONE, GM_ONLY, sightOf, type Viewer } from './audience.js';
import * as archiving from './campaign/archiving.js';
import * as campaignEvents from './campaign/events.js';
import * as extraKeyCommands from './campaign/extra-key-commands.js';
import * as extraKeys from './campaign/extra-keys.js';
import * as firstKeys from './campaign/first-keys.js';
import * as gameVersions from './campaign/game-versions.js';
import { campaignCommands, forkCampaign, importCampaign } from './campaign/lifecycle.js';
import * as members from './campaign/members.js';
import * as openForks from './campaign/open-forks.js';
import * as origin from './campaign/origin.js';
import {
  hitPointRulesOf,
  levelTableOf,
  type Settings,
  settingsInputFor,
  tableDiceOf,
} from './campaign/settings.js';
import * as seedSpending from './campaign/spend-seeds.js';
import { campaign } from './campaign/state.js';
import { titlesFor } from './campaign/titles.js';
import * as unsealing from './campaign/unsealing.js';
import type { Account } from './definitions/account.js';
import type { Aliases } from './definitions/aliases.js';
import * as webhooks from './campaign/webhooks.js';
import type { Awaited } from './definitions/choices.js';
import { checkNotRemoved, type Command, type CommandDescription } from './definitions/command.js';
import type { EventType, RecordedEvent, Listener, Names, State } from './definitions/event.js';
import type { Policy } from './definitions/policy.js';
import type { ProjectionDefinition } from './definitions/projection.js';
import { rememberUndone, type Revelation } from './definitions/revelation.js';
import { FIRST_RULES, type RuleChange, type Rules } from './definitions/rule-change.js';
import {
  type BaseRuleSet,
  type Definition,
  definitionsIn,
  pathOf,
  type RightsChange,
  type RuleSet,
  type WithGame,
} from './definitions/rule-set.js';
import { checkNoUnusedFields } from './definitions/unused-fields.js';
import type { Collection, ViewContext, Sheet, View } from './definitions/view.js';
import { type ResolveAlias, resolveFields, resolvePurposes } from './input/aliases.js';
import type { InputClass, InputContext } from './input/field.js';
import { checkNoGmFields } from './input/gm-fields.js';
import * as inputChanges from './input/rule-changes.js';
import { checkUnderRules, readInput } from './input/read-input.js';
import { isRecord, type Keyed, lookup } from './keyed.js';
import { characterFinder } from './mentions.js';
import { dryRun, type Situation } from './offers/dry-run.js';
import { keptInPlay } from './outside/accounts.js';
import { checkNames } from './outside/check-names.js';
import { checkWordsCanBeErased } from './outside/check-words.js';
import { freeze } from './outside/freeze.js';
import { gameOf, OutsideGames } from './outside/outside-games.js';
import { isOutside, isReadModel } from './outside/outside-rule-set.js';
import { RuleFailed } from './outside/rule-failed.js';
import { diceDialectOf } from './deciding/formulas.js';
import { Decision, type DecisionInputs } from './deciding/decision.js';
import { applyPolicies } from './deciding/policies.js';
import * as decisionEvents from './deciding/events.js';
import { asToldTo, forbid, Refusal, refuse } from './refusal.js';
import { RULEBOOK_REFUSALS } from './refusal-codes.js';
import * as corrections from './corrections.js';
import * as historyCommands from './history-commands.js';
import * as redaction from './redaction.js';
import * as ruleChanges from './rule-changes.js';
import * as stars from './stars.js';
import { StatePatches } from './state/patches.js';
import { upcastFields } from './upcasting.js';

export interface Outcome {
  readonly events: readonly RecordedEvent[];
  readonly state: State;
}

/** The commands that an archived campaign still takes. They settle who can read it, copy it or bring it back. */
const OPEN_WHILE_ARCHIVED = new Set(
  definitionsIn(
    archiving,
    { forkCampaign, importCampaign },
    seedSpending,
    gameVersions,
    members,
    extraKeyCommands,
    webhooks,
    unsealing,
    openForks,
  ).flatMap((definition) => (definition.defines === 'command' ? definition.name : [])),
);

/** Every rule set on a server, joined into one decide, one evolve and one list of views. */
export class Rulebook {
  /** The rules that new entries are decided under. */
  readonly rules: Rules;
  /** The rule sets that a campaign can choose to play. The others only read. */
  readonly games: readonly RuleSet[];
  /** What a new campaign plays unless it says. An outside game must be asked for, since a campaign then needs it. */
  readonly defaultGames: readonly string[];
  readonly outside: OutsideGames;
  /** Every change to a released rule that comes with the server, oldest first. */
  readonly changes: readonly WithGame<RuleChange>[];
  readonly commands: ReadonlyMap<string, WithGame<Command | CommandDescription>>;
  readonly events: ReadonlyMap<string, EventType>;
  /** By path under a campaign, such as `characters` or `trump/cards`. */
  readonly views: ReadonlyMap<string, WithGame<View | Collection>>;
  /** By path under a campaign, as views are. */
  readonly projections: ReadonlyMap<string, WithGame<ProjectionDefinition>>;
  readonly sheets: readonly WithGame<Sheet>[];
  readonly awaited: readonly WithGame<Awaited>[];
  /** By the name that `of` gives, such as `xp` or `ethnis.plot`. */
  readonly accounts: ReadonlyMap<string, WithGame<Account>>;
  /** By the type of the event that lets out a secret. */
  readonly revelations: ReadonlyMap<string, Revelation>;
  readonly patches: StatePatches;
  readonly settingsInput: InputClass;
  readonly totals: readonly string[];
  readonly refusalCodes: readonly string[];
  readonly createCampaign: ReturnType<typeof campaignCommands>['create'];
  /** What the admin gives for a new campaign. */
  readonly newCampaignInput: ReturnType<typeof campaignCommands>['CreateInput'];

  private readonly definitions: readonly WithGame<Definition>[];
  private readonly titles: Pick<Names, 'game' | 'houseRule' | 'card'>;
  private readonly houseRules: readonly Settings[];
  /** By the command that they follow. */
  private readonly reactions = new Map<string, WithGame<Extract<Definition, { defines: 'reaction' }>>[]>();
  private readonly policies: readonly WithGame<Policy>[];
  private readonly followers = new Map<string, (EventType | Listener)[]>();
  private readonly aliases: ReadonlyMap<RuleSet | undefined, Aliases>;
  private readonly characterFinders;

  constructor(
    readonly base: BaseRuleSet,
    readonly ruleSets: readonly RuleSet[],
    /** Only tests give one, to act as an earlier or a later release. */
    version?: number,
  ) {
    const games = (this.games = ruleSets.filter((ruleSet) => !isReadModel(ruleSet)));
    this.totals = ['rolls', ...[base, ...games].flatMap(({ totals = [] }) => totals)];
    this.houseRules = games.flatMap(({ definitions }) =>
      definitions.filter((definition) => definition.defines === 'settings'),
    );
    this.settingsInput = settingsInputFor(this.houseRules);
    this.titles = titlesFor(games, this.houseRules, this.settingsInput);
    this.defaultGames = games.filter((game) => !isOutside(game)).map(({ name }) => name);
    const lifecycle = campaignCommands(
      games.map(({ name }) => name),
      this.defaultGames,
      this.settingsInput,
    );
    this.createCampaign = lifecycle.create;
    this.newCampaignInput = lifecycle.CreateInput;

    const own = definitionsIn(
      lifecycle,
      { forkCampaign, importCampaign },
      seedSpending,
      gameVersions,
      archiving,
      unsealing,
      openForks,
      origin,
      members,
      firstKeys,
      extraKeys,
      extraKeyCommands,
      webhooks,
      campaignEvents,
      redaction,
      decisionEvents,
      historyCommands,
      corrections,
      stars,
      ruleChanges,
      inputChanges,
    );
    this.definitions = [
      ...own,
      ...base.definitions,
      ...ruleSets.flatMap((game) => game.definitions.map((definition) => ({ ...definition, game }))),
    ];
    for (const ruleSet of ruleSets.filter(isOutside))
      checkNames(ruleSet, [base, ...ruleSets], this.definitions);

    const changes = this.all('change').filter(({ game }) => !isOutside(game));
    this.changes = [...byKey(changes, ({ name }) => name).values()].sort((a, b) => a.since - b.since);
    this.outside = new OutsideGames(
      games,
      changes.filter(({ game }) => !game),
    );
    this.rules = this.outside.rules(version ?? this.changes.at(-1)?.since ?? FIRST_RULES);
    const decidedByLedger: CommandDescription[] = [
      corrections.correct,
      historyCommands.undo,
      historyCommands.redo,
      historyCommands.disclose,
      stars.star,
      redaction.redact,
    ];
    this.commands = byKey([...decidedByLedger, ...this.all('command')], ({ name }) => name);
    this.events = byKey(this.all('event'), ({ type }) => type);
    this.views = byKey([...this.all('collection'), ...this.all('view')], pathOf);
    this.projections = byKey(this.all('projection'), pathOf);
    byKey([...this.views.values(), ...this.projections.values()], pathOf);
    this.aliases = new Map(this.all('aliases').map((aliases) => [aliases.game, aliases]));
    this.refusalCodes = [...RULEBOOK_REFUSALS, ...this.all('refusals').flatMap(({ codes }) => codes)];
    this.sheets = this.all('sheet');
    this.awaited = this.all('awaited');
    this.revelations = byKey(this.all('revelation'), ({ type }) => type);
    const accounts = this.all('account').map((account) =>
      isOutside(account.game) ? keptInPlay(account, base) : account,
    );
    this.accounts = byKey(accounts, ({ game, name }) => (game ? `${game.name}.${name}` : name));
    for (const reaction of this.all('reaction'))
      this.reactions.set(reaction.to, [...(this.reactions.get(reaction.to) ?? []), reaction]);
    this.policies = this.all('policy');
    const initialState = {};
    this.patches = new StatePatches(initialState);
    for (const follower of [...this.all('event'), ...this.all('listener')]) {
      Object.assign(initialState, follower.initialState);
      this.followers.set(follower.type, [...(this.followers.get(follower.type) ?? []), follower]);
    }
    this.characterFinders = new Map([...this.events].map(([type, event]) => [type, characterFinder(event)]));
  }

  get version(): number {
    return this.rules.version;
  }

  /** Whether a campaign plays the game that a definition comes from. */
  isEnabled({ game }: WithGame<object>, state: State): boolean {
    return !game || isReadModel(game) || campaign.of(state).rulesets.includes(game.name);
  }

  maySend(command: CommandDescription, viewer: Viewer): boolean {
    const [{ sender, internal }, { role }] = [command, viewer];
    if (!extraKeys.isInScope(command, viewer)) return false;
    if (role === 'admin') return internal === true && sender.role !== 'gm';
    return sender.role !== 'admin' && (role === 'gm' || role === sender.role);
  }

  checkMaySend(command: CommandDescription, viewer: Viewer): void {
    if (this.maySend(command, viewer)) return;
    if (!extraKeys.isInScope(command, viewer)) extraKeys.outOfScope(viewer.commands ?? []);
    if (viewer.role === 'admin')
      forbid('admin-does-not-play', "The admin key does not play. Use a member's key.");
    if (viewer.role === 'observer')
      forbid('read-only', 'An observer key only reads. Ask the GM for a player key.');
    forbid('gm-only', `Only the GM may send ${command.name}.`);
  }

  /** Refuses a command if the campaign is archived, or does not play its game. */
  checkPlayed(command: WithGame<CommandDescription>, state: State): void {
    if (!OPEN_WHILE_ARCHIVED.has(command.name)) archiving.checkNotArchived(state);
    if (this.isEnabled(command, state)) return;
    const title = command.game?.title ?? '';
    refuse(
      'ruleset-not-played',
      `This campaign does not play ${title}. The GM can add it with campaign.configure.`,
    );
  }

  /**
   * A valid input as it is decided and recorded: with an id wherever the sender gave an alias. An alias may
   * hold a name that the table never learns, and the command may be shown to everyone.
   */
  withIds(command: WithGame<CommandDescription>, typed: object, situation: Omit<Situation, 'rules'>): object {
    const resolve = this.base.aliasesFor(situation.state, sightOf(situation.sender));
    let input = this.resolveAliases(command, typed, situation);
    if (resolve && 'rolled' in input && isRecord(input.rolled) && 'decide' in command) {
      const { rolled, ...rest } = input;
      let asked: readonly { readonly purpose: string }[] | undefined;
      const resolved = resolvePurposes(rolled, resolve, (purpose) => {
        asked ??= dryRun(this, command as Command, rest, { ...situation, rules: this.rules }).dice;
        return asked.some((one) => one.purpose === purpose);
      });
      if (resolved !== rolled) input = { ...input, rolled: resolved };
    }
    // A list may now name one character twice.
    return input === typed ? typed : readInput(command.input, input);
  }

  /** The fields of any input, valid or not, with ids in place of aliases: first of characters, and then of the game's things. */
  resolveAliases(
    { input, game }: WithGame<CommandDescription>,
    typed: object,
    { state, sender }: Pick<Situation, 'state' | 'sender'>,
  ): object {
    const ofCharacters = this.base.aliasesFor(state, sightOf(sender));
    const resolved = ofCharacters ? resolveFields(input, typed, ofCharacters) : typed;
    const characterId = ofCharacters ?? ((name: string) => name);
    return this.aliases.get(game)?.withIds({ ...resolved }, { state, sender, characterId }) ?? resolved;
  }

  /** Reads the aliases that a viewer may give for characters' ids, as in a path or a query. */
  aliasesFor(state: State, viewer: Viewer): ResolveAlias {
    return this.base.aliasesFor(state, sightOf(viewer)) ?? ((typed) => typed);
  }

  /** Whether an event names a hidden NPC, and so cannot be public. */
  namesHidden(context: InputContext, event: Pick<RecordedEvent, 'type' | 'data'>): boolean {
    return (
      !this.events.get(event.type)?.reveals &&
      this.charactersIn(event).some((character) => this.base.isUnknownToTable(context, character))
    );
  }

  /** Whether an event only repeats, for another audience, one of some others of its entry. */
  isEcho({ type }: RecordedEvent, others: readonly RecordedEvent[]): boolean {
    const original = this.events.get(type)?.echoes?.type;
    return original !== undefined && others.some((other) => other.type === original);
  }

  /** Decides a command whose input is already clean. It changes nothing: the outcome is the caller's to keep. */
  decide(
    command: WithGame<Command>,
    input: object,
    { state, sender, seq, seeds }: Omit<DecisionInputs, 'rules'>,
    rules = this.rules,
  ): Outcome {
    const decide = (given: object): Outcome => {
      const context = new Decision({ state, rules, sender, seq, seeds }, given, this);
      this.decideIn(context, command, given);
      if (context.events.length === 0)
        throw new Error(`${command.name} neither refused nor emitted an event.`);
      return { events: context.events, state: context.state };
    };
    const outcome = decide(input);
    if (command.redactable && isOutside(command.game))
      command.game.guard.orRefuse(command.name, () =>
        checkWordsCanBeErased(command, input, outcome, { decide, evolve: this.evolve }),
      );
    return outcome;
  }

  /**
   * The steps that a real decision and a dry run share. Rules read the input through `watched`, so that a dry run can
   * tell which fields they need.
   */
  decideIn(context: Decision, command: WithGame<Command>, input: object, watched = input): void {
    const { sender, state } = context;
    checkNotRemoved(command, context.rules);
    this.checkMaySend(command, sender);
    checkUnderRules(command.input, input, context);
    this.checkPlayed(command, state);
    try {
      if (sender.role === 'player') {
        command.sender.check?.(watched, context);
        checkNoGmFields(command.input, input);
      }
      checkNoUnusedFields(command.input, input);
      const reactions = (this.reactions.get(command.name) ?? []).filter((one) => this.isEnabled(one, state));
      // The input is recorded afterwards.
      if (isOutside(command.game) || reactions.some(({ game }) => isOutside(game))) freeze(input);
      const followUps = reactions.map((reaction) => reaction.prepare(watched, context));
      command.decide(watched, context);
      const events = followUps.length > 0 ? context.events.map(this.upcast) : [];
      for (const followUp of followUps) followUp?.(events);
      applyPolicies(this.policies, command, context, this);
    } catch (error) {
      if (error instanceof Refusal && !(error instanceof RuleFailed) && context.drawing) {
        throw new Error(`${command.name} refused after its first draw.`, { cause: error });
      }
      throw error instanceof Refusal ? asToldTo(sender, error) : error;
    }
    context.beginDrawing(); // Entered faces are judged even if nothing came to be rolled.
  }

  /** The fields that an older event lacks, with the values that they take. */
  upcastFieldsOf({ type, data }: RecordedEvent): Keyed<unknown> | undefined {
    const eventType = this.events.get(type);
    return eventType && upcastFields(eventType, data);
  }

  /** A stored event in today's shape, which is the only one that rules and views see. */
  readonly upcast = <Stored extends RecordedEvent>(event: Stored): Stored => {
    const fields = this.upcastFieldsOf(event);
    return fields ? { ...event, data: { ...(event.data as object), ...fields } } : event;
  };

  /** Whether an event is unknown here, and of an outside game that the campaign has played. */
  isOfMissingGame(state: State, { type }: RecordedEvent): boolean {
    return !this.events.has(type) && this.outside.isPlayedIn(state, gameOf(type));
  }

  /** An undone event changes nothing, except that what it let out stays known. */
  evolveUndone(state: State, stored: RecordedEvent): State {
    if (this.isOfMissingGame(state, stored)) return this.outside.passOver(state, gameOf(stored.type));
    const revealing = this.revelations.get(stored.type);
    return revealing ? rememberUndone(state, revealing, this.upcast(stored)) : state;
  }

  readonly evolve = (state: State, event: RecordedEvent): State => this.fold(state, event, false);

  /** Folds an event that is in the ledger for good. If an outside game cannot read it, the state says that the game is missing. */
  readonly evolveStored = (state: State, stored: RecordedEvent): State => {
    if (this.isOfMissingGame(state, stored)) return this.outside.passOver(state, gameOf(stored.type));
    return this.fold(state, stored, true);
  };

  /** A hidden NPC is "Someone", except in a cast made for a viewer who knows of it. */
  castOf(state: State, viewer?: Viewer): Cast {
    return this.base.castOf(state, viewer);
  }

  characterCreatedBy(event: RecordedEvent): string | undefined {
    return this.base.characterCreatedBy(event);
  }

  rightsChangedBy(event: RecordedEvent): RightsChange | undefined {
    return this.base.rightsChangedBy(event);
  }

  namesIn(state: State, cast = this.castOf(state)): Names {
    const { members } = campaign.of(state);
    return {
      character: (id) => cast.nameOf(id) ?? id,
      member: (id) => (id === ADMIN.id ? 'The admin' : (lookup(members, id)?.label ?? id)),
      sentence: (event, names) =>
        this.events.get(event.type)?.text(this.upcast(event).data, names) ?? event.type,
      ...this.titles,
    };
  }

  charactersIn({ type, data }: Pick<RecordedEvent, 'type' | 'data'>): string[] {
    return this.characterFinders.get(type)?.(data) ?? [];
  }

  /** The settings in force, defaults included. */
  settingsOf(state: State): Keyed<unknown> {
    const { rulesets } = campaign.of(state);
    const played = this.houseRules.filter(({ ruleSet }) => rulesets.includes(ruleSet));
    return {
      tableDice: tableDiceOf(state),
      diceDialect: diceDialectOf(state),
      ...hitPointRulesOf(state),
      levelTable: levelTableOf(state),
      ...Object.fromEntries(played.map((houseRules) => [houseRules.ruleSet, houseRules.of(state)])),
    };
  }

  viewContext(
    state: State,
    viewer: Viewer,
    sees: (audience: Audience, seq?: number) => boolean,
    disclosuresOf: (seq: number) => readonly Audience[] = () => [],
  ): ViewContext {
    const sheetsOf = (character: string) => {
      const sheets: Record<string, unknown> = {};
      for (const sheet of this.sheets) {
        // An outside game's sheet is closed with the rest of an NPC's numbers, whether or not its author thought of that.
        if (isOutside(sheet.game) && !sees(this.base.sheetAudienceOf(state, character) ?? GM_ONLY)) continue;
        const shown = this.isEnabled(sheet, state) ? sheet.show(character, context) : undefined;
        if (sheet.game && shown !== undefined) sheets[sheet.game.name] = shown;
      }
      return sheets;
    };
    const isDisclosed = (seq: number) => disclosuresOf(seq).includes(EVERYONE);
    const context: ViewContext = {
      state,
      rules: this.rules,
      viewer,
      sees,
      isDisclosed,
      disclosuresOf,
      sheetsOf,
    };
    return context;
  }

  private fold(state: State, stored: RecordedEvent, passesOver: boolean): State {
    const event = this.upcast(stored);
    const followers = this.followers.get(event.type);
    if (!followers) throw new Error(`No rule set here defines the event ${event.type}. Is it exported?`);
    let evolved = state;
    for (const follower of followers) {
      try {
        if (follower.evolve) evolved = follower.evolve(evolved, event);
      } catch (error) {
        if (!(passesOver && error instanceof RuleFailed)) throw error;
        evolved = this.outside.passOver(evolved, error.game);
      }
    }
    return evolved;
  }

  private all<Kind extends Definition['defines']>(
    kind: Kind,
  ): WithGame<Extract<Definition, { defines: Kind }>>[] {
    return this.definitions.filter(
      (definition): definition is WithGame<Extract<Definition, { defines: Kind }>> =>
        definition.defines === kind,
    );
  }
}

function byKey<T>(things: readonly T[], keyOf: (thing: T) => string): Map<string, T> {
  const keyed = new Map<string, T>();
  for (const thing of things) {
    if (keyed.has(keyOf(thing))) throw new Error(`${keyOf(thing)} is defined twice.`);
    keyed.set(keyOf(thing), thing);
  }
  return keyed;
}
