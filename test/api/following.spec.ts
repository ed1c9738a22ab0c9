import { foundryMessage, jsonLines, manyRolls } from '@test/chat-logs';
import { csvOf } from '@test/flat-files';
import { everythingFetchedBy } from '@test/outsider';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { withServer } from '@test/server';
import { until } from '../third-parties/until.js';

const held = withServer({ args: ALLOW_RECEIVER });
const hooks = withReceiver();
const newTable = () => held.server.table({ rulesets: [] });

/** A message with a d20 for each face. */
function message(number: number, faces: number[], said = {}) {
  const [first, ...others] = faces.map((face) =>
    foundryMessage({ number, who: 'Mirela', time: Date.now(), faces: [face], ...said }),
  );
  return { ...first, rolls: [first, ...others].flatMap(({ rolls }) => rolls) };
}
const follow = (gm, messages, mode = 'changes') =>
  gm.ok('POST', `/imports/log?follow=${mode}`, jsonLines(messages));
const facesSeenBy = async (caller, type = 'roll.*') =>
  (await caller.all(`/events?type=${type}`)).flatMap(({ data }) => data.faces);

it("puts a followed roll in the session's events, totals, statistics and recap, and on Discord", async () => {
  const { gm, ana } = await newTable();
  const inbox = await hooks.receiver.webhook(gm, { format: 'discord' });
  await gm.send('character.create', { name: 'Mirela', player: 'ana' });
  await gm.send('session.start');
  const lastYear = { time: Date.now() - 365 * 86_400_000 };
  const log = [
    message(1, [4], lastYear),
    { ...message(2, [20]), flavor: 'Stealth' },
    message(3, [13], { secret: true }),
  ];
  expect(await follow(gm, log, 'start')).toMatchObject({ rolls: 3, followed: 2, secret: 1 });
  await gm.send('note.add', { text: 'The end' });

  const sentence = 'Mirela rolls 1d20 for Stealth in Foundry: 20';
  expect(await ana.all('/events?session=1&type=roll.*')).toMatchObject([
    { text: sentence, data: { character: 'mirela' } },
  ]);
  expect((await ana.get('/sessions/1')).totals.rolls).toBe(1);
  expect((await ana.get('/stats/dice?session=1')).dice[0].faces).toEqual({ 20: 1 });
  expect((await gm.get('/stats/dice')).dice[0].faces).toEqual({ 13: 1, 20: 1 });
  expect((await gm.get('/stats/dice?source=server')).rolls).toBe(0);
  expect((await gm.get('/stats/dice?source=imported')).dice[0].faces).toEqual({ 4: 1 });
  expect(await ana.get('/sessions/1/recap')).toMatch(/for Stealth in Foundry: 20[^]*Natural 20: Mirela/);
  const posted = () => inbox.taken.flatMap(({ body }) => body.content.split('\n'));
  await until(() => posted().at(-1)?.includes('The end'));
  expect(posted().filter((line) => line.includes('Foundry'))).toEqual([
    '1 past roll is brought in from Foundry',
    sentence,
  ]);
  expect(await gm.get('/verification')).toMatchObject({ sound: true });
});

it('takes a change for play whatever its clock says, but no more than 200 messages at a time', async () => {
  const { gm } = await newTable();
  expect(await follow(gm, manyRolls(203).map(foundryMessage))).toMatchObject({ rolls: 203, followed: 200 });
  expect(await facesSeenBy(gm, 'roll.imported')).toEqual([1, 8, 15]);
});

it('adds only the rolls that a message has gained, and nothing for an edit', async () => {
  const { gm } = await newTable();
  await follow(gm, [message(1, [7])]);
  expect(await follow(gm, [message(1, [7, 7])])).toMatchObject({ rolls: 1, alreadyImported: 1 });
  expect(await follow(gm, [{ ...message(1, [19, 7]), flavor: 'Edited' }])).toMatchObject({
    rolls: 0,
    entry: null,
  });
  await follow(gm, [message(1, [2, 7, 7])]);
  await follow(gm, [message(1, [2])]);
  expect(await facesSeenBy(gm)).toEqual([7, 7, 2]);
});

/** A message with one die of each of these sides and faces. */
const dice = (flavor: string, ...rolls: [sides: number, face: number][]) => ({
  ...message(1, [1]),
  flavor,
  rolls: rolls.flatMap(([sides, face]) => message(1, [face], { sides }).rolls),
});

it.each([
  ['relabelled', dice('Attack (hit)', [8, 2], [20, 6]), '1d8: 2'],
  ['relabelled, with a roll of the same formula', dice('Attack (hit)', [20, 2], [20, 6]), '1d20: 2'],
  ['relabelled, with a roll of the same face', dice('Attack (hit)', [8, 6], [20, 6]), '1d8: 6'],
  ['rolled again', dice('Attack', [8, 2], [20, 15]), '1d8: 2'],
  ['given another formula', dice('Attack', [8, 2], [12, 6]), '1d8: 2'],
])('finds the roll that is put ahead of an old one in a message that is %s', async (_, edited, gained) => {
  const { gm } = await newTable();
  for (const sent of [dice('Attack', [20, 6]), edited, edited]) await follow(gm, [sent]);
  const events = await gm.all('/events?type=roll.*');
  expect(events.map(({ data }) => `${data.formula}: ${data.total}`)).toEqual(['1d20: 6', gained]);
});

it.each([
  ['?follow=start', []],
  ['', [5]],
])(
  'brings an undone import back with the whole log (%s), and an undone followed roll only without following',
  async (query, followed) => {
    const { gm } = await newTable();
    const [past, live] = [message(1, [3], { time: Date.UTC(2020, 0) }), message(2, [9])];
    const { entry } = await follow(gm, [past, live, message(3, [5])], 'start');
    await gm.send('ledger.undo');
    await gm.send('ledger.undo', { entry, cascade: true });
    expect(await facesSeenBy(gm)).toEqual([9]);
    expect(await follow(gm, [past])).toMatchObject({ rolls: 0 });
    const again = () => gm.ok('POST', `/imports/log${query}`, jsonLines([past, live, message(3, [5])]));
    expect([await again(), await again()]).toMatchObject([{ rolls: 1 + followed.length }, { rolls: 0 }]);
    await follow(gm, [message(1, [3, 11]), message(3, [5, 12])]);
    expect(await facesSeenBy(gm)).toEqual([9, 3, ...followed, 11, 12]);
  },
);

it('goes on when whom a speaker stands for is revoked, undone, hidden or retired, but does not start so', async () => {
  const { gm } = await newTable();
  await gm.send('character.create', { name: 'Old' });
  await gm.send('character.retire', { character: 'old' });
  await gm.send('character.create', { name: 'Lich', kind: 'npc', hidden: true });
  await gm.send('character.create', { name: 'Gone' });
  await gm.send('ledger.undo');
  await gm.ok('DELETE', '/members/ben');
  const speakers = { Benny: 'member:ben', G: 'gone', L: 'lich', O: 'old' };
  const log = jsonLines(Object.keys(speakers).map((who, number) => message(number, [7], { who })));
  const post = (mode) =>
    gm.ok(
      'POST',
      `/imports/log?follow=${mode}&speakers=${encodeURIComponent(JSON.stringify(speakers))}`,
      log,
    );
  await expect(post('start')).rejects.toThrow(/Benny.*--speaker/);
  await post('changes');
  expect(
    (await gm.all('/events?type=roll.*')).map(({ data }) => [data.speaker, data.character ?? data.member]),
  ).toEqual([
    ['Benny', undefined],
    ['G', undefined],
    ['L', undefined],
    ['O', 'old'],
  ]);
});

it('shows a secret roll once Foundry does, unless it was edited or undone meanwhile', async () => {
  const { gm, ana } = await newTable();
  const blind = (number, face) => ({ ...message(number, [face]), blind: true, flavor: 'The vampire' });
  await follow(gm, [blind(1, 5), blind(2, 6), blind(3, 7), blind(4, 8)]);
  await gm.send('ledger.undo');
  expect(await facesSeenBy(ana)).toEqual([]);
  const shown = [
    { ...blind(1, 5), blind: false },
    message(2, [6]),
    blind(3, 7),
    { ...blind(4, 8), blind: false },
  ];
  expect(await follow(gm, shown)).toMatchObject({ rolls: 0, disclosed: 1 });
  expect(await follow(gm, shown, 'start')).toMatchObject({ rolls: 0, disclosed: 0 });
  expect(await facesSeenBy(ana)).toEqual([5]);
});

it('looks the same to a player whatever was rolled in secret', async () => {
  async function seen(face, who) {
    const { gm, ben } = await newTable();
    await gm.send('character.create', { name: 'Mirela' });
    await gm.send('session.start');
    await follow(gm, [message(1, [12], { time: Date.UTC(2020, 0) })]);
    await follow(gm, [message(2, [face], { who, secret: true })]);
    return everythingFetchedBy(ben, ['/events?q=mirela', '/entries?q=hag']);
  }
  expect(await seen(20, 'Mirela')).toEqual(await seen(1, 'Bog Hag'));
});

it('takes the roll that a message gains after it was imported, undone, edited and imported again', async () => {
  const { gm } = await newTable();
  const past = (...rolls) => ({ ...dice(...rolls), timestamp: Date.UTC(2020, 0) });
  await follow(gm, [past('Attack', [20, 6])], 'start');
  await gm.send('ledger.undo');
  await follow(gm, [past('Attack (hit)', [20, 7])], 'start');
  await follow(gm, [past('Attack (hit)', [20, 7], [8, 2])]);
  expect(await facesSeenBy(gm)).toEqual([7, 2]);
});

it('does not let a redo double an import that has been made again, and dates it in no session', async () => {
  const { gm, admin } = await newTable();
  await gm.send('session.start');
  const send = () => gm.ok('POST', '/imports/log', jsonLines([message(1, [4])]));
  await send();
  const undo = await gm.send('ledger.undo');
  await send();
  expect((await gm.refused('ledger.redo', { undo: undo.seq })).status).toBe(409);
  expect(await csvOf(gm, '/events?type=roll.*')).toMatchObject([{ total: '4', session: '' }]);
  expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
});
