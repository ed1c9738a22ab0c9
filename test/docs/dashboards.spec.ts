import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram } from '@test/installed';
import { blocksIn } from '@test/manual';
import { withServer } from '@test/server';

const PAGE = 'docs/dashboards.md';
const shell = findProgram("SQLite's shell", 'LEDGER_TEST_SQLITE', ['sqlite3']);
const run = promisify(execFile);

shell.describe("the manual's five questions", () => {
  const held = withServer();
  let answers, sold;

  async function play() {
    const { gm, ana } = await held.server.table({ id: 'amber', rulesets: ['donnerjack'] });
    const roll = (character, formula, rolled, more = {}) =>
      gm.send('dice.roll', { character, formula, rolled: { roll: rolled }, ...more });
    const damage = (character, amount, reason?) => gm.send('character.damage', { character, amount, reason });
    for (const [name, hitPoints, gold] of [
      ['Corwin', 40, 100],
      ['Brand', 30, 50],
    ]) {
      const character = name.toLowerCase();
      await gm.send('character.create', { name, hitPoints });
      await gm.send('character.set-resource', { character, resource: 'Gold', amount: gold });
      await gm.send('donnerjack.set-sheet', { character, hoard: 20 });
    }
    await gm.send('session.start');
    await roll('corwin', '1d20+5', [4]);
    await roll('corwin', '1d20', [9]);
    await roll('brand', '1d20', [12]);
    await roll(undefined, '1d20', [20]);
    await gm.send('character.create', { name: 'Rat', kind: 'npc', hitPoints: 2 });
    await gm.send('character.open-sheet', { character: 'rat' });
    await damage('rat', 2);
    await roll('brand', '1d20', [1], { visibility: 'blind' });
    await damage('corwin', 12, 'a fall');
    await gm.send('character.give', { character: 'corwin', to: 'brand', resource: 'gold', amount: 30 });
    await gm.send('donnerjack.grant-persona', { character: 'brand', name: 'Weather' });
    await gm.send('donnerjack.grant-persona', { character: 'brand', name: 'War' });
    await gm.send('session.end');

    await gm.send('session.start');
    await roll('corwin', '2d20kh1+1d6', [2, 17, 6]);
    await roll('brand', '1d20', [18]);
    await damage('brand', 27, 'a crossbow bolt');
    await gm.send('character.heal', { character: 'brand', amount: 10 });
    await damage('corwin', 6, 'a thorn');
    await damage('corwin', 22, 'a slip of the finger');
    await gm.send('ledger.undo');
    const spent = await gm.send('character.spend', { character: 'corwin', resource: 'gold', amount: 5 });
    await gm.send('ledger.correct', { entry: spent.seq, input: { amount: 50 } });
    await gm.send('donnerjack.manifest', { id: 'storm', character: 'brand', personae: ['weather'] });
    await gm.send('donnerjack.destroy', { target: 'storm' });
    await gm.send('donnerjack.open-auction', { id: 'salvage', persona: 'weather', bidders: ['corwin'] });
    await gm.send('donnerjack.bid', { auction: 'salvage', character: 'corwin', amount: 12 });
    sold = await gm.send('donnerjack.close-auction', { auction: 'salvage' });
    return ana;
  }

  beforeAll(async () => {
    const { key } = await play();
    const { url, folder: cwd } = held.server;
    await run('bash', ['-euc', blocksIn(PAGE, 'sh').join('')], {
      cwd,
      env: { ...process.env, LEDGER: url, KEY: key },
    });
    await run(shell.executablePath(), ['amber.sqlite', '.import --csv events.csv lines'], { cwd });
    answers = [];
    for (const sql of blocksIn(PAGE, 'sql')) {
      const { stdout } = await run(shell.executablePath(), ['-json', 'amber.sqlite', sql], { cwd });
      answers.push(JSON.parse(stdout).map(Object.values));
    }
  });

  it('who rolls worst: dropped dice count, and a blind roll does not', () =>
    expect(answers[0]).toEqual([
      ['Corwin', 4, (4 + 9 + 2 + 17) / 4],
      ['Brand', 2, (12 + 18) / 2],
      ['GM', 1, 20],
    ]));

  it('who had this Persona when', () => {
    expect(answers[1].map(([session, , text]) => `${session} ${text}`)).toEqual([
      expect.stringMatching(/^1 Brand gains .*Weather/),
      expect.stringMatching(/^2 Brand loses .*Weather/),
      expect.stringMatching(/^2 .*Weather .*Corwin/),
    ]);
    expect(answers[1].at(-1)[1]).toBe(sold.at);
  });

  it('how each purse fared, as corrected', () =>
    expect(answers[2]).toEqual([
      ['brand', 1, 30],
      ['corwin', 1, -30],
      ['corwin', 2, -50],
    ]));

  it('who came closest to death, without what was undone', () =>
    expect(answers[3]).toEqual([
      ['Brand', 3, 'Brand loses 27 hit points (a crossbow bolt)'],
      ['Corwin', 22, 'Corwin loses 6 hit points (a thorn)'],
      ['Corwin', 28, 'Corwin loses 12 hit points (a fall)'],
    ]));

  it('how much gold each has, from the CSV', () =>
    expect(answers.slice(4)).toEqual([
      [
        ['brand', 50 + 30],
        ['corwin', 100 - 30 - 50],
      ],
    ]));
});
