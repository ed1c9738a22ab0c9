import { donnerjack } from '@ledger/donnerjack';
import { ethnis } from '@ledger/ethnis';
import {
  FIRST_RULES,
  isOutside,
  type Keyed,
  listed,
  lookup,
  type OutsideRuleSet,
  outsideRuleSet,
  type ReportFault,
  Rulebook,
  type RuleSet,
} from '@ledger/rulebook';
import { tableRules } from '@ledger/table';
import { trump } from '@ledger/trump';

const BUILT_IN: Keyed<RuleSet> = { trump, donnerjack, ethnis };

/** A rule set, or the name of one that comes with the server. */
export type Game = RuleSet | 'trump' | 'donnerjack' | 'ethnis';

/** Which rules to play under. Whatever is left out is at its newest. */
export interface Versions {
  /** The version of the server's own rules. */
  readonly rules?: number | undefined;
  /** The version of each outside game, by its name. */
  readonly versions?: Keyed<number> | undefined;
}

function find(game: Game): RuleSet {
  const found = typeof game === 'string' ? lookup(BUILT_IN, game) : game;
  if (found) return found;
  throw new Error(`A table takes rule sets, and the names ${listed(Object.keys(BUILT_IN))}.`);
}

function atVersion(game: OutsideRuleSet, version = game.version): OutsideRuleSet {
  if (Number.isInteger(version) && version >= FIRST_RULES && version <= game.version)
    return { ...game, version };
  throw new Error(`${game.name} has no version ${version}. Its newest is ${game.version}.`);
}

function checkNouns({ views, refusalCodes }: Rulebook): void {
  for (const [path, view] of views) {
    if (view.defines === 'collection' && !refusalCodes.includes(`unknown-${view.noun}`))
      throw new Error(`The collection ${path} needs "unknown-${view.noun}" among its game's REFUSALS.`);
  }
}

/** Joins some games as the server does: its own first, and then the others, guarded and in the order of their names. */
export function joinGames(
  games: readonly Game[],
  { rules, versions = {} }: Versions,
  report: ReportFault,
): Rulebook {
  const [given, builtIn] = [games.map(find), Object.values(BUILT_IN)];
  const outside = given
    .filter((game) => !builtIn.includes(game))
    .map((game) => outsideRuleSet(game, report))
    .map((game) => atVersion(game, lookup(versions, game.name)))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const stray = Object.keys(versions).find((name) => !outside.some((game) => game.name === name));
  if (stray !== undefined)
    throw new Error(`versions names ${stray}, which is no outside game of this table.`);
  const ours = builtIn.filter((game) => given.includes(game));
  const rulebook = new Rulebook(tableRules, [...ours, ...outside], rules);
  checkNouns(rulebook);
  return rulebook;
}

export const versionsIn = ({ version, games }: Rulebook): Versions => ({
  rules: version,
  versions: Object.fromEntries(games.filter(isOutside).map((game) => [game.name, game.version])),
});
