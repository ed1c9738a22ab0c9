// A server keeps a projection's tables, and the snapshots and checkpoints, for as long as their version stays the same.
// If a test here fails, the same entries now give other rows, and an upgraded server would go on from stale ones. Raise
// that version, and add the new digests under it in projection-digests.json. Never change a version's digests.
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger, SNAPSHOT_VERSION } from '@ledger/ledger';
import { PROJECTIONS } from '@ledger/projections';
import { ADMIN } from '@ledger/rulebook';
import { NO_CACHE, openStore } from '@ledger/store';
import { scratchFolder } from '@test/server';
import { rulebook } from '../../apps/api/src/rulebook.js';

const DIGESTS = JSON.parse(readFileSync('test/golden/projection-digests.json', 'utf8'));

const digestOf = (rows: unknown) =>
  createHash('sha256').update(JSON.stringify(rows)).digest('hex').slice(0, 16);

/** FTS5 keeps no rows of its own, so its terms are read through `fts5vocab`. */
function rowsOf(db, [name, definition]: [string, string]) {
  const isFts = definition.startsWith('USING');
  if (isFts) db.exec(`CREATE VIRTUAL TABLE temp.terms USING fts5vocab (campaign, ${name}, instance)`);
  const rows = db.prepare(`SELECT * FROM ${isFts ? 'terms' : name}`).all();
  if (isFts) db.exec('DROP TABLE temp.terms');
  return [definition.replace(/\s+/g, ' '), rows];
}

describe.each(readdirSync('test/golden').filter((name) => name.startsWith('rules-')))(
  'the campaigns of %s',
  (release) => {
    const folder = scratchFolder();
    const saved = new Map<string, string>();
    const readers = [];
    let store, ledger;

    beforeAll(async () => {
      copyFileSync(join('test/golden', release, 'ledger.db'), join(folder, 'ledger.db'));
      store = await openStore(join(folder, 'ledger.db'));
      // A double for the cache file, to see what would be written to it.
      ledger = new Ledger({
        rulebook,
        store,
        cache: { ...NO_CACHE, set: (key, text) => void saved.set(key, text) },
      });
      for (const { id } of await ledger.listings())
        readers.push(await (await ledger.find(id)).read(() => ADMIN));
    });
    afterAll(async () => {
      await store.close();
      rmSync(folder, { recursive: true });
    });

    it.each(PROJECTIONS.map((one) => [one.name, one]))(
      'give the rows of %s that its version stands for',
      async (name, projection) => {
        const rows = [];
        for (const reader of readers)
          rows.push(
            await reader.query(projection, (db) =>
              Object.entries(projection.tables).map((table) => rowsOf(db, table)),
            ),
          );
        expect(digestOf(rows)).toBe(DIGESTS[`${name} ${projection.version}`]?.[release]);
      },
    );

    it('give the snapshots and checkpoints that their version stands for', async () => {
      await ledger.close();
      expect(saved.size).toBeGreaterThan(10);
      expect(digestOf([...saved].sort())).toBe(DIGESTS[`snapshots ${SNAPSHOT_VERSION}`]?.[release]);
    });
  },
);
