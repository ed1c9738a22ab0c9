import { setImmediate } from 'node:timers/promises';
import { resolveHost } from './resolve-host.js';

/** Doubles stand in for DNS and for the system's resolver, so that nothing is looked up. */
function lookUp(host: string, v4: string[] | string, v6: string[] | string) {
  const answering = (answer) => () =>
    Array.isArray(answer) ? Promise.resolve(answer) : Promise.reject({ code: answer });
  return resolveHost(new URL(`http://${host}/`), {
    dns: { resolve4: answering(v4), resolve6: answering(v6) },
    system: () => Promise.resolve([{ address: 'from the system' }]),
  });
}

it('takes an address as it is', async () => {
  expect(await lookUp('[::1]', ['wrong'], ['wrong'])).toEqual(['::1']);
});

it('gives every address of both families, so that the guard judges them all', async () => {
  expect(await lookUp('bot.test', ['192.0.2.1', '10.0.0.1'], ['fd00::1'])).toEqual([
    '192.0.2.1',
    '10.0.0.1',
    'fd00::1',
  ]);
  expect(await lookUp('bot.test', ['192.0.2.1'], 'ENODATA')).toEqual(['192.0.2.1']);
});

it('asks the system for a name that DNS lacks, and not for one whose name server is dead', async () => {
  expect(await lookUp('bot.test', 'ENOTFOUND', 'ENOTFOUND')).toEqual(['from the system']);
  expect(await lookUp('bot', ['wrong'], ['wrong'])).toEqual(['from the system']);
  expect(await lookUp('bot.test', 'ETIMEOUT', 'ETIMEOUT')).toEqual([]);
});

it('asks the system when DNS cannot be asked', async () => {
  for (const code of ['ECONNREFUSED', 'EREFUSED'])
    expect(await lookUp('bot.test', code, code)).toEqual(['from the system']);
});

it('has the system look up one name at a time, once for all who wait, and none that has waited too long', async () => {
  const asked = [];
  const system = (name) => new Promise<never>((resolve) => asked.push({ name, resolve }));
  const hosts = ['slow', 'quick', 'quick', 'late'];
  const answers = hosts.map((host) => resolveHost(new URL(`http://${host}/`), { dns: undefined, system }));
  await setImmediate();
  expect(asked.map(({ name }) => name)).toEqual(['slow']);
  asked[0].resolve([]);
  await setImmediate();
  const clock = jest.spyOn(performance, 'now').mockReturnValue(performance.now() + 10_001);
  asked[1].resolve([{ address: '192.0.2.1' }]);
  const found = await Promise.all(answers).finally(() => clock.mockRestore());
  expect(found).toEqual([[], ['192.0.2.1'], ['192.0.2.1'], []]);
  expect(asked.map(({ name }) => name)).toEqual(['slow', 'quick']);
});
