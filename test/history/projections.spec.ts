import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeAudience, Ledger, listEntries, type Projection, select } from '@ledger/ledger';
import { diceStats, findAccount, listAudit, listStatement, PROJECTIONS } from '@ledger/projections';
import { ADMIN } from '@ledger/rulebook';
import { Database, openCache } from '@ledger/store';
import { LedgerTable } from '@test/ledger-table';
import { scratchFolder } from '@test/server';
import { filesHolding } from '@test/traces';
import { eventually } from '../store/records.js';

let folder, cache, table: LedgerTable;
const projectionsFolder = () => join(folder, 'ledger.cache-projections');

beforeEach(async () => {
  folder = scratchFolder();
  cache = openCache(join(folder, 'ledger.cache'), 'a version');
  table = await LedgerTable.create({ cache });
});
afterEach(async () => {
  await table.ledger.close();
  cache.close();
  await table.close();
  rmSync(folder, { recursive: true });
});

/** A whole read model, which notes the entries that it is handed. */
function notes({ name = 'notes', version = 1, failAt = '' } = {}) {
  const handled: string[] = [];
  const projection: Projection = {
    name,
    version,
    tables: { [`${name}_v${version}`]: '(entry, seq, audience, text, PRIMARY KEY (entry, seq))' },
    async handle({ entries }, db) {
      for await (const entry of entries)
        for (const { seq, audience, data } of entry.events.filter(({ type }) => type === 'note.added')) {
          const { text } = data as { text: string };
          if (text === failAt) throw new Error('The handler fails.');
          handled.push(text);
          db.prepare(`INSERT INTO ${name}_v${version} VALUES (?, ?, ?, ?)`).run(
            entry.seq,
            seq,
            encodeAudience(audience),
            text,
          );
        }
    },
  };
  async function read(reading) {
    const [reader, texts] = [await reading, []];
    const selection = { sql: `SELECT * FROM ${name}_v${version}`, after: 0, upTo: Infinity };
    for await (const { byEntry } of select(reader, projection, selection))
      texts.push(...[...byEntry.values()].flat().map((row) => row['text']));
    return texts;
  }
  return { projection, handled, read };
}

const note = (text: string, more = {}) => table.send('gm', 'note.add', { text, ...more });
const manyNotes = (count: number) => Promise.all(Array.from({ length: count }, (_, n) => note(`Rain ${n}`)));
const otherServer = (options = {}) =>
  new Ledger({ rulebook: table.ledger.rulebook, store: table.store, cache, ...options });
const readOn = async (ledger: Ledger) => (await ledger.find(table.id)).read(() => ADMIN);

describe('a projection', () => {
  it('gets undos, rights, disclosures and the past without knowing of them', async () => {
    const { read } = notes();
    const [open, secret, undone] = [
      await note('Open'),
      await note('Secret', { visibility: 'private' }),
      await note('Undone'),
    ];
    await table.send('gm', 'ledger.undo');
    expect(await read(table.read('gm'))).toEqual(['Open', 'Secret']);
    expect(await read(table.read('ana'))).toEqual(['Open']);
    expect(await read(table.read('ana', undone.seq))).toEqual(['Open', 'Undone']);
    await table.send('gm', 'ledger.disclose', { entry: secret.seq });
    expect(await read(table.read('ana', secret.seq))).toEqual(['Open', 'Secret']);
    expect(await read(table.read('ana', open.seq))).toEqual(['Open']);
  });

  it('is rebuilt alone when its version changes, and leaves no old table', async () => {
    await note('One');
    for (const name of ['notes', 'others']) await notes({ name }).read(table.read());
    await table.restart();
    await note('Two');
    const [changed, unchanged] = [notes({ version: 2 }), notes({ name: 'others' })];
    for (const { read } of [changed, unchanged]) expect(await read(table.read())).toEqual(['One', 'Two']);
    expect([changed.handled, unchanged.handled]).toEqual([['One', 'Two'], ['Two']]);
    const tables = await (
      await table.read()
    ).query(changed.projection, (db) =>
      db.prepare("SELECT name FROM campaign.sqlite_schema WHERE type = 'table' ORDER BY name").all(),
    );
    expect(tables.map(({ name }) => name)).toEqual(['cursors', 'notes_v2', 'others_v1']);
  });

  it("is rebuilt when the server's code version changes", async () => {
    await note('One');
    const { read, handled } = notes();
    for (const codeVersion of ['a', 'a', 'b']) {
      const server = otherServer({ codeVersion });
      await read(readOn(server));
      await server.close();
    }
    expect(handled).toEqual(['One', 'One']);
  });

  it.each([
    ['is no database', (bytes) => bytes.fill(7)],
    ['has lost its second half', (bytes) => bytes.subarray(0, bytes.length / 2)],
    ['has noise in its tables', (bytes) => bytes.fill(7, 4096 * 3)],
  ])('is rebuilt if its file %s', async (_, damage) => {
    await manyNotes(1000);
    await notes().read(table.read());
    await table.ledger.close();
    const [file] = readdirSync(projectionsFolder()).map((name) => join(projectionsFolder(), name));
    writeFileSync(file, damage(readFileSync(file)));
    const [{ read, handled }, warn] = [notes(), jest.fn()];
    // The second server finds the new file.
    for (const server of [otherServer({ warn }), otherServer({ warn })]) {
      expect(await read(readOn(server))).toHaveLength(1000);
      await server.close();
    }
    expect([handled.length, warn.mock.calls.length]).toEqual([1000, 1]);
  });

  it('keeps no row of a batch that fails', async () => {
    await note('One');
    await notes().read(table.read());
    await Promise.all([note('Two'), note('Three')]);
    await expect(notes({ failAt: 'Three' }).read(table.read())).rejects.toThrow('The handler fails.');
    const mended = notes();
    expect(await mended.read(table.read())).toEqual(['One', 'Two', 'Three']);
    expect(mended.handled).toEqual(['Two', 'Three']);
  });

  it('handles each entry once between two servers that share its file', async () => {
    const [{ read, handled }, other] = [notes(), otherServer()];
    const early = await readOn(other);
    await manyNotes(2500);
    const lists = await Promise.all([read(table.read()), read(readOn(other))]);
    expect([...lists, handled].map(({ length }) => length)).toEqual([2500, 2500, 2500]);
    // The file is now ahead of what the other server has read.
    await note('Last');
    await read(table.read());
    expect([await read(early), handled.length]).toEqual([[], 2501]);
    await other.close();
  });

  it('follows a long campaign in the background, and makes no file for a short one', async () => {
    const { projection, handled } = notes();
    const server = otherServer({ projections: [projection] });
    await note('First');
    await readOn(server);
    expect(server.campaignsBehind).toBe(0);
    expect(readdirSync(folder)).not.toContain('ledger.cache-projections');
    await manyNotes(300);
    await readOn(server);
    expect(server.campaignsBehind).toBe(1);
    await eventually(() => expect([server.campaignsBehind, handled.length]).toEqual([0, 301]));
    await server.close();
  });

  it('stops catching up for a caller who has gone', async () => {
    await manyNotes(10);
    const [{ read, handled }, leaving] = [notes(), new AbortController()];
    const reader = await (await table.campaign()).read(() => ADMIN, { signal: leaving.signal });
    leaving.abort(new Error('Gone'));
    await expect(read(reader)).rejects.toThrow('Gone');
    expect(handled).toEqual([]);
  });

  it('is in a file that only its owner may read, and that goes with its campaign', async () => {
    await note('Zanzibar');
    const reader = await table.read();
    for (const projection of PROJECTIONS) await reader.query(projection, () => undefined);
    const files = readdirSync(projectionsFolder());
    expect(new Set(files.map((file) => statSync(join(projectionsFolder(), file)).mode & 0o777))).toEqual(
      new Set([0o600]),
    );
    expect(filesHolding('zanzibar', projectionsFolder())).not.toEqual([]);
    await table.ledger.eraser.delete(table.id);
    expect(readdirSync(projectionsFolder())).toEqual([]);
  });
});

describe('totals', () => {
  const rollsSeenBy = async (member: string) => (await diceStats(await table.read(member), {})).rolls;
  const roll = (by: string, more = {}) => table.send(by, 'dice.roll', { formula: '1d6', ...more });

  it('follow an undo, a redo and a disclosure of rolls that they have already counted', async () => {
    const secret = await roll('gm', { visibility: 'private' });
    await roll('ana');
    const seen = async () => [await rollsSeenBy('gm'), await rollsSeenBy('ben')];
    expect(await seen()).toEqual([2, 1]);
    await table.send('gm', 'ledger.undo');
    expect(await seen()).toEqual([1, 0]);
    await table.send('gm', 'ledger.redo');
    expect(await seen()).toEqual([2, 1]);
    await table.send('gm', 'ledger.disclose', { entry: secret.seq });
    expect(await seen()).toEqual([2, 2]);
  });

  it('count a roll in the past that has been disclosed since', async () => {
    const secret = await roll('gm', { visibility: 'private' });
    await table.send('gm', 'ledger.disclose', { entry: secret.seq });
    expect((await diceStats(await table.read('ben', secret.seq), {})).rolls).toBe(1);
  });

  it('leave the dice that were rolled first their room, in the present as in the past', async () => {
    for (const name of ['Zed', 'Abe']) await table.send('gm', 'character.create', { name });
    await roll('gm', { character: 'zed', formula: '1d1000', rolled: { roll: [7] } });
    for (let count = 0; count < 6; count++) await roll('gm', { character: 'abe', formula: '1000d1000000' });
    const reader = await table.read();
    const present = await diceStats(reader, {});
    expect(present).toMatchObject({ truncated: true, characters: [{}, { dice: [{ faces: { 7: 1 } }] }] });
    await roll('ana');
    expect(await diceStats(await table.read('gm', reader.position), {})).toEqual(present);
  });

  it("keep a character's secret rolls from the next character to have their id", async () => {
    const create = (player: string) => table.send('gm', 'character.create', { name: 'Corwin', player });
    const first = await create('ana');
    await roll('ana', { character: 'corwin', visibility: 'private' });
    await table.send('gm', 'ledger.undo', { entry: first.seq, cascade: true });
    await create('ben');
    await roll('ben', { character: 'corwin', visibility: 'private' });
    const withUndone = async (member) => (await diceStats(await table.read(member), { undone: true })).rolls;
    expect([await withUndone('gm'), await withUndone('ben')]).toEqual([2, 1]);
  });
});

describe('a short read of a campaign does not wait for', () => {
  /** Starts a long read and then a short one, and says whether the long one ended last. */
  async function endsLast(long: (reader) => Promise<unknown>) {
    const [short, reader] = [notes({ name: 'short' }), await table.read('ana')];
    await short.read(reader);
    let hasEnded = false;
    const reading = long(reader).then(() => (hasEnded = true));
    await reader.query(short.projection, () => undefined);
    const wasRunning = !hasEnded;
    await reading;
    return wasRunning;
  }

  it('the whole of a rebuild', async () => {
    await manyNotes(2500);
    const { projection } = notes();
    expect(await endsLast((reader) => reader.query(projection, () => undefined))).toBe(true);
  });

  it.each([
    ['the present', 0],
    ['the past', 1],
  ])('a long sum over %s', async (_, back) => {
    for (let roll = 0; roll < 25; roll++) await table.send('ana', 'dice.roll', { formula: '1000d1000000' });
    await note('Later');
    await diceStats(await table.read(), {});
    const at = (await table.read()).position - back;
    const reader = await table.read('ana', at);
    expect(await endsLast(() => diceStats(reader, {}))).toBe(true);
  });
});

it('answers a page from its indexes, and never scans or sorts a table', async () => {
  await table.send('gm', 'character.create', { name: 'Corwin', hitPoints: 9 });
  for (const command of ['dice.roll', 'ledger.undo', 'dice.roll'])
    await table.send('gm', command, command === 'dice.roll' ? { formula: '1d6' } : {});
  const reader = await table.read();
  for (const projection of PROJECTIONS) await reader.query(projection, () => undefined);
  const prepare = jest.spyOn(Database.prototype, 'prepare');
  for (const page of [true, false].map((newestFirst) => ({ newestFirst, limit: 10 }))) {
    await listEntries(reader, { ...page, text: 'rolls' });
    await listAudit(reader, page);
    await listStatement(reader, { ...findAccount(reader), character: 'corwin' }, page);
  }
  const queries = prepare.mock.calls
    .map(([sql]) => sql)
    .filter((sql) => /FROM (search|audit|balances)/.test(sql));
  prepare.mockRestore();
  const steps = await reader.query(PROJECTIONS[0], (db) =>
    queries.flatMap((sql) =>
      db
        .prepare(`EXPLAIN QUERY PLAN ${sql}`)
        .all()
        .map(({ detail }) => detail),
    ),
  );
  expect(steps).toContainEqual(expect.stringMatching(/^SEARCH search_events/));
  expect(steps.filter((step) => /^SCAN (?!.* VIRTUAL TABLE)|TEMP B-TREE/.test(step))).toEqual([]);
});

it('finds a word by its start, among few words that start so or many', async () => {
  const found = async (text) => (await listEntries(await table.read(), { text, limit: 1000 })).items.length;
  await Promise.all(['door', 'doorway', 'doom', 'dorm'].map((text) => note(text)));
  expect([await found('doo'), await found('door'), await found('doors')]).toEqual([3, 2, 0]);
  await Promise.all(Array.from({ length: 70 }, (_, n) => note(`doorx${n}`)));
  expect([await found('door'), await found('doorx6')]).toEqual([72, 11]);
});

describe('reads of the store', () => {
  /** The entries that are read for an answer, once the projections have caught up. */
  async function readsFor(member: string, answer) {
    await manyNotes(200);
    await answer(await table.read(member));
    const reader = await table.read(member);
    const read = jest.spyOn(table.store, 'read');
    const { items } = await answer(reader);
    const reads = read.mock.calls.length;
    read.mockRestore();
    return { found: items.length, reads };
  }

  it('are none for words that only a sealed part of an entry has', async () => {
    await table.send('gm', 'character.create', {
      name: 'Bleys',
      kind: 'npc',
      hitPoints: 9,
      note: 'Zanzibar',
    });
    const search = (reader) => listEntries(reader, { text: 'bleys zanzibar', limit: 10 });
    expect(await readsFor('gm', search)).toEqual({ found: 1, reads: 1 });
    expect(await readsFor('ana', search)).toEqual({ found: 0, reads: 0 });
  });

  it('are none for the audit of a member who has done nothing, however many rolls others have undone', async () => {
    for (let round = 0; round < 100; round++) {
      await table.send('ana', 'dice.roll', { formula: '1d20' });
      await table.send('gm', 'ledger.undo');
    }
    const by = (member) => (reader) => listAudit(reader, { by: member, newestFirst: false, limit: 1000 });
    expect(await readsFor('eye', by('ben'))).toEqual({ found: 0, reads: 0 });
    // Every roll but the first repeats an undone one.
    expect((await readsFor('eye', by('ana'))).found).toBe(99);
  });
});
