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
