import { Rulebook } from '@ledger/rulebook';
import { openStore } from '@ledger/store';
import { Witness } from '@ledger/witness';
import { linesIn, textOf, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { withServer } from '@test/server';
import { sqlite } from '@test/stores';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { toRecords } from '../../libs/ledger/src/format/records.js';
import { digest, entryHash, faultIn } from './second-verifier.js';

const held = withServer({ kind: sqlite });
let store;
beforeAll(async () => void (store = await openStore(held.store.url)));
afterAll(() => store.close());

const NO_SALT = '0'.repeat(32);
const SALT = 'a'.repeat(32);

const PLAY = {
  note: ['note.add', { text: 'I live at 12 Quince Lane.' }],
  roll: ['dice.roll', { formula: '1d20' }],
  'roll of real dice': ['dice.roll', { formula: '1d20', rolled: { roll: [1] } }],
  'private roll': ['dice.roll', { formula: '1d20', visibility: 'private' }],
  number: ['character.damage', { character: 'corwin', amount: 9 }],
} as const;

/** A campaign that ends in one entry of Ana's, played under a rules version, and a witness of hers who has seen it. */
async function watched(kind: keyof typeof PLAY, version: number) {
  const rules = new Rulebook(rulebook.base, rulebook.games, version);
  const table = await LedgerTable.create({
    store,
    rulebook: rules,
    campaign: { settings: { tableDice: 'all' } },
  });
  await table.send('gm', 'character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  const entry = await table.send('ana', ...PLAY[kind]);
  const { stream } = await table.campaign();
  const witness = (memory?) => new Witness({ url: held.server.url, key: table.keys.ana, memory });
  const earlier = witness();
  await earlier.catchUp();
  return { entry, stream, witness, memory: earlier.memory, ana: held.server.caller(table.keys.ana) };
}

/** Erases an entry in the store as a redaction would, and perhaps forges one that names it. */
async function eraseAsHost({ entry, stream }, { named = true, command = false } = {}) {
  const [event] = entry.events;
  const erased = {
    ...entry,
    format: 2,
    command: command
      ? { name: 'note.add', by: 'ana', input: { digest: digest(entry.command) }, salt: NO_SALT }
      : entry.command,
    events: [{ ...event, type: 'ledger.erased', data: { digest: digest(event) }, salt: NO_SALT }],
  };
  await store.redact(stream, [{ ...toRecords(erased)[0], revision: entry.seq - 1 }]);
  const [seq, data] = [entry.seq + 1, { entry: entry.seq }];
  const redaction = {
    ...{
      seq,
      at: entry.at,
      session: null,
      previous: entry.hash,
      format: 1,
      rules: 3,
      seeds: {},
      commitments: {},
    },
    command: { name: 'ledger.redact', by: 'gm', input: data, salt: SALT },
    events: [{ seq, type: 'ledger.redacted', data, audience: 'everyone', salt: SALT }],
  };
  if (named)
    await store.append(stream, entry.seq - 1, toRecords({ ...redaction, hash: entryHash(redaction) }));
  await held.server.restart();
}

const catchUpAndRecheck = (witness) => witness.catchUp().then(() => witness.recheckAll());
const alarmAt = (entry, words) => ({
  evidence: { finding: { entry, detail: expect.stringContaining(words) } },
});

describe.each([2, 3])('a note of rules version %i', (version) => {
  it('is redacted without alarming a witness, whenever that first saw it', async () => {
    const { entry, witness, memory, ana } = await watched('note', version);
    await ana.send('ledger.redact', { entry: entry.seq });
    const shown = await ana.get(`/entries/${entry.seq}`);
    const following = witness(memory);
    await following.see([shown]);
    await catchUpAndRecheck(witness(following.memory));
    await catchUpAndRecheck(witness(memory));
    await catchUpAndRecheck(witness());

    const file = await ana.get('/export');
    expect(file + JSON.stringify(following.memory)).not.toContain('Quince');
    expect(faultIn(file)).toBeUndefined();
    // An old note's command is erased too, and with it the proof that it was a note.
    const unchecked = version === 2 ? 1 : 0;
    expect(await verified(file)).toMatchObject({ sound: true, unchecked, erased: [entry.seq] });
    const [header, ...entries] = linesIn(file);
    expect(await verified(textOf([{ ...header, format: 1 }, ...entries]))).toMatchObject({ sound: false });
  });

  it('cannot be erased without an entry that names it', async () => {
    const played = await watched('note', version);
    const { entry, witness, memory, ana } = played;
    await eraseAsHost(played, { named: false, command: version === 2 });
    for (const one of [witness(memory), witness()])
      await expect(catchUpAndRecheck(one)).rejects.toMatchObject(
        alarmAt(entry.seq, 'no later entry redacts it'),
      );
    expect(await ana.get('/verification')).toMatchObject({ fault: { entry: entry.seq } });
    const [header, ...entries] = linesIn(await ana.get('/export'));
    const file = textOf([{ ...header, format: 2 }, ...entries]);
    expect([faultIn(file), (await verified(file)).fault]).toMatchObject([
      { why: 'unnamed' },
      { entry: entry.seq },
    ]);

    const accepting = new Witness({ url: held.server.url, key: ana.key, accept: true });
    await accepting.catchUp();
    await catchUpAndRecheck(witness(accepting.memory));
  });
});

describe('a host who erases something else, and forges its redaction', () => {
  it.each([
    ['roll', 3, false],
    ['roll of real dice', 3, false],
    ['private roll', 3, false],
    ['private roll', 3, true],
    ['number', 3, false],
    ['number', 3, true],
    ['roll', 2, true],
  ] as const)(
    'is caught by every verifier: a %s of rules version %i, command erased: %s',
    async (kind, version, command) => {
      const played = await watched(kind, version);
      const { entry, witness, memory, ana } = played;
      await eraseAsHost(played, { command });
      for (const one of [witness(memory), witness()])
        await expect(catchUpAndRecheck(one)).rejects.toMatchObject(alarmAt(entry.seq, 'words'));
      const file = await ana.get('/export');
      expect(faultIn(file)).toEqual({ entry: entry.seq, why: 'more than words' });
      expect((await verified(file)).fault).toMatchObject({ entry: entry.seq, check: 'chain' });
    },
  );

  it.each(['number', 'private roll'] as const)(
    'is caught by a witness who saw a %s of rules version 2',
    async (kind) => {
      const played = await watched(kind, 2);
      await eraseAsHost(played, { command: true });
      await expect(catchUpAndRecheck(played.witness(played.memory))).rejects.toMatchObject(
        alarmAt(played.entry.seq, 'it was not a note'),
      );
    },
  );
});
