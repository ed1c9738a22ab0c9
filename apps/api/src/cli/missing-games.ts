import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Ledger, paced } from '@ledger/ledger';
import { counted, describeMissing, isOutside, listedUpTo, lookup } from '@ledger/rulebook';
import { z } from 'zod';

const Versions = z.record(z.string(), z.int());
type Versions = z.infer<typeof Versions>;

const MOST_NAMED = 5;

const readVersions = (file: string): Promise<Versions> =>
  readFile(file, 'utf8')
    .then((text) => Versions.parse(JSON.parse(text)))
    .catch(() => ({}));

/** The campaigns that lack each game, by what a sentence calls it, and the highest version that any needs. */
async function findMissing(ledger: Ledger) {
  const campaigns = new Map<string, string[]>();
  const needed = new Map<string, number>();
  for await (const listing of paced(await ledger.listings())) {
    for (const missing of (await ledger.summaryOf(listing))?.missingRules ?? []) {
      const what = describeMissing(missing);
      if (!campaigns.get(what)?.push(listing.id)) campaigns.set(what, [listing.id]);
      needed.set(missing.game, Math.max(needed.get(missing.game) ?? 0, missing.version));
    }
  }
  return { campaigns, needed };
}

function sentence([what, ids]: [string, string[]]): string {
  const which = `${counted(ids.length, 'campaign')} (${listedUpTo(MOST_NAMED, ids)})`;
  return `Missing: ${what}, for ${which}. Nothing is lost. Start with --rules and that game to play on.`;
}

/**
 * Says which campaigns lack a game. Finding out may fold every one, so the data folder remembers the games that have
 * been served, and the campaigns are looked at only if one of those is gone or older.
 */
export async function listMissingGames(ledger: Ledger, dataFolder: string): Promise<string[]> {
  const file = join(dataFolder, 'games.json');
  const loaded = Object.fromEntries(
    ledger.rulebook.games.filter(isOutside).map((one) => [one.name, one.version]),
  );
  const served = await readVersions(file);
  const isBehind = Object.entries(served).some(([game, version]) => version > (lookup(loaded, game) ?? 0));
  const { campaigns = [], needed = [] } = isBehind ? await findMissing(ledger) : {};
  const text = JSON.stringify({ ...loaded, ...Object.fromEntries(needed) });
  // Without the file, each campaign still says what it lacks.
  if (text !== JSON.stringify(served))
    await (text === '{}' ? rm(file) : writeFile(file, text)).catch(() => undefined);
  return [...campaigns].map(sentence);
}
