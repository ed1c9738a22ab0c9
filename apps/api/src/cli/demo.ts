import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { campaignOfKey, hashKey, type Ledger, memberWithKey } from '@ledger/ledger';
import { isOutside } from '@ledger/rulebook';
import { makePrivateFolder } from '@ledger/store';
import { demoCampaigns } from '../demo/campaigns.js';
import { outsideGameDemo } from '../demo/outside-game.js';
import { type Keys, seedCampaign } from '../demo/seed-campaign.js';
import type { RunningServer } from './serve.js';

function readKeys(file: string): Partial<Record<string, Keys>> {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Record<string, Keys>;
  } catch {
    return {};
  }
}

/** The keys that still open their campaign: members may have been revoked, or the store deleted. */
async function keysThatStillWork(ledger: Ledger, keys: Keys = {}): Promise<Keys> {
  const good: Keys = {};
  for (const [name, key] of Object.entries(keys)) {
    const campaign = await ledger.find(campaignOfKey(key));
    const reader = await campaign
      ?.read(memberWithKey(hashKey(key)), { evenIfRulesMissing: true })
      .catch(() => undefined);
    if (reader) good[name] = key;
  }
  return good;
}

/** Creates the example campaigns that are not there yet, and gives the links that open them all. */
export async function demoLinks({ ledger, url, publicUrl, lan, dataFolder }: RunningServer): Promise<string> {
  // The ledger keeps only hashes of keys, so the demo keeps its own to print them again.
  const file = join(dataFolder, 'demo-keys.json');
  const kept = readKeys(file);
  const { games } = ledger.rulebook;
  const lines: string[] = [];
  for (const demo of [
    ...demoCampaigns,
    ...games.filter(isOutside).map((game) => outsideGameDemo(game, games)),
  ]) {
    lines.push('', demo.name);
    let keys = await keysThatStillWork(ledger, kept[demo.id]);
    if (Object.keys(keys).length === 0) {
      // After a restore, someone who has played at the old table would take the new one for a loss.
      if (await ledger.find(demo.id))
        lines.push(`  This is a fresh copy. The campaign ${demo.id} is still here, under the links it had.`);
      keys = kept[demo.id] = await seedCampaign(ledger, demo);
      makePrivateFolder(dataFolder);
      writeFileSync(file, JSON.stringify(kept, null, 2), { mode: 0o600 });
    }
    const width = Math.max(...Object.keys(keys).map((name) => name.length));
    lines.push(
      ...Object.entries(keys).map(
        ([name, key]) => `  ${name.padEnd(width)}  ${publicUrl ?? lan?.[0] ?? url}/#key=${key}`,
      ),
    );
  }
  return ['Open a link to sit down at an example table:', ...lines].join('\n');
}
