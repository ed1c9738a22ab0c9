import { resolve } from 'node:path';
import { LedgerClient } from '@ledger/client';
import { ADMIN_KEY, runProgram, withServer } from '@test/server';

const RULES = ['heist.js', 'roll-totals.js'].flatMap((file) => ['--rules', resolve('test/support', file)]);

const held = withServer({ inProcess: false, backups: false, args: RULES });
const clientOf = (key: string) => new LedgerClient({ url: held.server.url, key });

describe('the list of rule sets', () => {
  it('needs a key, and has our games before those from outside', async () => {
    expect((await held.server.caller().request('GET', '/v1/rulesets')).status).toBe(401);
    const all = await held.server.admin.all('/v1/rulesets?limit=2');
    expect(all.map(({ name, outside, readModel }) => [name, outside, readModel])).toEqual([
      ['trump', false, false],
      ['donnerjack', false, false],
      ['ethnis', false, false],
      ['heist', true, false],
      ['roll-totals', true, true],
    ]);
    expect((await clientOf(ADMIN_KEY).ruleSets({ outside: false })).map(({ title }) => title)).toEqual([
      'Trump',
      'Donnerjack',
      'Ethnis',
    ]);
  });

  it('describes a game to any member', async () => {
    const { eye } = await held.server.table({ rulesets: [] });
    const [heist, totals] = await clientOf(eye.key).campaign().ruleSets({ outside: true });
    expect(heist).toMatchObject({
      title: 'Knives & <Shadows>',
      version: 2,
      changes: [{ name: 'fullClocks', since: 2, summary: 'A full clock cannot be ticked' }],
      sheet: { properties: { stress: { type: 'integer', maximum: 9 } } },
      accounts: [
        { name: 'heist.stress', family: false },
        { name: 'heist.scars', family: true },
      ],
      settings: { properties: { pushCost: { title: 'Stress for a push' } } },
      totals: ['clock-ticks'],
      views: [
        { kind: 'collection', path: '/heist/clocks', noun: 'clock', finishes: true },
        { kind: 'view', path: '/heist/crew', shape: { $defs: { HeistNoise: { title: 'Noise made' } } } },
        { kind: 'view', path: '/heist/time-left', query: { required: ['clock', 'pace'] } },
        { kind: 'view', path: '/heist/getaway', summary: 'A view with a fault' },
        { kind: 'projection', shape: { required: ['character', 'clock', 'stress', 'seq', 'entry'] } },
      ],
    });
    expect(Object.keys(heist.views[4].query.properties)).toEqual(['character', 'clock', 'stress']);
    expect(totals).toMatchObject({ version: 1, sheet: null, settings: null, views: [{ sums: ['rolls'] }] });
  });
});

describe('an outside game', () => {
  it('is played through the client, with entropy for its draws, and witnessed by watch', async () => {
    const table = await held.server.table({ rulesets: ['heist'] });
    await table.gm.send('character.create', { name: 'Vey', player: 'ana' });
    const [gm, ana] = [table.gm, table.ana].map(({ key }) => clientOf(key).campaign().outside());
    await gm.send('heist.start-clock', { name: 'The watch', segments: 4 });
    await gm.send('heist.start-clock', { name: 'The traitor', segments: 4, secret: true });
    const [clock, ...others] = await ana.all('/heist/clocks');
    expect([clock.name, others]).toEqual(['The watch', []]);
    await ana.send('heist.push', { character: 'vey', clock: clock.id });
    expect(await ana.get('/heist/time-left', { clock: clock.id, pace: 3 })).toEqual({ rounds: 2 });

    const entropy = 'ab'.repeat(16);
    const { events } = await ana.send('heist.resist', { character: 'vey' }, { entropy });
    expect(events.map((event) => 'type' in event && event.type)).toEqual(['dice.rolled', 'heist.resisted']);
    expect(JSON.stringify(events[0])).toContain(entropy);

    const link = `${held.server.url}/#key=${table.ana.key}`;
    const watched = await runProgram(['watch', link, '--once'], { cwd: held.server.folder });
    expect(watched).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 sealed, 1 draw made again'),
    });
  });
});
