import { z } from 'zod';
import type { CommandContext } from '../deciding/context.js';
import { command } from '../definitions/command.js';
import type { State } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { mapOf } from '../input/compound-types.js';
import { RequiredField } from '../input/field.js';
import { id, whole } from '../input/field-types.js';
import { isRecord, type Keyed, lookup, put } from '../keyed.js';
import { refuse } from '../refusal.js';
import { Id } from '../shapes.js';
import type { CampaignSlice } from './state.js';

// An entry's own rules version is that of the rules which come with the server. A game from outside has a version of
// its own, which changes in an entry that no undo takes back. So the state before any entry says what decided it.

export const MAX_GAME_VERSION = 1_000_000;
export const MAX_OUTSIDE_GAMES = 50;

interface GameVersion {
  /** The one that the campaign took the game up under, which decides its default house rules. */
  readonly first: number;
  readonly current: number;
}

const gameVersions = slice<Keyed<GameVersion>>('gameVersions', {});

/** The version of each outside game that a campaign has ever played. */
export const gameVersionsOf = (state: State): Keyed<GameVersion> => gameVersions.of(state);

export const rulesAdopted = gameVersions.event({
  type: 'campaign.rules-adopted',
  summary: 'From here on, a game from outside the server is decided under this version of its rules',
  audit: 'settings',
  shape: z.strictObject({ game: Id, version: z.int() }),
  minor: true,
  text: ({ game, version }, names) => `${names.game(game)} is played by version ${version} of its rules`,
  evolve: (all, { game, version }) =>
    put(all, game, { first: lookup(all, game)?.first ?? version, current: version }),
});

/** The games that a campaign plays or has house rules for. */
export function gamesNamedBy({
  rulesets = [],
  settings = {},
}: Partial<Pick<CampaignSlice, 'rulesets' | 'settings'>>): string[] {
  return [...new Set([...rulesets, ...Object.keys(settings).filter((key) => isRecord(settings[key]))])];
}

export const versionsField = mapOf(id, whole(1, MAX_GAME_VERSION), { max: MAX_OUTSIDE_GAMES });

/** Stores may reorder an input's keys, so the events are in the order of the games' names. */
export function adopt(versions: Keyed<number>, context: CommandContext): void {
  for (const [game, version] of Object.entries(versions).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (version <= (lookup(gameVersionsOf(context.state), game)?.current ?? 0))
      refuse('nothing-to-change', `The version of ${game} can only go up.`);
    context.emit(rulesAdopted, { game, version });
  }
}

class AdoptInput {
  @RequiredField(versionsField, 'The version of each game') versions!: Keyed<number>;
}

export const adoptRules = command({
  name: 'campaign.adopt-rules',
  summary: 'Record the versions of outside games, before the first command that is decided under them',
  input: AdoptInput,
  sender: { role: 'admin' },
  permanent: true,
  internal: true,
  decide: ({ versions }, context) => adopt(versions, context),
});
