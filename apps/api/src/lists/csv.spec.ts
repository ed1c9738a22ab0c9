import { Readable } from 'node:stream';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { asCsv } from './csv.js';

const rowOf = ({ text, data }) => [data.character, data.amount, data.total, text, data];
const eventsAsCsv = (events) => asCsv(['character', 'amount', 'total', 'text', 'data'], events, rowOf);
const eventWith = (text, data = {}) => ({ text, data });

async function rowFor(text, data = {}) {
  const file = await textOf(eventsAsCsv(Readable.from([eventWith(text, data)])));
  return file.slice(file.indexOf('\r\n') + 2, -2);
}

it.each([...'\n\r\v\f\x85\u2028\u2029\t;,|'])(
  'keeps text as text after %j, where a spreadsheet may split it',
  async (mark) => {
    expect(await rowFor(`Loot${mark}=1+1`)).toBe(`,,,"Loot${mark}'=1+1",{}`);
  },
);

it.each(['=1', '+1', '-1', '@A1', '＝1'])('puts an apostrophe before %j, in any cell', async (formula) => {
  expect(await rowFor(formula)).toBe(`,,,'${formula},{}`);
  expect(await rowFor('a', { character: formula })).toContain(`'${formula},,,a,`);
});

it.each([
  [' =1', " '=1"],
  ['\u00a0=1', "\u00a0'=1"],
  ['\u200b\u2068=1', "\u200b\u2068'=1"],
  ['loot; =1+1;x', `"loot; '=1+1;x"`],
  ['loot;"=1+1', `"loot;""'=1+1"`],
  ['loot =1+1 -SUM(A1)', "loot '=1+1 '-SUM(A1)"],
  ['a:=1+1', "a:'=1+1"],
  ['1d20+5 + 3 at -2.', '1d20+5 + 3 at -2.'],
])('writes %j as %j', async (text, written) => {
  expect(await rowFor(text)).toBe(`,,,${written},{}`);
});

it('escapes a formula within the data, which stays the same JSON', async () => {
  const data = { text: 'loot;=1+1;x', faces: [1, -1] };
  const row = await rowFor('a', data);
  expect(row).toBe(String.raw`,,,a,"{""text"":""loot;\u003d1+1;x"",""faces"":[1,-1]}"`);
  expect(JSON.parse(row.slice(6, -1).replaceAll('""', '"'))).toEqual(data);
});

it('keeps a negative number a number, and escapes what would reorder the data', async () => {
  expect(await rowFor('a', { label: 'א\u202E\u{1E900}', total: -12 })).toBe(
    String.raw`,,-12,a,"{""label"":""\u05d0\u202e\ud83a\udd00"",""total"":-12}"`,
  );
});

it('reads no further than its reader has come', async () => {
  let read = 0;
  async function* endless() {
    for (; ; read++) yield eventWith('x'.repeat(20_000));
  }
  const csv = eventsAsCsv(endless());
  csv.read(0);
  await sleep(50);
  csv.destroy();
  expect(read).toBeLessThan(10);
});
