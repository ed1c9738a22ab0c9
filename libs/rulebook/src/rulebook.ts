import { ADMIN, type Audience, type Cast, type Viewer } from './audience.js';
import * as campaignEvents from './campaign/events.js';
import { campaignCommands, forkCampaign, importCampaign } from './campaign/founding.js';
import * as members from './campaign/members.js';
import { type Settings, settingsInputFor, tableDiceOf } from './campaign/settings.js';
import { campaign } from './campaign/state.js';
import type { Command, CommandHeading } from './definitions/command.js';
import type { EventType, Fact, Listener, Names, World } from './definitions/event.js';
import { type BaseRuleSet, type Part, partsOf, type RuleSet } from './definitions/rule-set.js';
import type { Collection, Look, Sheet, View } from './definitions/view.js';
import type { InputClass } from './input/field.js';
import { type Keyed, lookup } from './keyed.js';
import { characterFinder } from './mentions.js';
import { Decision, type Occasion } from './play/decision.js';
import * as playEvents from './play/events.js';
import { forbid, Refusal, refuse } from './refusal.js';
import * as timeTravel from './time-travel.js';

/** A part, with the game it comes from. Parts of every campaign have none. */
export type Placed<P> = P & { readonly game?: RuleSet | undefined };

export interface Outcome {
  readonly facts: readonly Fact[];
  readonly world: World;
}

/** Every rule set on a server, joined into one decide, one evolve and one list of views. */
export class Rulebook {
  /** The rules version that new entries record. */
  readonly version: number;
  readonly commands: ReadonlyMap<string, Placed<Command | CommandHeading>>;
  readonly events: ReadonlyMap<string, EventType>;
  /** By path under a campaign, such as `characters` or `trump/cards`. */
  readonly views: ReadonlyMap<string, Placed<View | Collection>>;
  readonly sheets: readonly Placed<Sheet>[];
  readonly settingsInput: InputClass;
  readonly totals: readonly string[];
  readonly createCampaign: ReturnType<typeof campaignCommands>['create'];

  private readonly parts: readonly Placed<Part>[];
  private readonly houseRules: readonly Settings[];
  private readonly reactions;
  private readonly followers = new Map<string, (EventType | Listener)[]>();
  private readonly characterFinders;

  constructor(
    private readonly base: BaseRuleSet,
    readonly games: readonly RuleSet[],
  ) {
    const ruleSets = [base, ...games];
    this.version = Math.max(...ruleSets.map(({ since }) => since));
    this.totals = ['rolls', ...ruleSets.flatMap(({ totals }) => totals)];
    this.houseRules = games.flatMap(({ parts }) => parts.filter((part) => part.part === 'settings'));
    this.settingsInput = settingsInputFor(this.houseRules);
    const founding = campaignCommands(
      games.map(({ name }) => name),
      this.settingsInput,
    );
    this.createCampaign = founding.create;

    const own = partsOf(
      founding,
      { forkCampaign, importCampaign },
      members,
      campaignEvents,
      playEvents,
      timeTravel,
    );
    this.parts = [
      ...own,
      ...base.parts,
      ...games.flatMap((game) => game.parts.map((part) => ({ ...part, game }))),
    ];

    const aboutHistory: CommandHeading[] = [timeTravel.undo, timeTravel.redo, timeTravel.disclose];
    this.commands = byKey([...aboutHistory, ...this.all('command')], ({ name }) => name);
    this.events = byKey(this.all('event'), ({ type }) => type);
    this.views = byKey([...this.all('collection'), ...this.all('view')], ({ game, path }) =>
      game ? `${game.name}/${path}` : path,
    );
    this.sheets = this.all('sheet');
    this.reactions = this.all('reaction');
    for (const follower of [...this.all('event'), ...this.all('listener')]) {
      this.followers.set(follower.type, [...(this.followers.get(follower.type) ?? []), follower]);
    }
    this.characterFinders = new Map([...this.events].map(([type, event]) => [type, characterFinder(event)]));
  }

  /** Whether a campaign plays the game that a part comes from. */
  isInPlay({ game }: Placed<object>, world: World): boolean {
    return !game || campaign.of(world).rulesets.includes(game.name);
  }

  /** Whether deciding a command again should give what it gave under an earlier rules version. */
  decidesAsIn(version: number, name: string): boolean {
    if (version >= this.version) return version === this.version;
    // An undo or a redo decides other entries again, and those may be of any game.
    if (name === timeTravel.undo.name || name === timeTravel.redo.name) return false;
    const deciders = [this.commands.get(name), ...this.reactions.filter(({ to }) => to === name)];
    return version >= Math.max(this.base.since, ...deciders.map((part) => part?.game?.since ?? 0));
  }

  maySend({ sender, internal }: CommandHeading, { role }: Viewer): boolean {
    if (role === 'admin') return internal === true && sender.role !== 'gm';
    return sender.role !== 'admin' && (role === 'gm' || role === sender.role);
  }

  checkMaySend(command: CommandHeading, viewer: Viewer): void {
    if (this.maySend(command, viewer)) return;
    if (viewer.role === 'admin')
      forbid('admin-does-not-play', "The admin key does not play. Use a member's key.");
    if (viewer.role === 'observer')
      forbid('read-only', 'An observer key only reads. Ask the GM for a player key.');
    forbid('gm-only', `Only the GM may send ${command.name}.`);
  }

  /** Decides a command whose input is already clean. It changes nothing: the outcome is the caller's to keep. */
  decide(command: Placed<Command>, input: object, occasion: Occasion): Outcome {
    this.checkMaySend(command, occasion.sender);
    if (!this.isInPlay(command, occasion.world)) {
      const title = command.game?.title ?? '';
      refuse(
        'ruleset-not-played',
        `This campaign does not play ${title}. The GM can add it with campaign.configure.`,
      );
    }
    const play = new Decision(occasion, input, this.evolve);
    try {
      if (occasion.sender.role === 'player') command.sender.check?.(input, play);
      const followUps = this.reactions
        .filter((reaction) => reaction.to === command.name && this.isInPlay(reaction, occasion.world))
        .map((reaction) => reaction.prepare(input, play));
      command.decide(input, play);
      const facts = [...play.facts];
      for (const followUp of followUps) followUp?.(facts);
    } catch (error) {
      if (error instanceof Refusal && play.drawing) {
        throw new Error(`${command.name} refused after its first draw.`, { cause: error });
      }
      throw error;
    }
    play.beginDrawing(); // Entered faces are judged even if nothing came to be rolled.
    if (play.facts.length === 0) throw new Error(`${command.name} neither refused nor emitted an event.`);
    return { facts: play.facts, world: play.world };
  }

  readonly evolve = (world: World, fact: Fact): World => {
    const followers = this.followers.get(fact.type);
    if (!followers) throw new Error(`No rule set here defines the event ${fact.type}.`);
    let evolved = world;
    for (const follower of followers) if (follower.evolve) evolved = follower.evolve(evolved, fact);
    return evolved;
  };

  castOf(world: World): Cast {
    return this.base.castOf(world);
  }

  namesIn(world: World): Names {
    const cast = this.castOf(world);
    const { members } = campaign.of(world);
    return {
      character: (id) => cast.nameOf(id) ?? id,
      member: (id) => (id === ADMIN.id ? 'The admin' : (lookup(members, id)?.name ?? id)),
    };
  }

  charactersIn({ type, data }: Fact): string[] {
    return this.characterFinders.get(type)?.(data) ?? [];
  }

  /** The settings in force, defaults included. */
  settingsOf(world: World): Keyed<unknown> {
    const { rulesets } = campaign.of(world);
    const played = this.houseRules.filter(({ ruleSet }) => rulesets.includes(ruleSet));
    return {
      tableDice: tableDiceOf(world),
      ...Object.fromEntries(played.map((houseRules) => [houseRules.ruleSet, houseRules.of(world)])),
    };
  }

  look(world: World, viewer: Viewer, sees: (audience: Audience, seq?: number) => boolean): Look {
    const sheetsOf = (character: string) => {
      const sheets: Record<string, unknown> = {};
      for (const sheet of this.sheets) {
        const shown = this.isInPlay(sheet, world) ? sheet.show(character, look) : undefined;
        if (sheet.game && shown !== undefined) sheets[sheet.game.name] = shown;
      }
      return sheets;
    };
    const look: Look = { world, viewer, sees, sheetsOf };
    return look;
  }

  private all<Kind extends Part['part']>(kind: Kind): Placed<Extract<Part, { part: Kind }>>[] {
    return this.parts.filter((part): part is Placed<Extract<Part, { part: Kind }>> => part.part === kind);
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
