import { readFileSync } from 'node:fs';
import { packWorkbook, sheetXml } from '@test/workbooks';
import type { Party } from './party.js';
import { readParty } from './read-party.js';

// Each fixture was saved by the program that it is named after.
const load = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const read = (file: Buffer) => readParty([file]);
const listSkipped = ({ skipped }: Party) => skipped.map(({ where, why }) => `${where}: ${why}`);
const toSheet = (csv: string) => sheetXml(csv.split('\n').map((line) => line.split(',')));
const withColumns = (columns: string, sheet: string) =>
  sheet.replace('<sheetData>', `<cols>${columns}</cols>$&`);

describe('a workbook', () => {
  it('gives what its sheets show', async () => {
    // The party is below a merged title, and its header has two rows. The level is merged across both characters. XP,
    // the modifiers and Tor's gold are formulas, the hit points have become dates, and Zoë's weight of 62.6 shows as 63.
    const { characters, skipped } = await read(load('libreoffice.xlsx'));
    expect(characters).toMatchObject([
      {
        where: 'sheet "Party", row 5',
        name: 'Zoë',
        kind: 'pc',
        currentHitPoints: 12,
        hitPoints: 20,
        xp: 6500,
        level: 5,
        stats: { dex: 3, initiative: 5, weight: 63 },
        resources: { gold: 1 },
        notes: [{ about: 'HP' }, { about: 'Gold' }],
      },
      {
        name: 'Tor',
        currentHitPoints: 12,
        hitPoints: 45,
        level: 5,
        stats: { dex: -1, initiative: 1 },
        resources: { gold: 30 },
        notes: [{ about: 'HP' }],
      },
      { name: 'Ogre', kind: 'npc', hitPoints: 59, stats: { ac: 11 } },
    ]);
    expect(skipped.map(({ where, why }) => `${where}: ${why}`)).toEqual([
      'sheet "Read me": No row near its top has a column called Name',
      'sheet "Old": It is hidden',
      'sheet "Spells": It lists something other than characters',
      'sheet "Party", row 7: The workbook hides the row of Retired',
    ]);
  });

  it('may have rich text, links, ticks, comments and a tab with a chart', async () => {
    expect((await read(load('xlsxwriter.xlsx'))).characters).toMatchObject([
      { name: 'Zoë & <co>', kind: 'pc', hitPoints: 20, stats: { str: 3 } },
      { name: 'Ogre', kind: 'npc', hitPoints: 59, stats: { str: 4 } },
    ]);
  });

  it('takes a character from the first sheet that has them', async () => {
    const One = sheetXml([
      ['Name', 'HP'],
      ['Fay', 9],
      ['Guard', 5],
    ]);
    const Two = sheetXml([
      ['Name', 'HP'],
      ['Fay', 7],
      ['Guard', 5],
      ['Guard', 6],
    ]);
    const { characters, skipped } = await read(packWorkbook({ One, Two }));
    expect(characters.map(({ name, hitPoints }) => `${name} ${hitPoints}`)).toEqual([
      'Fay 9',
      'Guard 5',
      'Guard 6',
    ]);
    expect(skipped[0]).toEqual({
      where: 'sheet "Two", row 2',
      why: 'An earlier sheet or file has Fay already',
    });
  });

  it('may have a stray cell in its last row and column', async () => {
    const sheet = sheetXml([['Name'], ['Fay']], '<row r="1048576"><c r="XFD1048576" s="0"/></row>');
    expect((await read(packWorkbook({ One: sheet }))).characters).toMatchObject([{ name: 'Fay' }]);
  });

  it.each(['A10001', 'IW3', 'AAA3'])('says that a value in %s is too far out to be read', async (address) => {
    const far = `<row r="${address.replace(/\D+/, '')}"><c r="${address}"><v>7</v></c></row>`;
    const { skipped } = await read(packWorkbook({ One: sheetXml([['Name'], ['Fay']], far) }));
    expect(skipped).toEqual([
      { where: `cell ${address}`, why: 'Nothing past row 10000 or column IV is read' },
    ]);
  });

  it.each([
    [
      'openpyxl-formula.xlsx',
      'The sheet "Sheet": In row 2, "HP" is "=1/0", which is a formula with no saved result',
    ],
    ['libreoffice-error.xlsx', '"HP" is "#DIV/0!", which is an error of the spreadsheet'],
    ['libreoffice.ods', 'This is an OpenDocument file, such as .ods. From a spreadsheet, save it as .xlsx'],
  ])('%s is refused', async (name, cause) => {
    await expect(read(load(name))).rejects.toThrow(cause);
  });

  it('is refused, or read whole, wherever it is cut off', async () => {
    const file = load('libreoffice.xlsx');
    const whole = await read(file);
    for (let length = 4; length < file.length; length += 97) {
      const outcome = await read(file.subarray(0, length)).catch(({ kind }) => kind);
      expect(['malformed', whole]).toContainEqual(outcome);
    }
  });

  it('is refused if it unpacks past the limit, whatever size it states', async () => {
    const file = packWorkbook({ One: ' '.repeat(17 * 1024 ** 2) });
    // The unpacked size lies 8 bytes before a part's name in its own header, and 22 in the directory.
    file.writeUInt32LE(100, file.indexOf('xl/worksheets/sheet0.xml') - 8);
    file.writeUInt32LE(100, file.lastIndexOf('xl/worksheets/sheet0.xml') - 22);
    await expect(read(file)).rejects.toMatchObject({ code: 'file-too-large' });
  });

  it('is refused for more than 50 sheets', async () => {
    const sheets = Array.from({ length: 51 }, (_, index) => [`S${index}`, sheetXml([['Name'], ['Fay']])]);
    await expect(read(packWorkbook(Object.fromEntries(sheets)))).rejects.toThrow('more than 50 sheets');
  });
});

describe('what a workbook hides', () => {
  it.each(['hidden="1"', 'hidden="true" width="9"', 'width="0"', 'width="0.1"'])(
    'is left out and listed, for columns with %s',
    async (how) => {
      const sheet = toSheet('Name,HP,Curse DC,True level,Gold\nFay,9,18,12,5');
      const columns = `<col min="3" max="4" ${how}/><col min="6" max="16384" ${how}/>`;
      const party = await read(packWorkbook({ Party: withColumns(columns, sheet) }));
      expect(party.characters).toMatchObject([{ hitPoints: 9, resources: { gold: 5 } }]);
      expect(party.characters[0].stats).toEqual({});
      expect(listSkipped(party)).toEqual([
        'sheet "Party", column C: The workbook hides "Curse DC"',
        'sheet "Party", column D: The workbook hides "True level"',
      ]);
    },
  );

  it('includes a collapsed group and a cell with the format ;;;, but not the column beside the group', async () => {
    const party = await read(load('xlsxwriter-formats.xlsx'));
    expect(party.characters[0].stats).toEqual({ ac: 15 });
    expect(listSkipped(party)).toEqual([
      'sheet "Party", column C: The workbook hides "Curse DC"',
      'sheet "Party", column D: The workbook hides "True level"',
      'sheet "Party", cell F2: Its number format hides it',
    ]);
  });

  it('includes a row of no height', async () => {
    const Party = toSheet('Name,HP\nFay,9\nSpy,7').replace('<row r="3"', '$& ht="0" customHeight="1"');
    expect(listSkipped(await read(packWorkbook({ Party })))).toEqual([
      'sheet "Party", row 3: The workbook hides the row of Spy',
    ]);
  });

  it.each([
    ['Kind', 'PC', 'NPC'],
    ['NPC', '0', '1'],
    ['Hidden', '', 'yes'],
    ['Player', 'Ana', 'GM'],
  ])('still keeps an NPC from the players, if it is the column %s', async (header, fay, lich) => {
    const sheet = toSheet(`Name,${header},HP\nFay,${fay},9\nLich,${lich},135`);
    const Party = withColumns('<col min="2" max="2" hidden="1"/>', sheet);
    expect((await read(packWorkbook({ Party }))).characters.map(({ kind }) => kind)).toEqual(['pc', 'npc']);
  });

  it('does not include a merged cell that reaches into sight', async () => {
    const sheet = toSheet('Name,HP,Old,AC\nFay,9,15,').replace(
      '</sheetData>',
      '$&<mergeCells><mergeCell ref="C2:D2"/></mergeCells>',
    );
    const Party = withColumns('<col min="3" max="3" hidden="1"/>', sheet);
    expect((await read(packWorkbook({ Party }))).characters[0].stats).toEqual({ ac: 15 });
  });

  it('may be the names', async () => {
    const Party = toSheet('Name,HP\nFay,9');
    const Plots = withColumns('<col min="1" max="1" hidden="1"/>', toSheet('Name,HP\nSpy,7'));
    expect(listSkipped(await read(packWorkbook({ Party, Plots })))).toEqual([
      'sheet "Plots": Its column of names is hidden',
    ]);
  });
});

describe("a workbook's cell", () => {
  it('has no result if its writer saved 0 for a formula that it could not work out', async () => {
    // AC is =10+3 with the placeholder, Luck is =1+1 with its result, and Gold is a typed 0.
    const party = await read(load('xlsxwriter-formula.xlsx'));
    expect(party.characters.map(({ stats, resources }) => ({ ...stats, ...resources }))).toEqual([
      { luck: 2, gold: 0 },
    ]);
    expect(listSkipped(party)).toEqual([
      'sheet "Party", column "AC": It holds formulas with no saved results',
    ]);
  });

  it('keeps a result of 0 that was worked out', async () => {
    const row = '<row r="2"><c t="inlineStr"><is><t>Fay</t></is></c><c><f>1-1</f><v>0</v></c></row>';
    const { characters } = await read(packWorkbook({ Party: sheetXml([['Name', 'Luck']], row) }));
    expect(characters[0].stats).toEqual({ luck: 0 });
  });

  it('keeps the unit of its number format, however that is written', async () => {
    const { characters } = await read(load('xlsxwriter-formats.xlsx'));
    expect(characters.map(({ resources }) => resources)).toEqual(Array(5).fill({ sp: 3 }));
  });
});

describe('a sheet beside the party', () => {
  const Party = toSheet('Name,HP\nFay,9');

  it.each([
    ['Loot', 'Item,Character,Value\nWand,Tor,200'],
    ['Loot', 'Name,Player,Value\nWand,Ana,200'],
    ['Sessions', 'Date,Player,XP\nMonday,Ana,100'],
    ['Sheet2', 'Session,Name,XP\n1,Tor,100'],
    ['Sheet2', 'Character,Item,Value\nTor,Wand,200'],
    ['Sheet2', 'Why,Player,XP\nOgre,Ana,100\nRiddle,Ana,50'],
    ['Players', 'Name,Email,Age\nAna,ana@example.com,34'],
  ])('is left out and listed: %s, with %j', async (name, csv) => {
    const party = await read(packWorkbook({ Party, [name]: toSheet(csv) }));
    expect(party.characters).toMatchObject([{ name: 'Fay' }]);
    expect(listSkipped(party)).toEqual([`sheet "${name}": It lists something other than characters`]);
  });

  it.each([
    ['Sheet2', 'Monster,AC\nOgre,11\nOgre,12', 2],
    ['Sheet2', 'Name,Player,XP,Item\nTor,Ana,100,Wand\nOwl,Ana,0,', 2],
    ['Sheet2', 'Character,Player,Level,Spells\nTor,Ana,3,Light', 1],
    ['Sessions', 'Session,Name,HP\n1,Ogre,59', 1],
    ['NPCs', 'Session,Name\n1,Bob', 1],
  ])('is read: %s, with %j', async (name, csv, count) => {
    expect((await read(packWorkbook({ Party, [name]: toSheet(csv) }))).characters).toHaveLength(1 + count);
  });

  it('is left out if it says nothing of characters, and read in place of a list of loot', async () => {
    const [Folk, Loot] = ['Name,AC\nBob,10', 'Item,Character\nWand,Tor'].map(toSheet);
    expect(listSkipped(await read(packWorkbook({ Party, Folk })))).toEqual([
      'sheet "Folk": It has no column of hit points, XP, abilities, players or kinds',
    ]);
    expect((await read(packWorkbook({ Folk, Loot }))).characters).toMatchObject([{ name: 'Bob' }]);
  });
});
