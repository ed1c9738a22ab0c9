import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { LedgerClient } from '@ledger/client';
import { actor } from '@test/actors';
import {
  foundryLines,
  foundryMessage,
  manyRolls,
  msgdataArchive,
  renderedArchive,
  TWO_YEARS,
  WRITERS,
} from '@test/chat-logs';
import { everythingFetchedBy } from '@test/outsider';
import { runProgram, scratchFolder, withSharedServer } from '@test/server';
import { packWorkbook, sheetXml } from '@test/workbooks';
import { ClassicLevel } from 'classic-level';

const held = withSharedServer();
const newTable = () => held.server.table({ rulesets: [] });
const importLog = (caller, file, query = '') => caller.ok('POST', `/imports/log${query}`, file);
const importParty = (caller, file, query = '') => caller.ok('POST', `/imports/characters${query}`, file);
const importedBy = async (caller) => (await caller.get('/stats/dice?source=imported')).rolls;
const PARTY =
  'Name,Kind,Player,HP,XP,Level,Dex,Gold\nMirela,PC,Ana,27/40,1200,3,2,15\nBog Hag,NPC,,52,,,1,\n';

it('previews no import into an archived campaign', async () => {
  const { gm } = await newTable();
  await importParty(gm, PARTY);
  await gm.send('campaign.archive');
  for (const [route, file] of Object.entries({ characters: PARTY, log: foundryLines(TWO_YEARS) })) {
    const { status, body } = await gm.request('POST', `/imports/${route}?dryRun=true`, file);
    expect([status, body.code]).toEqual([409, 'archived']);
  }
});

describe('a party', () => {
  it('is previewed, imported once, and taken back by one undo', async () => {
    const { gm, ana } = await newTable();
    const head = await gm.head();
    const preview = await gm.request('POST', '/imports/characters?dryRun=true', PARTY);
    expect([preview.status, await gm.head()]).toEqual([200, head]);
    const { status, body } = await gm.request('POST', '/imports/characters', PARTY);
    expect([status, body.characters, body.skipped]).toEqual([
      201,
      ['mirela', expect.stringMatching(/^npc-/)],
      [],
    ]);
    const byAlias = JSON.parse(JSON.stringify(body).replaceAll(body.characters[1], 'bog-hag'));
    expect(preview.body).toEqual({ ...byAlias, entry: null });
    expect(await ana.get('/characters/mirela')).toMatchObject({
      player: 'ana',
      hitPoints: { current: 27, max: 40 },
      xp: 1200,
      level: 3,
      stats: { dex: 2 },
      resources: { gold: { current: 15 } },
    });

    expect(await importParty(gm, PARTY)).toMatchObject({ characters: [], entry: null, skippedInAll: 2 });
    await gm.send('ledger.undo');
    expect(await gm.all('/characters')).toEqual([]);
    expect(await gm.get('/verification')).toMatchObject({ sound: true });
  });

  it('tells the players nothing of its NPCs, until one is revealed', async () => {
    const tables = await Promise.all(
      [
        'Lich,DM,21,135\nMirela,Ana,,40\nGoblin 1,,1,7\nGoblin 2,,1,7',
        'Mirela,Ana,,40\nVecna,Sam,30,400\nDragon,GM,17,256\nGoblin,NPC,2,9',
      ].map(async (rows, index) => {
        const table = await newTable();
        await importParty(table.gm, `Name,Player,CR,HP\n${rows}`);
        await table.gm.send('character.reveal', { character: ['goblin-2', 'goblin'][index] });
        return table;
      }),
    );
    const [one, other] = await Promise.all(
      tables.map(({ ana }) => everythingFetchedBy(ana, ['/characters/lich'])),
    );
    expect(one).toEqual(other);
    expect(one['/characters'].map(({ name, kind }) => [name, kind])).toEqual([
      ['Mirela', 'pc'],
      ['Goblin', 'npc'],
    ]);
    expect(await importParty(tables[0].gm, 'Name\nGoblin 1\nGoblin 2')).toMatchObject({ entry: null });
  });

  it('says which kinds are guesses, and lets the GM choose them', async () => {
    const { gm } = await newTable();
    const file =
      'Name,Kind,Player,Hidden\nZoë,,,\nBo,,Sam,\nTor,,Ben,\nOwl,NPC,Ana,\nSpy,PC,Ana,yes\nLich,NPC,,';
    const client = new LedgerClient({ url: held.server.url, key: gm.key }).campaign();
    const preview = async (options) =>
      (await client.importCharacters(file, { dryRun: true, ...options })).sheets
        .map(({ name, kind, hidden, guessed }) => `${name} ${hidden ? 'hidden' : kind}${guessed ? '?' : ''}`)
        .join(', ');
    expect(await preview({})).toBe('Zoë hidden?, Bo hidden?, Tor pc, Owl npc, Spy hidden?, Lich hidden');
    expect(await preview({ guessed: 'pc' })).toBe('Zoë pc, Bo pc, Tor pc, Owl npc, Spy hidden?, Lich hidden');
    expect(await preview({ kinds: { zoë: 'pc', Bo: 'npc', Tor: 'npc', Spy: 'pc' } })).toBe(
      'Zoë pc, Bo hidden, Tor hidden, Owl npc, Spy pc, Lich hidden',
    );
    expect((await client.importCharacters(file, { dryRun: true, only: 'pc' })).skipped[0]).toEqual({
      where: 'row 2',
      why: 'The file does not say that Zoë is a player character',
    });
    await expect(preview({ kinds: { Zed: 'pc' } })).rejects.toThrow(
      'kinds names "Zed", who is not in the file',
    );
    await expect(preview({ kinds: { Bo: 'boss' } })).rejects.toThrow('gives each name pc or npc');
  });

  it('may be Foundry actors, through the client', async () => {
    const { gm } = await newTable();
    const client = new LedgerClient({ url: held.server.url, key: gm.key }).campaign();
    const file = new Blob([JSON.stringify([actor(), actor({ name: 'Wolf', type: 'npc' })])]);
    expect((await client.importCharacters(file, { only: 'pc' })).characters).toEqual(['mirela']);
    expect(await gm.all('/characters')).toMatchObject([
      { stats: { dex: 3 }, resources: { gp: { current: 35 } } },
    ]);
  });

  it('has notes beside each character, in the preview and in the import, and rolls initiative with its bonus', async () => {
    const { gm } = await newTable();
    const file = 'Name,Kind,Initiative,Initiative Bonus,Gold\nLich,NPC,,4,\nFay,PC,17,2,12.5';
    const notes = [
      { about: 'Initiative', text: '"17" is taken for a rolled total, and is left out.' },
      { about: 'Gold', text: '"12.5" is rounded down to 12.' },
    ];
    for (const query of ['?dryRun=true', ''])
      expect((await importParty(gm, file, query)).sheets).toMatchObject([
        { name: 'Lich', notes: [] },
        { name: 'Fay', stats: { initiative: 2 }, resources: { gold: 12 }, maxima: {}, notes },
      ]);
    const { events } = await gm.send('encounter.start', { characters: ['fay'] });
    expect(events.find(({ type }) => type === 'dice.rolled').data.formula).toBe('1d20+2[initiative]');
  });

  it('may be several files, which make one entry', async () => {
    const { gm } = await newTable();
    const client = new LedgerClient({ url: held.server.url, key: gm.key }).campaign();
    const files = [
      new File([JSON.stringify(actor({ name: 'Åsa' }))], 'asa.json'),
      new File(
        [
          packWorkbook({
            Party: sheetXml([
              ['Name', 'HP'],
              ['Tor', 30],
              ['Åsa', 9],
            ]),
          }),
        ],
        'party.xlsx',
      ),
      new File([Buffer.from('Name\nZo\xeb', 'latin1')], 'old.csv'),
    ];
    await expect(client.importCharacters(files)).rejects.toThrow('The file "old.csv": encoding must name');
    expect(await client.importCharacters(files, { encoding: 'windows-1252' })).toMatchObject({
      format: 'mixed',
      sheets: [{ name: 'Åsa' }, { name: 'Tor' }, { name: 'Zoë' }],
      skipped: [{ where: 'file "party.xlsx", sheet "Party", row 3' }],
    });
    await gm.send('ledger.undo');
    expect(await gm.all('/characters')).toEqual([]);
    await expect(client.importCharacters([])).rejects.toMatchObject({ status: 400 });
  });

  it('is refused in its preview too, if it has more characters or numbers than an import has room for', async () => {
    const { gm } = await newTable();
    const list = (count, stats) => {
      const names = Array.from({ length: stats }, (_, n) => `,${'skill'.repeat(12)}${n}`).join('');
      return `Name,Kind${names}\n${`Guard,PC${',1'.repeat(stats)}\n`.repeat(count)}`;
    };
    const refuse = async (file) =>
      (await gm.request('POST', '/imports/characters?dryRun=true', file)).body.detail;
    expect(await refuse(list(501, 0))).toContain('the first 500 of these 501');
    // Each has 90 names of about 62 letters, which is just under 6 KiB of the 96.
    expect(await refuse(list(20, 90))).toContain('the first 16 of these 20');
    expect((await importParty(gm, list(16, 90))).characters).toHaveLength(16);
  });

  it('is refused in a code page until that is named', async () => {
    const { gm } = await newTable();
    const file = Buffer.from('Name\r\nZo\xeb', 'latin1');
    expect((await gm.request('POST', '/imports/characters', file)).body).toMatchObject({
      status: 400,
      errors: [{ field: 'encoding', message: expect.stringContaining('windows-1252') }],
    });
    expect((await importParty(gm, file, '?encoding=windows-1252')).sheets).toMatchObject([{ name: 'Zoë' }]);
  });

  it('is refused whole for one bad row, or for a character whom the rules refuse in its last entry', async () => {
    const { gm } = await newTable();
    expect((await gm.request('POST', '/imports/characters', `${PARTY}Bo,PC,,#REF!`)).body).toMatchObject({
      status: 400,
      code: 'invalid-file',
      line: 4,
    });
    await gm.send('character.create', { name: 'Lich', id: 'old-man', hidden: true });
    const crowd = `Name,Kind\n${'Guard,PC\n'.repeat(40)}Old Man,PC`;
    expect((await gm.request('POST', '/imports/characters', crowd)).body.code).toBe('id-taken');
    expect(await gm.all('/characters')).toHaveLength(1);
  });

  it('takes an entry for each 40, which are undone and revealed as one import', async () => {
    const { gm, ana } = await newTable();
    const rows = (count, make) => Array.from({ length: count }, (_, n) => `${make(n + 1)}\n`).join('');
    const file = `Name,Kind\n${rows(79, (n) => `Hero ${n},PC`)}${rows(2, (n) => `Goblin ${n},NPC`)}`;
    const preview = await importParty(gm, file, '?dryRun=true');
    const { entry, sheets } = await importParty(gm, file);
    expect(sheets.map(({ name }) => name)).toEqual(preview.sheets.map(({ name }) => name));
    expect(await gm.all('/entries?command=party.import')).toHaveLength(3);

    await gm.send('character.reveal', { characters: ['goblin-1', 'goblin-2'] });
    expect((await ana.all('/characters')).slice(79).map(({ label }) => label)).toEqual([
      'Goblin',
      'Goblin (2)',
    ]);
    await gm.send('ledger.undo', { entry, cascade: true });
    expect(await gm.all('/characters')).toEqual([]);
    expect(await gm.get('/verification')).toMatchObject({ sound: true });
  });
});

describe('past rolls', () => {
  it.each(Object.entries(WRITERS))(
    'come from %s, and an overlapping log adds only what is new',
    async (format, write) => {
      const { gm, ana } = await newTable();
      const head = await gm.head();
      const preview = await gm.request('POST', '/imports/log?dryRun=true', write(TWO_YEARS));
      expect([preview.status, await gm.head()]).toEqual([200, head]);
      expect(preview.body).toMatchObject({
        format,
        messages: 5,
        rolls: 5,
        secret: 1,
        from: '2019-03-01T12:00:00.000Z',
        entry: null,
      });

      expect(await importLog(gm, write(TWO_YEARS.slice(0, 4)))).toMatchObject({ rolls: 4 });
      expect(await importLog(gm, write(TWO_YEARS))).toMatchObject({ rolls: 1, alreadyImported: 4 });
      expect(await importLog(gm, write(TWO_YEARS))).toMatchObject({ rolls: 0, entry: null });
      expect([await importedBy(gm), await importedBy(ana), (await gm.get('/stats/dice')).rolls]).toEqual([
        5, 4, 0,
      ]);
      expect(await gm.get('/verification')).toMatchObject({ sound: true, draws: { checked: 0, entered: 0 } });
    },
  );

  it("belong to the character of the speaker's name, or to whom the GM chose, and are found by a search", async () => {
    const { gm, ana } = await newTable();
    await importParty(gm, PARTY);
    const client = new LedgerClient({ url: held.server.url, key: gm.key }).campaign();
    const { speakers } = await client.importLog(msgdataArchive(TWO_YEARS), {
      speakers: { 'tobin r.': 'member:ben' },
    });
    expect(speakers).toEqual([
      { name: 'Mirela', rolls: 3, character: 'mirela' },
      { name: 'Tobin R.', rolls: 1, member: 'ben' },
      { name: 'Keeper (GM)', rolls: 1 },
    ]);
    const found = async (caller, q) => (await caller.all(`/events?q=${q}`)).map(({ text }) => text);
    expect(await found(ana, 'tobin')).toEqual(['ben (as Tobin R.) rolled 2d6 in Roll20 on 2019-03-02: 7']);
    expect([(await found(gm, 'keeper')).length, await found(ana, 'keeper')]).toEqual([1, []]);

    const { rollers } = await ana.get('/stats/luck');
    expect(rollers).toMatchObject([
      {
        member: 'ana',
        rolls: 3,
        average: 13,
        twenties: 1,
        ones: 1,
        years: [
          { year: 2019, average: 19 },
          { year: 2020, average: 1 },
        ],
      },
      { member: 'ben', rolls: 1, d20s: 0, average: null, luck: 0 },
    ]);
    // 39 on three d20s is 7.5 above fair, and their standard deviation is the root of 3 × 399 / 12.
    expect(rollers[0].luck).toBeCloseTo(0.751, 3);
  });

  it('stay out of a session but for one line, and one undo with cascade takes back a long log', async () => {
    const { gm, ana } = await newTable();
    await importParty(gm, PARTY);
    await gm.send('session.start');
    const { entry } = await importLog(gm, foundryLines(manyRolls(700)));
    await gm.send('note.add', { text: 'A secret', visibility: 'private' });
    await gm.send('session.end');

    const types = (await gm.all('/events?session=1')).map(({ type }) => type);
    expect(types).toEqual(['session.started', 'log.imported', 'note.added', 'session.ended']);
    const lines = (await gm.all('/entries?session=1')).map(({ seq }) => seq);
    expect(lines).toHaveLength(4);
    const feed = await ana.all('/entries?imported=false&order=desc&limit=2');
    expect(feed.slice(0, 4).map(({ seq }) => seq)).toEqual(lines.toReversed());
    expect((await gm.streamed('/sessions/1/replay?speed=1000000')).map(({ seq }) => seq)).toEqual(lines);
    const recap = await gm.get('/sessions/1/recap');
    expect(recap).toContain('An import of 700 past rolls from Foundry begins');
    expect(recap).not.toMatch(/Mirela|Natural/);

    await gm.send('ledger.undo', { entry, cascade: true });
    expect(await importedBy(gm)).toBe(0);
    expect(await importLog(gm, foundryLines(manyRolls(3)))).toMatchObject({ rolls: 3 });
  });

  it('are each added once when a log is sent twice at a time', async () => {
    const { gm } = await newTable();
    const file = foundryLines(manyRolls(600));
    await Promise.all([importLog(gm, file), importLog(gm, file)]);
    expect(await importedBy(gm)).toBe(600);
  });

  it('are refused with nothing written if the file is cut, or a speaker is given to nobody known', async () => {
    const { gm } = await newTable();
    const head = await gm.head();
    const cut = await gm.request('POST', '/imports/log', foundryLines(manyRolls(900)).slice(0, -20));
    expect(cut.body).toMatchObject({ status: 400, code: 'invalid-file', line: 900 });
    const stranger = await gm.request(
      'POST',
      '/imports/log?speakers={"Mirela":"nobody"}',
      foundryLines(TWO_YEARS),
    );
    expect([stranger.body.code, await gm.head()]).toEqual(['unknown-character', head]);
  });

  it('are refused before they are sent if their length is past the limit', async () => {
    const { gm } = await newTable();
    const headers = { authorization: `Bearer ${gm.key}`, 'content-length': 256 * 1024 ** 2 + 1 };
    const upload = request(gm.urlOf('/imports/log'), { method: 'POST', headers });
    upload.flushHeaders();
    const [{ statusCode }] = await once(upload, 'response');
    upload.destroy();
    expect(statusCode).toBe(413);
  });
});

it("brings a spreadsheet's text onto the sheets, but for what may not be for the players", async () => {
  const { gm, ben } = await newTable();
  const file =
    'Name,Kind,Class,Hair colour,Notes,Secreto,E-mail\nMirela,PC,Bard 3,Red,Is the heir,Owes money,m@example.org\nHag,NPC,Witch,,,,';
  const { sheets, skipped } = await importParty(gm, file);
  expect(sheets.map(({ fields }) => fields)).toEqual([
    { class: 'Bard 3', 'hair colour': 'Red' },
    { class: 'Witch' },
  ]);
  expect(skipped.map(({ where }) => where)).toEqual(
    expect.arrayContaining(['column "Notes"', 'column "E-mail"']),
  );
  expect(await ben.get('/characters/mirela')).toMatchObject({ level: 3, fields: sheets[0].fields });
  expect(JSON.stringify(await ben.all('/entries'))).not.toMatch(/heir|money|example|Witch/);
});

it("brings a Foundry actor's gear, and keeps an NPC's and the real name of what is unidentified from the table", async () => {
  const items = (real: string) => [
    { name: 'Arrow', type: 'consumable', system: { quantity: 20 } },
    { name: 'Arrow', type: 'consumable', system: { quantity: 5 } },
    { name: 'Torch', type: 'consumable', system: { quantity: 0 } },
    { name: 'Bite', type: 'weapon', system: { type: { value: 'natural' } } },
    { name: 'Fireball', type: 'spell', system: {} },
    { name: real, type: 'equipment', system: { identified: false, unidentified: { name: 'Old ring' } } },
  ];
  async function imported(real: string, hagsItems: object[]) {
    const table = await newTable();
    const actors = [actor({ items: items(real) }), actor({ name: 'Hag', type: 'npc', items: hagsItems })];
    await importParty(table.gm, JSON.stringify(actors));
    return table;
  }
  const [one, other] = [await imported('Ring of Doom', items('Eye')), await imported('Tin ring', [])];
  expect(await one.gm.all('/items?holder=mirela')).toMatchObject([
    { name: 'Arrow', quantity: 25 },
    { name: 'Old ring', quantity: 1, truth: 'Ring of Doom' },
  ]);
  expect(await one.gm.all('/items?holder=hag')).toMatchObject([{ secret: true }, { truth: 'Eye' }]);
  expect(await one.ben.all('/items')).toHaveLength(2);
  expect(await everythingFetchedBy(one.ben)).toEqual(await everythingFetchedBy(other.ben));
});

it("are both the GM's alone, even as a dry run", async () => {
  const { ana, eye } = await newTable();
  for (const caller of [ana, eye])
    for (const path of ['log', 'characters', 'log?dryRun=true', 'characters?dryRun=true'])
      expect((await caller.request('POST', `/imports/${path}`, PARTY)).status).toBe(403);
});

it("show an outsider nothing of a secret roll or of an NPC's numbers", async () => {
  async function seen(npc: string, secretRoll: object) {
    const { gm, ben } = await newTable();
    await gm.send('session.start');
    await importParty(gm, `Name,Kind,HP,Dex,Gold,Silver\nMirela,PC,9,1,2,3\nBog Hag,NPC,${npc}`);
    await importLog(gm, renderedArchive([TWO_YEARS[0], { ...TWO_YEARS[3], ...secretRoll }]));
    return everythingFetchedBy(ben, [
      '/stats/dice?source=imported',
      '/events?q=mirela',
      '/entries?q=hag',
      '/entries?imported=false',
    ]);
  }
  expect(await seen('52,,,', { who: 'Mirela', faces: [20] })).toEqual(
    await seen('3/9,4,100,7', { who: 'Bog Hag', faces: [1, 2] }),
  );
});

describe('campaign-ledger import-log', () => {
  let folder: string;
  beforeEach(() => void (folder = scratchFolder()));
  afterEach(() => rmSync(folder, { recursive: true, force: true }));
  const run = (path, { key }, ...more) =>
    runProgram(['import-log', path, '--url', held.server.url, '--key', key, ...more]);

  it("sends a world's LevelDB folder, which Foundry may have open, and not its stale messages.db", async () => {
    const { gm } = await newTable();
    mkdirSync(join(folder, 'data'));
    writeFileSync(join(folder, 'data/messages.db'), foundryLines(TWO_YEARS.slice(0, 1)));
    const store = new ClassicLevel(join(folder, 'data/messages'), { valueEncoding: 'json' });
    for (const message of TWO_YEARS.map(foundryMessage)) await store.put(`!messages!${message._id}`, message);
    const files = readdirSync(store.location);
    const { code, stdout, stderr } = await run(folder, gm, '--speaker', 'Tobin R.=member:ben');
    expect(readdirSync(store.location)).toEqual(files);
    await store.close();
    expect([code, stderr]).toEqual([0, expect.stringContaining('Sent 100%')]);
    expect(stdout).toContain('Imported 5 rolls from 5 messages');
    expect(stdout).toContain('Tobin R.: 1 roll, as member:ben');
  });

  it('says why a file was refused', async () => {
    const file = join(folder, 'chat.html');
    writeFileSync(file, renderedArchive(TWO_YEARS).slice(0, -50));
    expect(await run(file, (await newTable()).gm)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('The file is cut off'),
    });
  });
});
