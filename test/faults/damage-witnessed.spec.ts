import { openStore } from '@ledger/store';
import { withServer } from '@test/server';
import { sqlite } from '@test/stores';
import { HistoryChanged, parseVerifierKey, provenBy, Witness } from '@ledger/witness';
import { HARMS, overwrite } from './tampering.js';
import { trollTable } from './writers.js';

const held = withServer({ kind: sqlite });
const victims = new Map();

const witnessOf = ({ ana }, memory?) => new Witness({ url: held.server.url, key: ana.key, memory });

/** Reads everything again, and gives the evidence of the alarm that must follow. */
async function evidenceOf(witness: Witness) {
  const alarm = await witness
    .catchUp()
    .then(() => witness.recheckAll())
    .catch((error) => error);
  expect(alarm).toBeInstanceOf(HistoryChanged);
  return alarm.evidence;
}

beforeAll(async () => {
  const { server, store } = held;
  const reader = await openStore(store.url);
  for (const [name, harm] of Object.entries(HARMS)) {
    const table = await trollTable(server);
    const { seq } = await table.gm.send('character.damage', { character: 'troll', amount: 7 });
    // More than a read looks back, so that the last entry can be read by itself.
    for (let notes = 0; notes < 8; notes++) await table.gm.send('note.add', { text: 'Later' });
    const witness = witnessOf(table);
    await witness.catchUp();
    const { stream } = JSON.parse((await reader.readLast('catalogue')).data);
    const [record] = (await reader.read(stream, seq - 1, { count: 1 })).records;
    await overwrite(store, stream, seq - 1, harm(record));
    victims.set(name, { table, seq, memory: witness.memory });
  }
  await reader.close();
});

describe.each([
  ['with its caches', true],
  ['without its caches', false],
])('a witness of a server that restarts %s', (_, keepCaches) => {
  beforeAll(() => held.server.restart({ keepCaches }));

  it.each(Object.keys(HARMS))('raises the alarm for %s, and can prove it', async (name) => {
    const { table, memory } = victims.get(name);
    const evidence = await evidenceOf(witnessOf(table, memory));
    expect(provenBy(evidence, parseVerifierKey(memory.verifierKey))).toMatch(/^The key vouched for/);
  });

  it('raises it on a first visit too', async () => {
    const { table, seq } = victims.get('a missing event');
    expect((await evidenceOf(witnessOf(table))).finding).toMatchObject({ kind: 'edit', entry: seq });
  });
});

it('signs no denial for damage that is only claimed', async () => {
  const { ana } = await trollTable(held.server);
  const { seq, hash } = await ana.send('note.add', { text: 'All is well' });
  for (let damaged = 1; damaged <= seq + 1; damaged++) {
    const { body } = await ana.request('GET', `/denial?seq=${seq}&hash=${hash}&damaged=${damaged}`);
    expect(body.code).toBe('entry-exists');
  }
});
