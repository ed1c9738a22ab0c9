import { declaredProjection } from '@ledger/projections';
import { Rulebook, outsideRuleSet } from '@ledger/rulebook';
import {
  collection,
  event,
  EVERYONE,
  isEventOf,
  projection,
  reaction,
  refuse,
  ruleChange,
  z,
} from '@ledger/rules';
import { tableRules } from '@ledger/table';
import { seatingOf } from '@test/amber';
import { LedgerTable } from '@test/ledger-table';
import { knocked, knocking, locked, playVault, showing, vault, vaultWith } from '@test/vault';
import { RulesTable } from './index.js';

const THREE = { rolled: { knock: [3] } };

describe('an outside game at a table', () => {
  const own = new TypeError('Oops');
  const fail = () => {
    throw own;
  };
  const thrownBy = (work) => {
    try {
      return work();
    } catch (error) {
      return error;
    }
  };

  it.each([
    ['a command', () => playVault({ knock: knocking(fail) })],
    ['an evolve', () => playVault({ knocked: { ...knocked, evolve: fail } })],
    ['a sentence', () => playVault({ knocked: { ...knocked, text: fail } })],
    ['a view', () => playVault({ door: showing(fail) }).view('ana', 'vault/door')],
  ])('throws the very error of %s', (_, work) => {
    expect(thrownBy(work)).toBe(own);
  });

  it.each([
    ['a state changed in place', (context) => (vault.of(context.state).knocks = 1), 'read only property'],
    ['data of another shape', (context) => context.emit(knocked, { times: 1.5 }), 'does not fit its shape'],
    ['an async rule', async (context) => context.emit(knocked, { times: 1 }), 'It is async'],
    [
      'a code that is not declared',
      () => refuse('too-soft', 'No.'),
      'the code "too-soft", which is not declared',
    ],
  ])('fails on %s', (_, decide, message) => {
    expect(() => playVault({ knock: knocking(decide) })).toThrow(message);
  });

  it('gives a declared refusal, and fails on an undeclared one in an offer too', async () => {
    const refusing = (code) => new RulesTable([vaultWith({ knock: knocking(() => refuse(code, 'No.')) })]);
    expect(refusing('too-loud').refusal('ana', 'vault.knock').code).toBe('too-loud');
    await expect(refusing('too-soft').offer('ana', 'vault.knock')).rejects.toThrow('not declared');
  });

  const keys = collection({ path: 'keys', noun: 'key', summary: '', shape: z.object({}), current: () => [] });

  it.each([
    [[vaultWith({ stray: { ...knocked, type: 'door.knocked' } })], {}, 'must be "vault." and then'],
    [[vaultWith({ keys })], {}, 'vault/keys needs "unknown-key"'],
    [[vaultWith()], { versions: { vault: 2 } }, 'vault has no version 2. Its newest is 1.'],
    [[vaultWith()], { versions: { valut: 1 } }, 'versions names valut'],
    [['amber'], {}, 'the names trump, donnerjack and ethnis'],
  ])('is turned away at the start, with the cause (%#)', (games, options, message) => {
    expect(() => new RulesTable(games, options)).toThrow(message);
  });

  it('names what there is, for a mistyped member or path', () => {
    expect(() => playVault().send('anna', 'vault.knock')).toThrow('There are gm, ana, ben, cy and eye.');
    expect(() => playVault().view('ana', 'door')).toThrow('vault/door');
  });

  it('plays an earlier version, and records the upgrade as the server does', () => {
    const louder = ruleChange({ name: 'louder', since: 2, summary: 'Two knocks' });
    const knock = knocking((context) => context.emit(knocked, { times: context.rules.has(louder) ? 2 : 1 }));
    const table = playVault({ louder, knock }, { versions: { vault: 1 } });
    table.upgrade();
    table.send('ana', 'vault.knock');
    expect(table.sentences('eye').slice(-5)).toEqual([
      'sealed',
      '1 knocks',
      '1 knocks',
      'The Vault is played by version 2 of its rules',
      '2 knocks',
    ]);
    expect(playVault({ louder, knock }).view('eye', 'vault/door')).toEqual({ knocks: 4 });
  });

  it('adds a house rule to one of ours, which is given by its name', () => {
    const rang = event({ type: 'vault.rang', summary: '', shape: z.strictObject({}), text: () => 'A bell' });
    const ring = reaction('trump.call', (_, context) => () => context.emit(rang, {}, EVERYONE));
    const table = new RulesTable([vaultWith({ rang, ring }), 'trump']);
    for (const [command, input] of seatingOf()) table.send('gm', command, input);
    table.send('ana', 'trump.call', { character: 'corwin', card: 'corwin-eric' });
    expect(table.sentences('eye').at(-1)).toBe('A bell');
  });
});

describe("a table's projections", () => {
  const shape = z.strictObject({ kind: z.string(), amount: z.int() });
  const rows = (event) => {
    if (isEventOf(locked, event)) return [{ kind: 'lock', amount: event.data.code }];
    return isEventOf(knocked, event) ? [{ kind: 'knock', amount: event.data.times }] : [];
  };
  const definitions = {
    log: projection({ path: 'log', summary: '', shape, rows }),
    totals: projection({ path: 'totals', summary: '', shape, sums: ['amount'], rows }),
  };
  const table = playVault(definitions, { code: 7, knock: THREE });

  it('have the rows of the events that a member sees, filtered and added up', () => {
    expect(table.view('ana', 'vault/totals')).toEqual([{ kind: 'knock', amount: 6 }]);
    // Three events make the campaign, four seat its members and two make Fox.
    expect(table.view('gm', 'vault/log', { kind: 'lock' })).toEqual([
      { kind: 'lock', amount: 7, seq: 10, entry: 10 },
    ]);
  });

  it("are those of the server's ledger", async () => {
    const rulebook = new Rulebook(tableRules, [outsideRuleSet(vaultWith(definitions), () => undefined)]);
    const real = await LedgerTable.create({
      rulebook,
      campaign: { rulesets: ['vault'], settings: { tableDice: 'all' } },
    });
    for (const { by, command, input } of table.entries.slice(5)) await real.send(by, command, input);
    for (const [path, declared] of rulebook.projections) {
      for (const member of ['gm', 'ana']) {
        const { items } = await declaredProjection(declared).list(await real.read(member), {}, { limit: 9 });
        expect(table.view(member, path)).toEqual(items);
      }
    }
    await real.close();
  });
});
