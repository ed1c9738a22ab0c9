import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { LedgerClient } from '@ledger/client';
import { blocksIn } from '@test/manual';
import { ALLOW_RECEIVER } from '@test/receiver';
import { withServer } from '@test/server';
import { until } from '../third-parties/until.js';

const PAGE = 'docs/bots-and-webhooks.md';
const held = withServer({ args: ALLOW_RECEIVER });

it('runs the dice bot on a key that only rolls, until that key is deleted', async () => {
  const table = await held.server.table();
  const gm = new LedgerClient({ url: held.server.url, key: table.gm.key }).campaign();
  const { id, key } = await gm.keys.issue('ana', { name: 'Dice bot', commands: ['dice.roll'] });
  const line = blocksIn(PAGE, 'sh')[0].replace('http://127.0.0.1:3000', held.server.url);
  const run = async (script: string) =>
    (await promisify(execFile)('sh', ['-c', script], { env: { ...process.env, BOT_KEY: key } })).stdout;

  const reply = await run(line);
  const { command, events } = await gm.get('/entries/8');
  expect(command).toMatchObject({ by: 'ana', input: { formula: '2d6+3', label: 'to hit' } });
  expect(reply).toBe(`${events[0]['text']} (entry 8)\n`);

  const chat = await run(line.replace(/'.*'/, "'Hello\n!rolled over\n!roll banana\n !ROLL 1d1 + 2'"));
  expect(chat.trim().split('\n')).toEqual([
    expect.stringMatching(/^formula /),
    expect.stringMatching(/3 \(entry 9\)$/),
  ]);

  await gm.keys.delete('ana', id);
  expect(await run(line)).toBe(`${(await held.server.caller(key).request('GET', '')).body.detail}\n`);
});

it("runs the page's receiver, which prints a roll", async () => {
  const { gm } = await held.server.table();
  const env = { ...process.env, LEDGER: held.server.url, KEY: gm.key };
  const program = spawn(process.execPath, ['--input-type=module', '-e', blocksIn(PAGE, 'js')[0]], { env });
  try {
    const printed = once(program.stdout, 'data');
    await until(async () => (await gm.all('/webhooks')).length === 1);
    const { events } = await gm.send('dice.roll', { formula: 'd6' });
    expect(String(await printed)).toBe(`${events[0].text}\n`);
    await gm.ok('DELETE', '/webhooks/webhook-7');
  } finally {
    program.kill();
  }
});

it('records the custom event, and lists it as the page shows', async () => {
  const { ana } = await held.server.table({ id: 'amber' });
  const env = { ...process.env, LEDGER: held.server.url, KEY: ana.key };
  const { stdout } = await promisify(execFile)('bash', ['-euc', blocksIn(PAGE, 'bash')[0]], { env });
  expect(JSON.parse(stdout).items).toMatchObject([JSON.parse(blocksIn(PAGE, 'json')[0])]);
});
