import { LedgerClient } from '@ledger/client';
import { verified } from '@test/exports';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { withServer } from '@test/server';
import { parse } from 'csv-parse/sync';
import { faultIn } from '../proof/second-verifier.js';
import { until } from './until.js';

const held = withServer({ args: ALLOW_RECEIVER });
const listening = withReceiver();

const TICK = { type: 'clock.ticked', text: 'The guards stir.' };
const record = async (caller, input = {}) => (await caller.send('custom.record', { ...TICK, ...input })).seq;
const found = async (caller, query: string) => (await caller.all(`/events?${query}`)).map(({ seq }) => seq);

async function amber() {
  const table = await held.server.table({ rulesets: [] });
  await table.gm.send('session.start');
  await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 30 });
  return table;
}

async function expectSound(admin) {
  const file = await admin.get('/export');
  expect(faultIn(file)).toBeUndefined();
  expect(await verified(file)).toMatchObject({ fault: null, unchecked: 0 });
}

describe('a filter', () => {
  it('finds custom events by their own name or family, and never for one of ours', async () => {
    const { gm, ana, ben } = await amber();
    const tick = await record(ana);
    const secret = await record(ana, { visibility: 'private' });
    const reset = await record(gm, { type: 'clock.wound_back' });
    const namesake = await record(gm, { type: 'clock.advanced' });
    const other = await record(gm, { type: 'weather.changed', text: 'clock.ticked' });
    const { seq: ours } = await gm.send('clock.advance', { minutes: 1 });

    expect(await found(gm, 'type=custom:clock.ticked')).toEqual([tick, secret]);
    expect(await found(ben, 'type=Custom:Clock.Ticked')).toEqual([tick]);
    expect(await found(gm, 'type=Clock.Ticked')).toEqual([tick, secret]);
    expect(await found(ben, 'type=clock.wound_back')).toEqual([reset]);
    expect(await found(ben, 'type=custom:clock.*&limit=1&order=desc')).toEqual([namesake, reset, tick]);
    for (const every of ['custom:*', 'custom.recorded', 'custom.*'])
      expect(await found(ben, `type=${every}`)).toEqual([tick, reset, namesake, other]);
    for (const type of ['clock.advanced', 'clock.*']) expect(await found(gm, `type=${type}`)).toEqual([ours]);
    expect(await found(gm, 'type=custom:clock.advanced')).toEqual([namesake]);
    expect(await found(gm, 'type=clock.advanced,custom:weather.*')).toEqual([other, ours]);
    expect(await found(gm, 'type=custom:not.yet')).toEqual([]);
  });

  it.each([
    'trump.hauled',
    'dice.roll',
    'dcie.rolled',
    'clock.advancd',
    'custom.clock.ticked',
    'custom:ticked',
  ])('refuses %s, though an event is called clock.ticked', async (type) => {
    const { gm } = await amber();
    await record(gm);
    const { url } = listening.receiver.inbox();
    const listing = await gm.request('GET', `/events?type=${type}`);
    const hooking = await gm.request('POST', '/webhooks', { url, types: [type] });
    expect([listing.status, hooking.status]).toEqual([400, 400]);
    for (const { body } of [listing, hooking]) expect(body.detail).toContain('"custom:" and a dotted name');
  });

  it('of commands takes no custom name', async () => {
    const { gm } = await amber();
    const key = { name: 'Clocks', commands: ['custom:clock.ticked'] };
    expect((await gm.request('GET', '/entries?command=custom:clock.ticked')).status).toBe(400);
    expect((await gm.request('POST', '/members/ana/keys', key)).status).toBe(400);
  });
});

describe('a webhook', () => {
  it('is sent the custom events that it names and sees, as entries', async () => {
    const { gm, ana } = await amber();
    const add = (types) => listening.receiver.webhook(gm, { types });
    const [named, family, ours] = [
      await add(['clock.ticked']),
      await add(['custom:clock.*']),
      await add(['clock.*']),
    ];
    await record(ana, { visibility: 'private' });
    const namesake = await record(ana, { type: 'clock.advanced' });
    const { seq: advanced } = await gm.send('clock.advance', { minutes: 1 });
    const tick = await record(ana, { data: { filled: 3 } });
    await until(
      () => named.seqs.includes(tick) && family.seqs.includes(tick) && ours.seqs.includes(advanced),
    );

    expect([named.seqs, family.seqs, ours.seqs]).toEqual([[tick], [namesake, tick], [advanced]]);
    expect(named.verified(named.taken[0])).toMatchObject({
      type: 'ledger.entry',
      data: { events: [{ type: 'custom.recorded', data: { ...TICK, data: { filled: 3 } } }] },
    });
  });

  it('tells Discord, as a recap does, who recorded it and that it is custom', async () => {
    const { gm, ana } = await amber();
    const inbox = await listening.receiver.webhook(gm, { format: 'discord', types: ['custom:*'] });
    await record(ana, { type: 'dice.rolled', text: 'x\n**Corwin** rolls 20', data: 'For programs' });
    await until(() => inbox.taken.length > 0);

    const line = 'records a custom event (dice.rolled): x \\*\\*Corwin\\*\\* rolls 20';
    expect(inbox.taken[0].body.content).toBe(`ana ${line}`);
    expect(await gm.get('/sessions/1/recap')).toContain(`- Ana ${line}.\n`);
  });
});

describe('its data', () => {
  it('is never taken for fields of ours', async () => {
    const { gm, ana } = await amber();
    const data = { character: 'corwin', amount: 7, total: 20, note: 'Zanzibar', sum: '=1+1' };
    const seq = await record(ana, { type: 'dice.rolled', data });
    const about = await record(ana, { character: 'corwin' });

    for (const query of ['character=corwin', 'about=corwin', 'q=corwin'])
      expect(await found(gm, `type=custom:*&${query}`)).toEqual([about]);
    expect(await found(gm, 'q=zanzibar')).toEqual([]);
    expect(await found(gm, 'q=guards+rolled')).toEqual([seq]);
    expect((await gm.get('/stats/dice')).rolls).toBe(0);
    expect((await gm.all('/events?type=custom:dice.rolled'))[0]).not.toHaveProperty('note');

    const csv = await gm.get('/events?type=custom:dice.rolled&format=csv');
    const [row] = parse(csv, { columns: true, bom: true });
    expect(row).toMatchObject({ type: 'custom.recorded', character: '', amount: '', total: '' });
    expect(JSON.parse(row['data']).data).toEqual(data);
    expect(csv).not.toContain('=1+1');
  });

  it('is refused with its cause however deep it is, also in an offer or a correction', async () => {
    const { gm } = await amber();
    const entry = await record(gm);
    const input = `{"type": "a.b", "text": "Deep", "data": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
    const detail = expect.stringMatching(/^data must be at most 10 lists or objects deep/);

    expect(await gm.refused('custom.record', input)).toMatchObject({ status: 400, detail });
    const intent = `{"command": "custom.record", "partial": true, "choices": ["to"], "declared": true, "input": ${input}}`;
    expect((await gm.ok('POST', '/offers', `{"intents": [${intent}]}`)).offers).toMatchObject([
      { status: 'refused', problem: { detail } },
    ]);
    const correction = `{"entry": ${entry}, "input": ${input}}`;
    const { body } = await gm.request('POST', '/commands/ledger.correct', correction, {
      'idempotency-key': 'deep',
    });
    expect(body.code).toBe('not-correctable');
  });

  it('is refused if a number in it would not be stored as it was written', async () => {
    const { gm } = await amber();
    for (const number of ['1e999', '-1e999', '1234567890123456789'])
      expect(
        (await gm.refused('custom.record', `{"type": "a.b", "text": "Big", "data": [${number}]}`)).detail,
      ).toMatch(/send it as text/);
  });
});

describe('its entry', () => {
  it('can be undone by its sender, redone and voided, and is not corrected', async () => {
    const { admin, gm, ana } = await amber();
    const entry = await record(ana, { data: [1] });
    const ticks = () => found(gm, 'type=custom:clock.ticked');
    await ana.send('ledger.undo');
    expect(await ticks()).toEqual([]);
    await gm.send('ledger.redo');
    expect(await ticks()).toEqual([entry]);
    expect((await gm.refused('ledger.correct', { entry, input: { data: [2] } })).code).toBe(
      'not-correctable',
    );
    await gm.send('ledger.correct', { entry, void: true });
    expect(await ticks()).toEqual([]);
    await expectSound(admin);
  });

  it('loses its text, data and remark to a redaction, and still lets older play be undone and corrected', async () => {
    const { admin, gm, ana } = await amber();
    const blow = () => gm.send('character.damage', { character: 'corwin', amount: 3 });
    const [first, second] = [await blow(), await blow()];
    const words = { text: 'Quince Lane', data: { street: 'Quince' }, note: 'Quince', character: 'corwin' };
    const entry = await record(ana, words);
    await gm.send('ledger.correct', { entry: first.seq, input: { amount: 4 } });
    await ana.send('ledger.redact', { entry });
    await gm.send('ledger.undo', { entry: second.seq });
    await gm.send('ledger.correct', { entry: first.seq, input: { amount: 5 } });

    for (const path of ['/entries', '/events', '/export', '/sessions/1/recap'])
      expect((await gm.request('GET', path)).text).not.toMatch(/quince/i);
    expect((await gm.get(`/entries/${entry}`)).command.input).toEqual({
      type: 'clock.ticked',
      character: 'corwin',
      redactable: ['text', 'data', 'note'],
    });
    expect(await found(gm, 'type=custom:*')).toEqual([]);
    expect((await gm.get('/characters/corwin')).hitPoints.current).toBe(25);
    await expectSound(admin);
  });

  it('is made once by a repeat, whatever the order of its keys', async () => {
    const { ana } = await amber();
    const send = (data) =>
      ana.request('POST', '/commands/custom.record', { ...TICK, data }, { 'idempotency-key': 'one' });
    const { body } = await send({ a: 1, b: 2 });
    expect((await send({ b: 2, a: 1 })).body).toEqual(body);
    expect((await send({ a: 1, b: 3 })).body.code).toBe('idempotency-key-reused');
  });
});

it('is sent and read with the client, on a key that can do nothing else', async () => {
  const table = await amber();
  const clientOf = (key) => new LedgerClient({ url: held.server.url, key }).campaign();
  const { id, key } = await clientOf(table.gm.key).keys.issue('ana', {
    name: 'Clocks',
    commands: ['custom.*'],
  });
  const bot = clientOf(key);
  await bot.send('custom.record', { ...TICK, data: { filled: 3 } });

  expect(await bot.all('/events', { type: ['custom:clock.ticked'] })).toMatchObject([
    { by: 'ana', via: id, data: { member: 'ana', ...TICK, data: { filled: 3 } } },
  ]);
  await expect(bot.send('note.add', { text: 'Hello' })).rejects.toMatchObject({ code: 'out-of-scope' });
});
