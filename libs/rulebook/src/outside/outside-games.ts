import { z } from 'zod';
import { campaignConfigured, campaignCreated } from '../campaign/events.js';
import { gamesNamedBy, gameVersionsOf, rulesAdopted } from '../campaign/game-versions.js';
import { campaign } from '../campaign/state.js';
import { restated } from '../corrections.js';
import { type EventType, isEventOf, type RecordedEvent, type State } from '../definitions/event.js';
import { FIRST_RULES, type RuleChange, Rules } from '../definitions/rule-change.js';
import type { RuleSet } from '../definitions/rule-set.js';
import { slice } from '../definitions/slice.js';
import { type Keyed, lookup, put } from '../keyed.js';
import { Refusal } from '../refusal.js';
import { type Data, Id } from '../shapes.js';
import { storedShape } from '../upcasting.js';
import { isOutside } from './outside-rule-set.js';

export const MissingRules = z
  .strictObject({
    game: Id,
    version: z.int().describe('The version of it that was played'),
    loaded: z.int().nullable().describe('The version that is here, or null if the game is not'),
  })
  .meta({ id: 'MissingRules' });
export type MissingRules = Data<typeof MissingRules>;

/** Can follow "needs" or "lacks". */
export function describeMissing({ game, version, loaded }: MissingRules): string {
  if (loaded === null) return `the game ${game} (version ${version} or later)`;
  if (loaded < version) return `version ${version} of the game ${game} (version ${loaded} is loaded)`;
  return `the game ${game} as it was played (the one that is loaded cannot read all of that play)`;
}

export function rulesMissing(missing: readonly MissingRules[]): Refusal {
  return new Refusal(
    'unavailable',
    'rules-missing',
    `This campaign needs ${missing.map(describeMissing).join(' and ')}. Nothing is lost. Whoever runs the server must start it with --rules and that game.`,
  );
}

/** The games that have met a stored event which they could not fold. It is in the state so that snapshots keep it. */
const unread = slice<Keyed<true>>('unread', {});

/** An export may hold anything. */
const isWellFormed = <D>(type: EventType<D>, event: RecordedEvent): event is RecordedEvent<D> =>
  isEventOf(type, event) && storedShape(type).safeParse(event.data).success;

export const gameOf = (commandOrType: string): string => commandOrType.split('.', 1)[0] ?? '';

/** Compares the games that a server has with those that a campaign has played. */
export class OutsideGames {
  /** Of each game from outside. */
  private readonly loaded: ReadonlyMap<string, number>;
  private readonly builtIn: ReadonlySet<string>;
  /** The outside game that each change belongs to. A change of the server's own has none. */
  private readonly owners = new Map<RuleChange, string | undefined>();

  constructor(games: readonly RuleSet[], ownChanges: readonly RuleChange[]) {
    this.loaded = new Map(games.filter(isOutside).map(({ name, version }) => [name, version]));
    this.builtIn = new Set(games.filter((game) => !isOutside(game)).map(({ name }) => name));
    for (const change of ownChanges) this.owners.set(change, undefined);
    for (const game of games)
      for (const change of game.definitions)
        if (change.defines === 'change' && !this.owners.has(change))
          this.owners.set(change, isOutside(game) ? game.name : undefined);
  }

  /** One version of the server's rules, with each outside game's as a state records it, or else as it is loaded. */
  rules(version: number, state?: State): Rules {
    if (this.loaded.size === 0) return new Rules(version);
    return new Rules(version, (change) => {
      if (!this.owners.has(change))
        throw new Error(`The change ${change.name} is not among its game's definitions. Export it.`);
      const game = this.owners.get(change);
      if (game === undefined) return version;
      return (state ? lookup(gameVersionsOf(state), game)?.current : this.loaded.get(game)) ?? FIRST_RULES;
    });
  }

  /** The loaded versions of those among some games that a state has not recorded yet, if there are any. */
  toAdopt(games: readonly string[], state: State): Keyed<number> | undefined {
    const behind = [...this.loaded].filter(
      ([game, version]) =>
        games.includes(game) && version > (lookup(gameVersionsOf(state), game)?.current ?? 0),
    );
    return behind.length > 0 ? Object.fromEntries(behind) : undefined;
  }

  /** Whether a campaign has ever played an outside game of this name. */
  isPlayedIn(state: State, game: string): boolean {
    return this.playedIn(state).includes(game);
  }

  /** Whether any outside game may have a say in a campaign's state. */
  areInPlay(state: State): boolean {
    return this.playedIn(state).length > 0;
  }

  /** What a campaign needs, and this server lacks. It can do without a game that it has given up, and has no events of. */
  missingFrom(state: State): MissingRules[] {
    return this.playedIn(state).flatMap((game) => {
      const version = lookup(gameVersionsOf(state), game)?.current ?? FIRST_RULES;
      const needed = this.compare(game, version);
      const isGivenUp = needed.loaded === null && !campaign.of(state).rulesets.includes(game);
      return (isLacking(needed) && !isGivenUp) || lookup(unread.of(state), game) ? needed : [];
    });
  }

  /** A campaign opens without a game that it has given up, but cannot go back to a state in which it played that. */
  checkHasGames(state: State): void {
    const missing = this.missingFrom(state);
    if (missing.length > 0) throw rulesMissing(missing);
  }

  /** The outside games that an event takes up or upgrades. Such events are public, so this needs no state. */
  takenUpBy(event: RecordedEvent): MissingRules[] {
    if (isWellFormed(rulesAdopted, event)) return [this.compare(event.data.game, event.data.version)];
    if (isWellFormed(restated, event))
      return event.data.entries.flatMap(({ events }) => events.flatMap((one) => this.takenUpBy(one)));
    const named =
      isWellFormed(campaignCreated, event) || isWellFormed(campaignConfigured, event)
        ? gamesNamedBy(event.data)
        : [];
    return named.filter((game) => !this.builtIn.has(game)).map((game) => this.compare(game, FIRST_RULES));
  }

  /** A state without one of a game's events. An outside game changes only its own slices, so the rest is right. */
  passOver(state: State, game: string): State {
    return { ...state, unread: put(unread.of(state), game, true) };
  }

  private compare(game: string, version: number): MissingRules {
    return { game, version, loaded: this.loaded.get(game) ?? null };
  }

  private playedIn(state: State): string[] {
    const named = gamesNamedBy(campaign.of(state)).filter((game) => !this.builtIn.has(game));
    return [...new Set([...named, ...Object.keys(gameVersionsOf(state))])].sort();
  }
}

export const isLacking = ({ version, loaded }: MissingRules): boolean => version > (loaded ?? 0);
