import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { runProgram, withServer } from '@test/server';
import { until } from '../third-parties/until.js';

/** Stands in for the system's clock, in the built server. */
const AHEAD = `
  const [Real, offset] = [Date, Date.UTC(2099, 0, 1) - Date.now()];
  globalThis.Date = class extends Real {
    constructor(...given) { super(...(given.length > 0 ? given : [Real.now() + offset])); }
    static now() { return Real.now() + offset; }
  };`;

const env = { NODE_OPTIONS: '' };
const held = withServer({ env, args: ALLOW_RECEIVER });
const listening = withReceiver();

it('gets over an evening under a clock set to 2099', async () => {
  const { server } = held;
  const { gm } = await server.table();
  const inbox = await listening.receiver.webhook(gm, { types: ['hit-points.*'] }, () => 500);
  await gm.send('character.create', { name: 'Corwin', hitPoints: 40 });

  env.NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(AHEAD)}`;
  await server.restart();
  const wrong = await gm.send('character.damage', { character: 'corwin', amount: 1 });
  await until(async () => (await gm.get(`/webhooks/${inbox.id}`)).retryAt?.startsWith('2099'));
  await server.halt();

  env.NODE_OPTIONS = '';
  inbox.answer = () => 204;
  await server.run();
  await until(() => inbox.taken.length === 1);
  const hitPointsNow = async () =>
    (await gm.get(`/characters/corwin?at=${new Date().toISOString()}`)).hitPoints.current;
  expect(await hitPointsNow()).toBe(39);
  const right = await gm.send('character.damage', { character: 'corwin', amount: 2 });
  expect([wrong.at.slice(0, 4), Date.parse(right.at) <= Date.now()]).toEqual(['2099', true]);
  expect(await hitPointsNow()).toBe(37);
  expect(server.output.stderr).not.toContain('TimeoutOverflowWarning');

  const exported = await gm.request('GET', '/export');
  expect((await runProgram(['verify', '-'], { stdin: exported.text })).code).toBe(0);
});
