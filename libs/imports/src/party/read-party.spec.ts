import { actor } from '@test/actors';
import { jsonLines } from '@test/chat-logs';
import { readParty } from './read-party.js';

const read = (file: string | Buffer, encoding?: string) => readParty([Buffer.from(file)], encoding);
const charactersIn = async (file, encoding?: string) =>
  (await read(file, encoding)).characters.map(({ where: _, ...rest }) => rest);

describe('a spreadsheet', () => {
  const ROWS = [
    ['Name', 'Kind', 'Player', 'HP', 'XP', 'Level', 'Dex', 'Gold'],
    ['Zoë', 'PC', 'Ana', '27/40', '1200', '3', '-1', '15'],
    ['Bog Hag', 'NPC', '', '52', '', '', '2', ''],
  ];
  const joined = (separator = ',', end = '\n', rows = ROWS) =>
    rows.map((row) => row.join(separator) + end).join('');
  const CLEAN = joined();

  it.each([
    ['that is clean', CLEAN],
    ['of pasted cells', joined('\t', '\r\n')],
    ['with semicolons and 1.200', joined(';').replace('1200', '1.200')],
    ['with "1,200"', CLEAN.replace('1200', '"1,200"')],
    ['with 1.20E+03', CLEAN.replace('1200', '1.20E+03')],
    ['with a stated separator', `sep=|\n${joined('|')}`],
    ['with a title and blank rows', `Our party, spring; by Ana\n\n${joined(',', '\n,,,\n')}`],
    ['with headers in capitals', CLEAN.replace(/.*/, (header) => header.toUpperCase())],
    ['with accents in its headers', CLEAN.replace('Name', 'Námé').replace('XP', 'Expérience')],
    ['with a byte order mark', `\ufeff${CLEAN}`],
    ['in UTF-16', Buffer.from(`\ufeff${joined('\t')}`, 'utf16le')],
    ['whose title starts as a bitmap does', `BM campaign\n${CLEAN}`],
    ['with decomposed letters and a true minus', CLEAN.normalize('NFD').replace('-1', '−1')],
    ['with a row of totals', `${CLEAN}Total,,,,1200,,,15\n`],
  ])('%s gives the party', async (_, file) => {
    expect(await charactersIn(file)).toEqual([
      {
        name: 'Zoë',
        kind: 'pc',
        player: 'Ana',
        hitPoints: 40,
        currentHitPoints: 27,
        xp: 1200,
        level: 3,
        stats: { dex: -1, initiative: -1 },
        resources: { gold: 15 },
      },
      {
        name: 'Bog Hag',
        kind: 'npc',
        hitPoints: 52,
        currentHitPoints: 52,
        stats: { dex: 2, initiative: 2 },
        resources: {},
        notes: [
          {
            about: expect.stringMatching(/^level$/i),
            text: 'The empty cell gives no level, so they start at level 1.',
          },
        ],
      },
    ]);
  });

  it.each(['Max HP,Current HP\nZoë,40,27', 'HP,hp_max\nZoë,27,40', 'Hit Points,Current HP\nZoë,40,27'])(
    'takes hit points from %j',
    async (rest) => {
      expect(await charactersIn(`Name,${rest}`)).toMatchObject([{ hitPoints: 40, currentHitPoints: 27 }]);
    },
  );

  it.each([
    'Party\nName,HP,AC\nZoë,10,12\n\nNPCs\nName,AC,HP\nOgre,11,59',
    'Party\nName,HP,AC\nZoë,10,12\nMonsters,,\nOgre,59,11',
    'Hero,HP,AC\nZoë,10,12\n\nIn the cellar\nMonster,AC,HP\nOgre,11,59',
    'PC,HP,AC\nZoë,10,12\nAC,NPC Name,HP\n11,Ogre,59',
    'Name,Role,HP,AC\nZoë,PC,10,12\nOgre,NPC,59,11',
    'Name,NPC?,HP,AC\nZoë,FALSE,10,12\nOgre,TRUE,59,11',
    'Name,NPC,HP,AC\nZoë,,10,12\nOgre,x,59,11',
    'Name,Kind,Player,HP,AC\nZoë,PC,Ana,10,12\nOgre,,NPC,59,11',
    'Name,Kind,Player,HP,AC\nZoë,PC,Ana,10,12\nOgre,,The DM,59,11',
  ])('tells the NPC from the player character in %j', async (file) => {
    expect(await charactersIn(file)).toMatchObject([
      { name: 'Zoë', kind: 'pc', hitPoints: 10, stats: { ac: 12 } },
      { name: 'Ogre', kind: 'npc', hitPoints: 59, stats: { ac: 11 } },
    ]);
  });

  it.each([
    'Name,HP\nLich,135',
    'Character,HP\nLich,135',
    'Name,Kind,HP\nLich,,135',
    'Name,Player,HP\nLich,Sam,135',
    'Name,NPC,HP\nLich,,135\nZoë,no,10',
    'Name,Kind,Hidden\nLich,PC,yes',
    'Name,Kind,Player\nLich,Character,DM',
  ])('guesses an NPC where %j settles nothing', async (file) => {
    expect((await charactersIn(file))[0]).toMatchObject({ name: 'Lich', kind: 'npc', guessed: true });
  });

  it.each([
    ['Hidden', '', 'yes'],
    ['Hidden?', '0', '1'],
    ['hidden_from_players', 'FALSE', 'until session 3'],
    ['GM only', 'no', '✔️'],
    ['Visible', 'yes', 'no'],
    ['Visibility', 'public', 'GM'],
    ['Secret', 'Is a spy', 'x'],
  ])('reads a column %s, and makes no stat of it', async (header, shown, hidden) => {
    const found = await charactersIn(`Party\nName,${header}\nZoë,${shown}\nLich,${hidden}`);
    expect(found.map(({ kind, hidden, stats }) => [kind, hidden, stats])).toEqual([
      ['pc', undefined, {}],
      ['npc', true, {}],
    ]);
  });

  it('hides nobody for a skill, a language or a distance', async () => {
    const found = await charactersIn(
      'Name,Kind,Hide,Known,Visibility\nMira,PC,7,Elvish,60 ft\nTor,PC,1,Orcish,30 ft',
    );
    expect(found.map(({ kind, stats }) => [kind, stats.hide])).toEqual([
      ['pc', 7],
      ['pc', 1],
    ]);
  });

  it.each(['Bosses', ''])('ends the party at the row %j', async (row) => {
    const found = await charactersIn(`Name,HP\nParty\nMira,20\nTor,9\n${row}\nLich,135`);
    expect(found.filter(({ kind }) => kind === 'pc').map(({ name }) => name)).toEqual(['Mira', 'Tor']);
    expect(found.at(-1)).toMatchObject({ name: 'Lich', guessed: true });
  });

  it('takes no character for a header', async () => {
    const found = await charactersIn('Name,Role,AC\nMax,PC,12\nHero,PC,\nName,Role,AC\nOgre,NPC,11');
    expect(found.map(({ name }) => name)).toEqual(['Max', 'Hero', 'Ogre']);
  });

  it('is read in the code page that is named, and refused if none is', async () => {
    const file = Buffer.from('Name\n\xa3ucja\x92s owl', 'latin1');
    expect(await charactersIn(file, 'windows-1250')).toMatchObject([{ name: 'Łucja’s owl' }]);
    expect(await charactersIn(file, 'windows-1252')).toMatchObject([{ name: '£ucja’s owl' }]);
    await expect(read(file)).rejects.toThrow(
      "encoding must name the file's code page, since it is not valid UTF-8",
    );
  });

  it('says what it leaves out', async () => {
    expect((await read('Name,Class,AC,Dex\nZoë,Bard,14.5,#REF!\n,Monk,12')).skipped).toEqual([
      { where: 'row 3', why: 'It has no name' },
      { where: 'column "Dex"', why: 'It holds only errors of the spreadsheet' },
    ]);
  });

  it.each([
    ['Name,HP\nZoë,3/4/2026', 'looks like a date'],
    ['Name,HP\nZoë,41/40', 'Row 2 has 41 hit points and a maximum of only 40'],
    ['Name,HP,Max HP\nZoë,27/40,50', '"27/40", which disagrees with another column'],
    ['Name,Zoë,Bo\nHP,10,12\nXP,300,400', 'Give each character a row'],
    ['Name,XP\nZoë,1,200', 'Row 2 has more cells than the header'],
    ['Name,XP,Experience\nZoë,1,2', '"XP" and "Experience" mean the same'],
    ['Name,HP\n"Zoë,4\nBo,5', 'Row 2 opens a quotation mark'],
    ['Kind,HP\nPC,27\nNPC,52', 'a column called Name'],
    ['HP,XP\n1,2', 'a column called Name'],
    [`PK\x03\x04${'\0'.repeat(26)}`, 'but no .xlsx. From a spreadsheet, save it as .xlsx or CSV'],
    [
      Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex'),
      'such as .xls, or one with a password. From a spreadsheet',
    ],
    ['%PDF-1.4\nName,HP\nZoë,4', 'a .pdf file'],
  ])('refuses %j', async (file, cause) => {
    await expect(read(file)).rejects.toThrow(cause);
  });

  it('refuses one that is too large', async () => {
    await expect(read(`Name\n${'Zoë\n'.repeat(100_000)}`)).rejects.toMatchObject({ code: 'file-too-large' });
  });
});

describe('Foundry actors', () => {
  const { system, _stats, ...bare } = actor();

  it.each([
    ['an export', JSON.stringify(actor(), null, 2)],
    ['a wrapped export', JSON.stringify({ systemId: 'dnd5e', actor: actor() })],
    ['a list', JSON.stringify([actor()])],
    ['version 9', JSON.stringify({ ...bare, data: system, items: [{ type: 'class', data: { levels: 3 } }] })],
    [
      'a store',
      jsonLines([
        actor({ _id: 'a', name: 'Old' }),
        actor({ _id: 'b' }),
        actor({ _id: 'a' }),
        { $$deleted: true, _id: 'b' },
      ]),
    ],
  ])('are read from %s', async (_, file) => {
    expect(await charactersIn(file)).toEqual([
      {
        name: 'Mirela',
        kind: 'pc',
        hitPoints: 24,
        currentHitPoints: 17,
        temporaryHitPoints: 0,
        xp: 1200,
        level: 3,
        stats: { str: -1, dex: 3, con: 2, int: 0, wis: 1, cha: -1, initiative: 3 },
        resources: { gp: 35, sp: 4, 'Hit dice': expect.objectContaining({ current: 3, max: 3 }) },
      },
    ]);
  });

  it.each([
    [{ ownership: { default: 0 } }, 'npc', true],
    [{ ownership: { default: 1, maker: 3 } }, 'npc', true],
    [{ permission: { default: 0, maker: 3, other: 0 } }, 'npc', true],
    [{ ownership: { default: 0, maker: 3, player: 3 } }, 'pc', undefined],
    [{ ownership: { default: 2 } }, 'pc', undefined],
    [{ type: 'npc', ownership: { default: 3 } }, 'npc', undefined],
  ])('with %j are taken for the kind %s', async (fields, kind, guessed) => {
    const [found] = await charactersIn(JSON.stringify(actor(fields)));
    expect([found.kind, found.guessed]).toEqual([kind, guessed]);
  });

  it('have a maximum that is not stored worked out from their classes', async () => {
    const advancement = { a: { type: 'HitPoints', value: { 1: 'max', 2: 'avg', 3: 3 } } };
    const items = [{ type: 'class', system: { levels: 3, hd: { denomination: 'd8' }, advancement } }];
    const hp = { value: 5, max: null, tempmax: 5, bonuses: { level: '1', overall: '2 * @prof' } };
    // The dice give 8 + 5 + 3, Constitution 6, the bonuses 3 and 4, and the temporary maximum 5.
    expect(await charactersIn(JSON.stringify(actor({ items }, { attributes: { hp } })))).toMatchObject([
      { hitPoints: 34 },
    ]);
  });

  it('are in the code page that is named, unless they are UTF-8', async () => {
    const file = JSON.stringify(actor({ name: 'Zoë' }));
    expect(await charactersIn(file, 'windows-1252')).toMatchObject([{ name: 'Zoë' }]);
    expect(await charactersIn(Buffer.from(file, 'latin1'), 'windows-1252')).toMatchObject([{ name: 'Zoë' }]);
    await expect(read(Buffer.from(file, 'latin1'))).rejects.toThrow("must name the file's code page");
  });

  it('are refused with the cause if none can be taken', async () => {
    await expect(read(JSON.stringify(actor({ name: '' })))).rejects.toThrow(
      'line 1 is left out: It has no name',
    );
  });

  it('leave out a vehicle, and are refused for another system', async () => {
    const { skipped } = await read(jsonLines([actor(), actor({ name: 'Cart', type: 'vehicle' })]));
    expect(skipped).toEqual([{ where: 'line 2 (Cart)', why: 'It is a vehicle, not a character or an NPC' }]);
    await expect(read(JSON.stringify(actor({ _stats: { systemId: 'pf2e' } })))).rejects.toThrow(
      'is for pf2e',
    );
  });
});
