import { rmSync } from 'node:fs';
import { CannotCheck, HistoryChanged, parseVerifierKey, provenBy, Witness, wordsFor } from '@ledger/witness';
import { runProgram, scratchFolder, type Server, withServer } from '@test/server';
import { SigningKey } from '../../apps/api/src/config/signing-key.js';
import { playedTable, splitTable } from '../faults/dishonest-host.js';

jest.setTimeout(120_000);
const held = withServer();
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

async function witnessOf({ key }, options = {}) {
  const witness = new Witness({ url: held.server.url, key, ...options });
  await witness.catchUp();
  return witness;
}

describe('two members of an honest table', () => {
  it('have the same hashes whatever they may see, and agree on receipts behind them and ahead', async () => {
    const { id, gm, ana } = await playedTable(held.server);
    const [ofGm, ofAna] = [await witnessOf(gm), await witnessOf(ana)];
    const { hash } = await gm.get('/entries/9');
    expect([await ofGm.hashOf(9), await ofAna.hashOf(9)]).toEqual([hash, hash]);
    // The first entry is two events.
    for (const none of [0, 1, 2.5, 10]) expect(await ofAna.hashOf(none)).toBeUndefined();

    await gm.send('note.add', { text: 'Onward' });
    const message = `${await gm.get('/receipt?at=7')}and now\n${await gm.get('/receipt')}`;
    expect(await (await witnessOf(ana, { memory: ofAna.memory })).compare(message)).toHaveLength(2);
    expect(await ofAna.compare(message)).toEqual([
      { verdict: 'agrees', campaign: id, seq: 7 },
      { verdict: 'agrees', campaign: id, seq: 10 },
    ]);
  });

  it('are given the same words by watch and by verify', async () => {
    const { gm, ana } = await playedTable(held.server);
    const words = `Words: ${wordsFor((await gm.get('/entries/9')).hash).join(' ')}\n`;
    const watched = await runProgram(['watch', held.server.url, '--key', ana.key, '--once'], { cwd: folder });
    const verified = await runProgram(['verify', '-'], { stdin: await gm.get('/export') });
    for (const { stdout } of [watched, verified]) expect(stdout).toContain(words);
  });

  it("raise no alarm for a fork's receipt, another server's, a forged one or a piece of one", async () => {
    const { id, gm, ana } = await playedTable(held.server);
    const witness = await witnessOf(ana);
    const verdicts = async (text) => (await witness.compare(text)).map(({ verdict }) => verdict);
    const receipt = await gm.get('/receipt');
    const fork = held.server.caller((await gm.ok('POST', '/forks', { at: 8 })).key);
    const foreign = SigningKey.generate().sign({
      kind: 'receipt',
      campaign: id,
      seq: 9,
      hash: 'a'.repeat(64),
    });
    expect(await verdicts(await fork.get('/receipt'))).toEqual(['other-campaign']);
    expect(await verdicts(foreign.text)).toEqual(['other-server']);
    expect(await verdicts(receipt.replace(/[\da-f]{64}/, 'a'.repeat(64)))).toEqual(['forged']);
    expect(await verdicts(receipt.replace('\n9\n', '\n99\n'))).toEqual(['forged']);
    expect(await verdicts(receipt.slice(0, -10))).toEqual([]);
    // Any member can have an honest server deny a hash that it never had.
    expect(await verdicts(await gm.get(`/denial?seq=9&hash=${'a'.repeat(64)}`))).toEqual([]);
    expect(await verdicts(receipt)).toEqual(['agrees']);
  });

  it('get no verdict on a receipt that is ahead while the server is away', async () => {
    const { gm, ana } = await playedTable(held.server);
    const { memory } = await witnessOf(ana);
    await gm.send('note.add', { text: 'Onward' });
    const away = () => Promise.reject(new Error('This stands in for a server that is away.'));
    const witness = new Witness({ url: held.server.url, key: ana.key, memory, fetch: away });
    await expect(witness.compare(await gm.get('/receipt'))).rejects.toBeInstanceOf(CannotCheck);
    expect(await witness.compare(memory.receipt)).toMatchObject([{ verdict: 'agrees' }]);
  });
});

describe('a host who shows two members two histories', () => {
  const TWO = 'The key vouched for two histories';
  const DENIED = 'and also signed that the campaign has no such entry';
  const CASES = [
    { ours: 1, theirs: 1, kind: 'rewrite', proof: TWO },
    { ours: 3, theirs: 1, kind: 'rewrite', proof: TWO },
    { ours: 1, theirs: 3, kind: 'rollback', proof: DENIED },
    { ours: 0, theirs: 1, kind: 'rollback', proof: DENIED },
  ];
  const tables = [];
  let other: Server;
  beforeAll(async () => {
    while (tables.length < CASES.length) tables.push(await playedTable(held.server));
    other = await splitTable(held.server, folder);
  });
  afterAll(() => other.stop());

  it.each(CASES)(
    'is caught after $ours entries here and $theirs there',
    async ({ ours, theirs, kind, proof }) => {
      const { ana, ben } = tables.pop();
      const elsewhere = other.caller(ben.key);
      for (let notes = 0; notes < ours; notes++) await ana.send('note.add', { text: 'Onward' });
      for (let notes = 0; notes < theirs; notes++) await elsewhere.send('note.add', { text: 'Onward' });
      const witness = await witnessOf(ana);
      expect(await witness.compare(await elsewhere.get('/receipt?at=9'))).toMatchObject([
        { verdict: 'agrees' },
      ]);

      const alarm = await witness.compare(await elsewhere.get('/receipt')).catch((error) => error);
      expect(alarm).toBeInstanceOf(HistoryChanged);
      expect(alarm.evidence.finding).toMatchObject({ kind, entry: 9 + theirs });
      expect(provenBy(alarm.evidence, parseVerifierKey(witness.memory.verifierKey))).toContain(proof);
    },
  );
});
