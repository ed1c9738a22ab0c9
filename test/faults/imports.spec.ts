import { foundryLines, manyRolls } from '@test/chat-logs';
import { withServer } from '@test/server';

const held = withServer({ inProcess: false });

it('finishes an import that a kill cut short when the log is sent again', async () => {
  const { server } = held;
  const { gm } = await server.table();
  const file = foundryLines(manyRolls(10_000));
  const start = await gm.head();
  const cutShort = gm.request('POST', '/imports/log', file).catch(() => undefined);
  while ((await gm.head()) === start);
  await server.restart({ signal: 'SIGKILL' });
  await cutShort;

  const { rolls, alreadyImported } = await gm.ok('POST', '/imports/log', file);
  expect([rolls > 0, alreadyImported > 0, rolls + alreadyImported]).toEqual([true, true, 10_000]);
  expect((await gm.get('/stats/dice?source=imported')).rolls).toBe(10_000);
  expect(await gm.get('/verification')).toMatchObject({ sound: true });
});
