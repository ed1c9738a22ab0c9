import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wordsFor } from '@ledger/witness';
import { setTimeout as sleep } from 'node:timers/promises';
import { exportOf, linesIn } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { PROGRAM, runProgram, scratchFolder } from '@test/server';

const folder = scratchFolder();
let whole: string;
let players: string;
let head: string;

beforeAll(async () => {
  const table = await LedgerTable.create();
  await table.send('ana', 'dice.roll', { formula: '1d20', label: 'a leap' }); // 7
  await table.send('gm', 'dice.roll', { formula: '1d20', rolled: { roll: [4] } });
  head = (await table.send('ana', 'dice.roll', { formula: '1d20', visibility: 'blind' })).hash;
  [whole, players] = [await exportOf(table), await exportOf(table, 'ana')];
  await table.close();
});
afterAll(() => rmSync(folder, { recursive: true }));

function verify(text: string, ...flags: string[]) {
  writeFileSync(join(folder, 'export.jsonl'), text);
  return runProgram(['verify', 'export.jsonl', ...flags], { cwd: folder });
}

it('exits with 0 for a sound export, and says what it checked', async () => {
  expect(await verify(whole)).toEqual({
    code: 0,
    stderr: '',
    stdout: `Sound: 8 entries, up to 9
  Head: ${head}
  Words: ${wordsFor(head).join(' ')}
  Dice: 2 draws made again from committed seeds
  Rules: 8 commands decided again
  Not checked: 1 draw from real dice or cards, beyond their range
`,
  });
});

it("says what a player's export does not let it check", async () => {
  const { code, stdout } = await runProgram(['verify', '-'], { stdin: players });
  expect(code).toBe(0);
  expect(stdout).toContain('Not checked: 1 sealed event,');
  expect(stdout).toContain('Not checked: the rules of 1 entry ');
});

it('exits with 1 and names the first bad entry', async () => {
  const changed = whole.replaceAll('a leap', 'a fall');
  expect(await verify(changed)).toMatchObject({
    code: 1,
    stdout:
      'Not sound: entry 7 (line 7) fails the chain check. Its contents do not give its hash: something in it was changed.\n',
  });
  const { code, stdout } = await verify(changed, '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { sound: false, entries: 5, fault: { entry: 7, check: 'chain' } },
  ]);
});

it('holds the file to a hash noted at the table', async () => {
  const noted = linesIn(whole)[6].hash;
  expect(await verify(whole, '--head', ` ${noted.slice(0, 32).toUpperCase()}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Your hash pins everything up to entry 7'),
  });
  expect(await verify(whole, '--head', 'f'.repeat(64))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('No entry has the hash'),
  });
});

it.each([
  [
    'a file cut within a line',
    () => verify(whole.slice(0, -9)),
    'Line 9: the file stops in the middle of a line',
  ],
  ['a missing file', () => runProgram(['verify', join(folder, 'none')]), 'no such file'],
  ['a folder', () => runProgram(['verify', folder]), 'directory'],
  ['a hash too short to pin anything', () => verify(whole, '--head', '9f2c'), 'at least the first 32'],
])('exits with 2 for %s', async (_, run, cause) => {
  expect(await run()).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

// util-linux's script gives the program a real terminal. A named pipe makes the work long on any machine.
(process.platform === 'linux' ? it : it.skip)('shows progress on a terminal, and clears it', async () => {
  const pipe = join(folder, 'slow.jsonl');
  execFileSync('mkfifo', [pipe]);
  const terminal = spawn('script', [
    '-qec',
    `"${process.execPath}" "${PROGRAM}" verify "${pipe}"`,
    '/dev/null',
  ]);
  let screen = '';
  terminal.stdout.on('data', (text) => (screen += text));
  const closed = once(terminal, 'close');

  const writer = createWriteStream(pipe);
  await once(writer, 'open');
  for (const line of whole.split(/(?<=\n)/)) {
    writer.write(line);
    if (!screen.includes('Verifying')) await sleep(400);
  }
  writer.end();
  expect((await closed)[0]).toBe(0);
  expect(screen).toMatch(/Verifying: event \d of 9 \(\d+%\)/);
  expect(screen).toContain('\r\x1b[KSound: 8 entries');
});
