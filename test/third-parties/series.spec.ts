import { withSharedServer } from '@test/server';

const held = withSharedServer();

const points = async (caller, query = '') =>
  (await caller.all(`/series?${query}`)).map(
    ({ character, session, value }) => `${character} ${session} ${value}`,
  );

/** Corwin goes 30, 23, 25 in the first session, rests to 26, and falls to 16 in the second, which is still running. */
async function twoSessions() {
  const table = await held.server.table({ rulesets: [] });
  const { gm } = table;
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 30 });
  await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
  await gm.send('session.start');
  const blow = await gm.send('character.damage', { character: 'corwin', amount: 7 });
  await gm.send('character.heal', { character: 'corwin', amount: 2 });
  const secretBlow = await gm.send('character.damage', { character: 'ogre', amount: 40 });
  const end = await gm.send('session.end');
  await gm.send('character.heal', { character: 'corwin', amount: 1 });
  await gm.send('session.start');
  await gm.send('character.damage', { character: 'corwin', amount: 10 });
  return { ...table, blow, secretBlow, end };
}

const CORWIN = ['corwin null 30', 'corwin 1 23', 'corwin 1 25', 'corwin null 26', 'corwin 2 16'];
const BY_SESSION = ['corwin 1 25', 'ogre 1 50', 'corwin 2 16', 'ogre 2 50'];

it('gives the balance after each change, or at the end of each session', async () => {
  const { gm, end } = await twoSessions();
  expect(await points(gm, 'character=corwin')).toEqual(CORWIN);
  expect(await points(gm, 'of=Hit+Points&per=session')).toEqual(BY_SESSION);
  expect(await gm.get('/series?per=session&limit=1')).toEqual({
    items: [{ character: 'corwin', seq: end.seq, at: end.at, session: 1, value: 25, max: 30 }],
    next: `${end.seq}.corwin`,
  });
});

it('pages in either order, also between two points of one position', async () => {
  const { gm } = await twoSessions();
  expect(await points(gm, 'per=session&limit=1')).toEqual(BY_SESSION);
  expect(await points(gm, 'per=session&limit=1&order=desc')).toEqual(BY_SESSION.toReversed());
  expect(await points(gm, 'character=corwin&limit=2&order=desc')).toEqual(CORWIN.toReversed());
});

it('follows an undo into a session that has ended, and back', async () => {
  const { gm, blow, end } = await twoSessions();
  const corwin = (more = '') => points(gm, `character=corwin&per=session${more}`);
  expect(await corwin()).toEqual(['corwin 1 25', 'corwin 2 16']);
  await gm.send('ledger.undo', { entry: blow.seq, cascade: true });
  expect((await corwin())[0]).toBe('corwin 1 30');
  expect(await corwin(`&at=${end.seq}`)).toEqual(['corwin 1 25']);
  await gm.send('ledger.redo');
  expect(await corwin()).toEqual(['corwin 1 25', 'corwin 2 16']);
});

it("has nothing of an NPC's numbers until the sheet is open, even when a blow is disclosed", async () => {
  const { gm, eye, secretBlow } = await twoSessions();
  await gm.send('ledger.disclose', { entry: secretBlow.seq });
  expect(await points(eye)).toEqual(CORWIN);
  expect(await points(gm, 'as=ben')).toEqual(CORWIN);
  expect(await points(eye, 'per=session')).toEqual(['corwin 1 25', 'corwin 2 16']);
  await gm.send('character.open-sheet', { character: 'ogre', open: true });
  expect(await points(eye, 'character=ogre')).toEqual(['ogre null 90', 'ogre 1 50']);
  expect(await points(eye, 'per=session')).toEqual(BY_SESSION);
});

it('has nothing of a hidden NPC, and its whole past once it is revealed and its sheet is open', async () => {
  const { gm, eye } = await held.server.table({ rulesets: [] });
  const character = 'spy';
  await gm.send('character.create', { id: character, name: 'Spy', kind: 'npc', hitPoints: 77, hidden: true });
  await gm.send('session.start');
  await gm.send('character.damage', { character, amount: 7 });
  await gm.send('session.end');
  const seen = async () => [await points(eye), await points(eye, 'per=session')];
  expect(await seen()).toEqual([[], []]);
  await gm.send('character.reveal', { character });
  expect(await seen()).toEqual([[], []]);
  await gm.send('character.open-sheet', { character, open: true });
  expect(await seen()).toEqual([['spy null 77', 'spy 1 70'], ['spy 1 70']]);
  expect((await eye.all('/characters/spy/statement')).map(({ change }) => change)).toEqual([77, -7]);
});

it('does not open the past of an undone hidden NPC with the sheet of the next to have its id', async () => {
  const { gm, eye } = await held.server.table({ rulesets: [] });
  await gm.send('session.start');
  const { seq } = await gm.send('character.create', {
    id: 'spy',
    name: 'Spy',
    kind: 'npc',
    hitPoints: 77,
    hidden: true,
  });
  await gm.send('ledger.undo');
  await gm.send('character.create', { name: 'Spy', kind: 'npc', hitPoints: 5 });
  await gm.send('character.open-sheet', { character: 'spy', open: true });
  expect(await points(gm, `at=${seq}&per=session`)).toEqual(['spy 1 77']);
  for (const per of ['entry', 'session']) expect(await points(eye, `at=${seq}&per=${per}`)).toEqual([]);
});

it('gives XP and a resource, as a series and as a statement', async () => {
  const { gm } = await held.server.table({ rulesets: [] });
  const character = 'corwin';
  await gm.send('character.create', { name: 'Corwin' });
  await gm.send('character.award-xp', { character, amount: 300 });
  await gm.send('character.set-resource', { character, resource: 'Gold', amount: 12 });
  await gm.send('character.set-resource', { character, resource: 'Arrows', amount: 20 });
  await gm.send('character.set-resource', { character, resource: 'gold', amount: 5 });
  expect(await points(gm, 'of=xp')).toEqual(['corwin null 0', 'corwin null 300']);
  expect(await points(gm, 'of=resource:GOLD')).toEqual(['corwin null 12', 'corwin null 5']);
  expect(await gm.all('/characters/corwin/statement?of=resource:gold')).toMatchObject([
    { change: 12, balance: 12 },
    { change: -7, balance: 5 },
  ]);
});

it('is also a CSV file', async () => {
  const { eye, end } = await twoSessions();
  expect(await eye.get('/series?per=session&format=csv&limit=1')).toBe(
    `character,seq,at,session,value,max\r\ncorwin,${end.seq},${end.at},1,25,30\r\n`,
  );
});

it.each([
  ['of=luck', 400, /^of must be hit-points, .*resource:NAME/],
  ['of=resource', 400, /^of must be /],
  ['of=ethnis.plot', 404, /does not play Ethnis/],
  ['character=nobody', 404, /no character "nobody"/],
  ['after=12', 400, /^after is not a place in this series/],
])('refuses %s', async (query, status, detail) => {
  const { gm } = await held.server.table({ rulesets: [] });
  expect((await gm.request('GET', `/series?${query}`)).body).toMatchObject({
    status,
    detail: expect.stringMatching(detail),
  });
});
