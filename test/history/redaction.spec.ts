import { forkLedger } from '@ledger/ledger';
import { openStore, StoreUnavailable } from '@ledger/store';
import { Witness } from '@ledger/witness';
import { exportOf, linesIn, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { withSharedServer } from '@test/server';
import { sweep } from '@test/sweeps';
import { faultIn } from '../proof/second-verifier.js';

const held = withSharedServer();
const newTable = () => held.server.table({ rulesets: [] });
const ADDRESS = { text: 'I live at 12 Quince Lane.' };
const textsOf = async (caller, path) => (await caller.all(path)).map(({ text }) => text);

async function expectSound(caller, erased: number[]) {
  const file = await caller.get('/export');
  expect(linesIn(file)[0].format).toBe(erased.length > 0 ? 2 : 1);
  expect(faultIn(file)).toBeUndefined();
  const report = await verified(file);
  expect([report.fault, report.erased ?? []]).toEqual([null, erased]);
  expect(await caller.get('/verification')).toEqual(report);
  return report;
}

describe('a redaction', () => {
  it("takes a note's words and remark out of every answer, at every position, and keeps its hash", async () => {
    const { admin, gm, ana, ben } = await newTable();
    await gm.send('session.start');
    const note = await ana.send('note.add', { ...ADDRESS, note: 'Quince, like the fruit' });
    expect(await gm.all('/events?q=fruit')).toMatchObject([{ note: 'Quince, like the fruit' }]);
    await expectSound(admin, []);
    const { seq } = await ana.send('ledger.redact', { entry: note.seq });

    const paths = [
      '/entries',
      `/entries?at=${note.seq}`,
      '/events',
      '/events?format=csv',
      '/export',
      '/audit',
    ];
    for (const path of [...paths, '/sessions/1/recap?secrets=true'])
      expect((await gm.request('GET', path)).text).not.toMatch(/quince/i);
    const streamed = await ben.streamed('/stream?after=0', seq);
    expect(JSON.stringify(streamed)).not.toMatch(/quince/i);
    expect(streamed.at(-1)).toMatchObject({ resync: true });
    expect(await gm.all('/entries?q=quince')).toEqual([]);
    expect(await ben.get(`/entries/${note.seq}`)).toMatchObject({
      hash: note.hash,
      redactedBy: seq,
      command: note.command,
      events: [{ type: 'ledger.erased', text: 'These words have been redacted', salt: '0'.repeat(32) }],
    });
    expect(await ben.all('/audit?kind=redaction')).toMatchObject([
      { seq, by: 'ana', text: 'The words of entry 8 are erased for good' },
    ]);
    expect(await expectSound(admin, [8])).toMatchObject({ unchecked: 0 });
  });

  it('is for the author or a GM, of a note, once and for good', async () => {
    const { admin, gm, ana, ben, eye } = await newTable();
    const note = await ana.send('note.add', ADDRESS);
    const roll = await ana.send('dice.roll', { formula: '1d20', note: ADDRESS.text });
    const refusal = (caller, entry) => caller.refused('ledger.redact', { entry });
    expect(await refusal(ben, note.seq)).toMatchObject({ status: 403, code: 'not-yours-to-redact' });
    expect(await refusal(eye, note.seq)).toMatchObject({ code: 'read-only' });
    expect(await refusal(admin, note.seq)).toMatchObject({ status: 403 });
    expect(await refusal(gm, 99)).toMatchObject({ code: 'unknown-entry' });
    expect(await refusal(gm, roll.seq)).toMatchObject({
      code: 'not-redactable',
      detail: expect.stringContaining('Its remark is hashed together with the rest of its command'),
    });
    const intents = [note, roll].map(({ seq }) => ({ command: 'ledger.redact', input: { entry: seq } }));
    expect((await gm.ok('POST', '/offers', { intents })).offers).toMatchObject([
      { quotes: [{ kind: 'warning' }] },
      { problem: { code: 'not-redactable' } },
    ]);

    const { seq } = await gm.send('ledger.redact', { entry: note.seq });
    expect(await refusal(ana, note.seq)).toMatchObject({ code: 'already-redacted' });
    expect(await refusal(gm, seq)).toMatchObject({ code: 'not-redactable' });
    expect(await gm.refused('ledger.undo', { entry: seq })).toMatchObject({ code: 'not-undoable' });
  });

  it('tells a player nothing about an entry that is sealed from them', async () => {
    const { gm, ana, ben } = await newTable();
    const note = await ana.send('note.add', { ...ADDRESS, visibility: 'blind' });
    const erased = await ana.send('note.add', { ...ADDRESS, visibility: 'blind' });
    const roll = await ana.send('dice.roll', { formula: '1d20', visibility: 'blind' });
    expect((await ana.send('ledger.redact', { entry: erased.seq })).events).toMatchObject([{ sealed: true }]);
    const answers = [];
    for (const { seq } of [note, erased, roll])
      answers.push(await ben.refused('ledger.redact', { entry: seq }));
    expect(answers).toEqual([answers[0], answers[0], answers[0]]);
    expect(await ben.get(`/entries/${erased.seq}`)).toEqual(erased);
    await expectSound(ben, []);
    await expectSound(gm, [erased.seq]);
  });

  it.each(['before', 'after'])('is shown to everyone when its note is disclosed %s it', async (when) => {
    const { admin, gm, ana, ben } = await newTable();
    const { seq: entry } = await ana.send('note.add', { ...ADDRESS, visibility: 'private' });
    const commands = ['ledger.disclose', 'ledger.redact'];
    for (const command of when === 'before' ? commands : commands.toReversed())
      await gm.send(command, { entry });
    expect(await ben.all('/audit?kind=redaction')).toHaveLength(1);
    await expectSound(ben, [entry]);
    expect(await expectSound(admin, [entry])).toMatchObject({ unchecked: 0 });
  });

  it('works on an undone note, and lets undo and redo cross it', async () => {
    const { admin, gm, ana } = await newTable();
    await gm.send('character.create', { name: 'Corwin', hitPoints: 40 });
    const blow = await gm.send('character.damage', { character: 'corwin', amount: 9 });
    const { seq: entry } = await ana.send('note.add', ADDRESS);
    await ana.send('ledger.undo');
    await ana.send('ledger.redact', { entry });
    await gm.send('ledger.redo');
    expect(await textsOf(gm, '/events?type=ledger.erased')).toEqual(['These words have been redacted']);
    await gm.send('ledger.undo', { entry: blow.seq });
    expect((await gm.get('/characters/corwin')).hitPoints.current).toBe(40);
    await gm.send('ledger.undo', { entry });
    expect(await expectSound(admin, [entry])).toMatchObject({ unchecked: 0 });
  });

  it('lets a correction cross its note or void it, and none copy its words', async () => {
    const { admin, gm, ana } = await newTable();
    await gm.send('character.create', { name: 'Corwin', hitPoints: 34 });
    const blow = await gm.send('character.damage', { character: 'corwin', amount: 17 });
    const { seq: entry } = await ana.send('note.add', ADDRESS);
    await gm.send('character.heal', { character: 'corwin', amount: 15 });
    expect(await gm.refused('ledger.correct', { entry, input: { visibility: 'private' } })).toMatchObject({
      code: 'not-correctable',
    });
    await gm.send('ledger.correct', { entry: blow.seq, input: { amount: 7 } });
    await ana.send('ledger.redact', { entry });
    await gm.send('ledger.correct', { entry: blow.seq, input: { amount: 20 } });
    await gm.send('ledger.correct', { entry, void: true });
    expect((await gm.get('/characters/corwin')).hitPoints.current).toBe(29);
    expect(await admin.get('/export')).not.toContain('Quince');
    expect(await expectSound(admin, [entry])).toMatchObject({ unchecked: 0 });
  });

  it('can be verified by a player, whether it comes before an unsealing or after', async () => {
    const { gm, ana, ben } = await newTable();
    const secret = async () => (await ana.send('note.add', { ...ADDRESS, visibility: 'private' })).seq;
    const notes = [await secret(), await secret()];
    const witness = new Witness({ url: held.server.url, key: ben.key });
    await ana.send('ledger.redact', { entry: notes[0] });
    await witness.catchUp();
    await gm.send('campaign.archive');
    await gm.send('campaign.unseal');
    await ana.send('ledger.redact', { entry: notes[1] });
    await witness.catchUp();
    await witness.recheckAll();
    expect(await expectSound(ben, notes)).toMatchObject({ unchecked: 0 });
  });

  it('leaves a repeated request nothing to guess with, and does not let it write the words again', async () => {
    const { gm, ana } = await newTable();
    const send = (text) => ana.request('POST', '/commands/note.add', { text }, { 'idempotency-key': 'one' });
    const { seq } = (await send(ADDRESS.text)).body;
    expect((await send('A guess')).status).toBe(422);
    await gm.send('ledger.redact', { entry: seq });
    const [right, wrong] = [await send(ADDRESS.text), await send('A guess')];
    expect([right.status, right.body]).toEqual([wrong.status, wrong.body]);
    expect(right.body).toMatchObject({ seq, redactedBy: seq + 1 });
  });

  it('refuses an export that would stop between a note and its redaction', async () => {
    const { gm } = await newTable();
    const { seq } = await gm.send('note.add', ADDRESS);
    await gm.send('ledger.redact', { entry: seq });
    expect((await gm.request('GET', `/export?at=${seq}`)).body).toMatchObject({ code: 'redacted-since' });
    expect(linesIn(await gm.get(`/export?at=${seq - 1}`))[0].format).toBe(1);
    expect(await gm.get(`/verification?at=${seq}`)).toMatchObject({ sound: true, erased: [seq] });
  });
});

describe('the copies of a redacted note', () => {
  const opened = ({ id, key }) => ({ gm: held.server.caller(key), admin: held.server.admin.in(id) });
  const forkOf = async ({ gm }, at?) => opened(await gm.ok('POST', '/forks', { at }));
  const imported = async (file) => opened(await held.server.admin.ok('POST', '/v1/imports', file));

  it('are erased in forks and in imports, whichever came first', async () => {
    const parent = await newTable();
    const early = await forkOf(parent);
    await early.gm.send('note.add', { text: 'Another note, with the same number.' });
    const { seq: entry } = await parent.ana.send('note.add', { ...ADDRESS, visibility: 'private' });
    const oldFile = await parent.admin.get('/export');
    const [fork, sibling, restored] = [await forkOf(parent), await forkOf(parent), await imported(oldFile)];
    await parent.gm.send('ledger.redact', { entry });

    const later = [await forkOf(parent, entry), await forkOf(parent), await imported(oldFile)];
    for (const { admin } of [
      parent,
      fork,
      sibling,
      restored,
      ...later,
      await imported(await fork.admin.get('/export')),
    ]) {
      expect(await admin.get('/export')).not.toContain('Quince');
      expect(await expectSound(admin, [entry])).toMatchObject({ unchecked: 0 });
    }
    expect(await fork.gm.all('/audit?kind=redaction')).toMatchObject([{ by: 'admin' }]);
    expect(await parent.ben.all('/audit?kind=redaction')).toEqual([]);
    await expectSound(early.admin, []);
  });

  it("are not a fork's to erase, whose GM may have no say in the original, until that is gone", async () => {
    const { admin, gm, ana } = await newTable();
    const { seq: entry } = await ana.send('note.add', ADDRESS);
    const dee = held.server.caller((await gm.ok('POST', '/members', { name: 'Dee', role: 'gm' })).key);
    const fork = await forkOf({ gm: dee });
    const own = await fork.gm.send('note.add', { text: 'Only in the fork.' });
    const grandchild = await forkOf(fork);
    await gm.ok('DELETE', '/members/dee');

    const refused = {
      status: 409,
      code: 'entry-in-original',
      detail: expect.stringContaining(`"${gm.campaign}"`),
    };
    const intents = [{ entry }, {}].map((input) => ({ command: 'ledger.redact', input, partial: true }));
    for (const copy of [fork, grandchild]) {
      expect(await copy.gm.refused('ledger.redact', { entry })).toMatchObject(refused);
      for (const path of ['/offers', `/offers?at=${entry}`]) {
        const { offers } = await copy.gm.ok('POST', path, { intents });
        expect(offers).toMatchObject([{ problem: refused }, { status: 'incomplete' }]);
      }
    }
    expect(await admin.get('/export')).toContain('Quince');

    await fork.gm.send('ledger.redact', { entry: own.seq });
    await admin.ok('DELETE', `?confirm=${gm.campaign}&forks=keep`);
    await fork.gm.send('ledger.redact', { entry });
    await expectSound(grandchild.admin, [entry, own.seq]);
  });
});

describe('on the ledger itself', () => {
  it('redacts in an archived campaign after a restart, which first spends the hidden seed', async () => {
    const table = await LedgerTable.create();
    const { seq: entry } = await table.send('ana', 'note.add', { ...ADDRESS, visibility: 'private' });
    await table.send('gm', 'campaign.archive');
    await table.restart();
    await table.send('ana', 'ledger.redact', { entry });
    const file = await exportOf(table);
    expect(
      linesIn(file)
        .slice(-2)
        .map(({ command }) => command.name),
    ).toEqual(['ledger.spend-seeds', 'ledger.redact']);
    expect(await verified(file)).toMatchObject({ sound: true, unchecked: 0, erased: [entry] });
  });

  sweep('redacts a note beyond the reach of undo, and leaves nothing unchecked', async () => {
    const table = await LedgerTable.create();
    const { seq: entry } = await table.send('ana', 'note.add', ADDRESS);
    for (let hundreds = 0; hundreds < 103; hundreds++)
      await Promise.all(Array.from({ length: 100 }, () => table.send('gm', 'note.add', { text: 'Rain' })));
    await table.send('ana', 'ledger.redact', { entry });
    expect(await verified(await exportOf(table))).toMatchObject({
      sound: true,
      unchecked: 0,
      erased: [entry],
    });
  });

  it('erases the other copies when one fork cannot be written to, and that one once it can', async () => {
    const table = await LedgerTable.create();
    const { store, ledger } = table;
    const { seq: entry } = await table.send('ana', 'note.add', ADDRESS);
    const forked = async () => ledger.find((await forkLedger(ledger, await table.read(), {})).id);
    const [stuck, sound] = [await forked(), await forked()];
    const append = store.append.bind(store);
    store.append = (stream, ...rest) =>
      stream === stuck.stream ? Promise.reject(new StoreUnavailable('Full')) : append(stream, ...rest);
    const hasWords = async ({ stream }) =>
      JSON.stringify(await store.read(stream, 0, { count: 99 })).includes('Quince');

    const { seq } = await table.send('ana', 'ledger.redact', { entry });
    const place = { stream: (await table.campaign()).stream, seq };
    await expect(ledger.redactor.erase(place)).rejects.toMatchObject({ code: 'erasure-unfinished' });
    expect(await Promise.all([place, stuck, sound].map(hasWords))).toEqual([false, true, false]);
    store.append = append;
    await ledger.redactor.erase(place);
    expect([await hasWords(stuck), ledger.redactor.pending]).toEqual([false, []]);
  });

  // Here a store that refuses every write stands in for a kill, so that each point is tried. test/faults has a real one.
  it('erases everywhere or nowhere, whichever write is the last before a crash', async () => {
    const outcomes = [];
    for (let writes = 0, isDone = false; !isDone; writes++) {
      const store = await openStore(':memory:');
      let left = Infinity;
      for (const method of ['append', 'redact', 'purge']) {
        const write = store[method].bind(store);
        store[method] = (...given) =>
          left-- > 0 ? write(...given) : Promise.reject(new StoreUnavailable('Gone'));
      }
      const table = await LedgerTable.create({ store });
      const { seq: entry } = await table.send('ana', 'note.add', ADDRESS, { idempotencyKey: 'one' });
      await forkLedger(table.ledger, await table.read(), {});
      left = writes;
      const redacting = table
        .send('ana', 'ledger.redact', { entry })
        .then(() => table.ledger.redactor.finish());
      isDone = await redacting.then(
        () => true,
        () => false,
      );

      left = Infinity;
      await table.restart({ cleanly: false });
      await table.send('gm', 'note.add', { text: 'Play goes on.' });
      await table.ledger.redactor.finish();
      const streams = await Promise.all(
        (await store.list('campaign-')).map((name) => store.read(name, 0, { count: 99 })),
      );
      const stored = JSON.stringify(streams);
      outcomes.push([
        stored.split('Quince').length - 1,
        stored.includes('request'),
        table.ledger.redactor.pending,
      ]);
      await table.close();
    }
    // The job, the redaction, its erasure, the fork's redaction, its erasure, the purge and the job's end.
    expect(outcomes).toEqual([...Array(2).fill([2, true, []]), ...Array(6).fill([0, false, []])]);
  });
});
