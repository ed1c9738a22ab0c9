import { gzipSync } from 'node:zlib';
import { openExport, verifyExport } from '@ledger/ledger';
import { linesIn, textOf, withSortedKeys } from '@test/exports';
import { Server, withServer } from '@test/server';
import { Database } from '@test/sqlite';
import { rulebook } from '../../apps/api/src/rulebook.js';

const running = withServer();
let table;
let whole: string;

beforeAll(async () => {
  table = await running.server.table({ id: 'amber_1', name: 'Amber' });
  await table.gm.send('character.create', { id: 'zoe', name: 'Zoë 🦉', player: 'ana', hitPoints: 40 });
  await table.gm.send('character.damage', { character: 'zoe', formula: '2d6' }); // 9, 10
  await table.ben.send('note.add', { text: 'Two\nlines\u2028and a "quote"', visibility: 'private' }); // 11
  await table.gm.send('character.damage', { character: 'zoe', amount: 5 });
  await table.gm.send('ledger.undo'); // 13
  whole = await table.admin.get('/export');
});

const post = (body, query = '') => running.server.admin.request('POST', `/v1/imports${query}`, body);

function inStore(work, options = { readOnly: true }) {
  const database = new Database(running.server.store, options);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

const records = () => inStore((database) => database.value('SELECT count(*) FROM events'));

describe('an export', () => {
  it('is a header and every entry, with nothing derived', async () => {
    const [header, ...entries] = linesIn(whole);
    expect(header).toEqual({
      ledger: 'campaign-ledger',
      format: 1,
      campaign: 'amber_1',
      head: (await table.gm.get('')).head,
    });
    const served = (await table.gm.all('/entries')).map(({ undone, events, ...entry }) => ({
      ...entry,
      events: events.map(({ text, seenBy, ...event }) => event),
    }));
    expect(entries).toEqual(served);
  });

  it('can stop at a position, but not before the beginning', async () => {
    const { text, headers } = await table.eye.request('GET', '/export?at=9');
    expect(headers.get('content-disposition')).toBe('attachment; filename="amber_1-8.jsonl"');
    expect(linesIn(text).slice(1)).toEqual(linesIn(whole).slice(1, 7));
    expect((await table.eye.request('GET', '/export?at=0')).body.code).toBe('before-the-beginning');
  });
});

describe('an import', () => {
  it('keeps the hashes, the state and the secrets, with new keys and seeds', async () => {
    const { status, body } = await post(whole, '?id=copy');
    expect([status, body.id, body.name]).toEqual([201, 'copy', 'Amber']);
    const gm = running.server.caller(body.key);
    expect(await gm.all('/entries?at=13')).toEqual(await table.gm.all('/entries'));
    expect(await gm.all('/characters')).toEqual(await table.gm.all('/characters'));
    expect([401, 404]).toContain((await table.ana.in('copy').request('GET', '')).status);
    const ana = running.server.caller((await gm.ok('POST', '/members/ana/key')).key);
    expect((await ana.get('/entries/11')).events[0].sealed).toBe(true);

    expect((await gm.send('ledger.redo')).events[0].data.entries).toEqual([12]);
    await ana.send('dice.roll', { formula: '1d20' });
    expect(await gm.get('/verification')).toMatchObject({
      sound: true,
      unchecked: 0,
      reseeds: [14],
      draws: { checked: 2 },
    });
    expect((await post(await table.admin.in('copy').get('/export'))).status).toBe(201);
  });

  it('keeps its id on a server where that is free', async () => {
    const other = await Server.start({ inProcess: true });
    const imported = () => other.admin.ok('POST', '/v1/imports', whole);
    const ids = await imported()
      .then(async (first) => [first.id, (await imported()).id])
      .finally(() => other.stop());
    expect(ids).toEqual(['amber_1', 'amber-1']);
  });

  const escaped = (text) =>
    text.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const SAVED_AS = {
    'a byte order mark': (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'blank and padded lines': (text) => `\n${text.replaceAll('\n', ' \n\t\n  ')}`,
    'no last newline': (text) => text.trimEnd(),
    'UTF-16': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'sorted keys and escapes': (text) => escaped(textOf(withSortedKeys(linesIn(text)))),
  };

  it.each(Object.entries(SAVED_AS))('is the same from a file with %s', async (_, save) => {
    const { body } = await post(save(whole));
    expect(linesIn(await table.admin.in(body.id).get('/export?at=13')).slice(1)).toEqual(
      linesIn(whole).slice(1),
    );

    async function* byteByByte() {
      for (const byte of Buffer.from(save(whole))) yield Uint8Array.of(byte);
    }
    expect((await verifyExport(await openExport(byteByByte()), rulebook)).report).toMatchObject({
      sound: true,
      entries: 10,
    });
  });

  const withLine = (number, change) => () =>
    whole
      .split('\n')
      .map((line, index) => (index === number - 1 ? change(line) : line))
      .join('\n');

  it.each([
    ['nothing', () => '', 'unreadable-export', 1, 'the file is empty'],
    ['other JSON', () => '{"items":[]}\n', 'unreadable-export', 1, 'not the header'],
    ['a compressed file', () => gzipSync(whole), 'unreadable-export', 1, 'Unpack it'],
    [
      'a newer format',
      withLine(1, (line) => line.replace('"format":1', '"format":3')),
      'newer-format',
      1,
      'Upgrade',
    ],
    ['a damaged line', withLine(8, (line) => line.slice(20)), 'unreadable-export', 8, 'not JSON'],
    ['a file cut within a line', () => whole.slice(0, -50), 'unreadable-export', 11, 'cut short'],
    ['a file cut after a line', withLine(11, () => ''), 'unsound-export', 10, 'cut short'],
    [
      'a changed value',
      withLine(10, (line) => line.replaceAll('"amount":5', '"amount":1')),
      'unsound-export',
      10,
      'entry 12 fails the chain check',
    ],
    ['a file saved as Latin-1', () => Buffer.from(whole, 'latin1'), 'unsound-export', 7, 'another encoding'],
    ['decomposed accents', () => whole.normalize('NFD'), 'unsound-export', 7, 'did an editor normalise'],
    [
      'a salt in capitals',
      withLine(2, (line) => line.replace(/"salt":"./, '"salt":"A')),
      'unsound-export',
      2,
      'command.salt is not well-formed: must be 32 hex digits',
    ],
    ['two exports in one file', () => whole + whole, 'unsound-export', 12, 'format check'],
    [
      'an endless line',
      withLine(3, () => 'x'.repeat(9 * 1024 * 1024)),
      'unreadable-export',
      3,
      'longer than any entry',
    ],
    [
      'endless nesting',
      withLine(3, () => '['.repeat(1e5) + ']'.repeat(1e5)),
      'unsound-export',
      3,
      'format check',
    ],
    ["a player's export", () => table.ana.get('/export'), 'partial-export', 9, 'Export with the admin key'],
  ])(
    'refuses %s with the line and the cause, and leaves nothing behind',
    async (_, file, code, line, cause) => {
      const before = records();
      const { body } = await post(await file(), '?id=refused');
      expect(body).toMatchObject({ status: 400, code, line, detail: expect.stringContaining(cause) });
      expect(records()).toBe(before);
    },
  );

  it("leaves a refused file's id free, and refuses a taken one and a member's key", async () => {
    expect((await post(whole, '?id=refused')).status).toBe(201);
    expect((await post(whole, '?id=refused')).body.code).toBe('id-taken');
    expect((await table.gm.request('POST', '/v1/imports', whole)).status).toBe(403);
  });
});

describe('the store', () => {
  const OF_AMBER = `stream = (SELECT stream FROM events WHERE type = 'campaign.created' ORDER BY position LIMIT 1)`;

  it('holds the records that the format page describes', () => {
    const [roll, loss] = inStore((database) =>
      database
        .prepare(
          `SELECT type, metadata FROM events WHERE ${OF_AMBER} AND revision IN (8, 9) ORDER BY revision`,
        )
        .all(),
    ).map(({ type, metadata }) => ({ type, ...JSON.parse(metadata) }));
    const { events, format, seq, ...entry } = linesIn(whole)[7];
    expect(roll).toEqual({ type: 'dice.rolled', format, audience: 'everyone', salt: events[0].salt });
    expect(loss).toEqual({
      type: 'hit-points.lost',
      format,
      audience: 'everyone',
      salt: events[1].salt,
      entry: { first: 9, ...entry },
      private: { nextSeeds: { open: expect.stringMatching(/^[0-9a-f]{64}$/) } },
    });
  });

  it('is caught out by /verification when edited behind a running server, in a secret too', async () => {
    const edit = (revision, from, to) =>
      inStore(
        (database) =>
          database.exec(`DROP TRIGGER IF EXISTS events_refuse_update;
            UPDATE events SET data = replace(data, '${from}', '${to}') WHERE ${OF_AMBER} AND revision = ${revision}`),
        { readOnly: false },
      );
    expect((await table.eye.get('/verification')).sound).toBe(true);
    edit(10, 'Two', 'Six');
    expect(await table.eye.get('/verification')).toMatchObject({
      sound: false,
      head: { seq: 10 },
      fault: { entry: 11, check: 'chain' },
    });
    edit(6, '{', '');
    expect(await table.eye.get('/verification')).toMatchObject({
      sound: false,
      fault: { entry: 7, check: 'format' },
    });
  });
});
