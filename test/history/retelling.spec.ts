import { withSharedServer } from '@test/server';

const running = withSharedServer();
const corwin = { character: 'corwin' };
const ogre = { character: 'ogre' };
let table, gm, ana, ben, eye;

beforeEach(async () => {
  table = await running.server.table({ name: 'Amber', rulesets: [] });
  ({ gm, ana, ben, eye } = table);
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
  await gm.send('session.start', { title: 'Kolvir' });
});

const star = (by, { seq }, more = {}) => by.send('ledger.star', { entry: seq, ...more });
const hit = (amount, who = corwin) => gm.send('character.damage', { ...who, amount });
const leap = () =>
  gm.send('dice.roll', { ...corwin, formula: '1d20+5', label: 'a leap', rolled: { roll: [20] } });
const undoneBy = async (by, input = {}) => (await by.send('ledger.undo', input)).events[0].data.entries;
const summary = async (query = '') => (await eye.get(`/sessions/1${query}`)).summary;
const texts = (lines) => lines.map(({ text }) => text);

/** The starred entries that a caller is told of, which must be the same by every route. */
async function starsOf(caller) {
  const { starred } = await caller.get('/sessions/1');
  const routes = [
    (await caller.all('/entries')).filter((entry) => entry.starred),
    await caller.all('/entries?starred=true'),
    await caller.streamed('/sessions/1/replay?speed=1000000&only=starred'),
    await caller.all('/moments?only=starred&secrets=true&limit=1'),
    (await caller.get('/sessions/1/recap.json?secrets=true')).highlights.lines,
  ];
  for (const found of routes) expect(found.map(({ seq, entry = seq }) => entry)).toEqual(starred);
  return starred;
}

describe('a star', () => {
  it('is given and taken off by anyone who plays, also after the session', async () => {
    const [first, , third] = [await leap(), await hit(3), await hit(4)];
    await gm.send('session.end');
    await star(ben, third);
    const both = await star(gm, first);
    expect(await starsOf(eye)).toEqual([first.seq, third.seq]);
    await star(ana, third, { starred: false });
    expect(await starsOf(eye)).toEqual([first.seq]);
    expect((await eye.get(`/sessions/1?at=${both.seq}`)).starred).toEqual([first.seq, third.seq]);
    expect((await eye.refused('ledger.star', { entry: first.seq })).status).toBe(403);
    expect(await table.admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('on a secret is known to those in the secret, and to all once that is disclosed', async () => {
    const secret = await ana.send('note.add', { text: 'I took the ring', visibility: 'private' });
    const { seq } = await star(gm, secret);
    expect([await starsOf(gm), await starsOf(ana), await starsOf(ben)]).toEqual([
      [secret.seq],
      [secret.seq],
      [],
    ]);
    expect((await ana.get(`/entries/${seq}`)).events).toMatchObject([
      { text: `GM stars entry ${secret.seq}` },
    ]);
    expect((await ben.get(`/entries/${seq}`)).events).toMatchObject([{ sealed: true }]);
    expect(await gm.get('/sessions/1/recap')).not.toContain('Highlights');
    await gm.send('ledger.disclose', { entry: secret.seq });
    expect(await starsOf(ben)).toEqual([secret.seq]);
  });

  it('on a blow to a PC and an NPC shows the table only its own part', async () => {
    await star(gm, await gm.send('character.damage', { characters: ['corwin', 'ogre'], amount: 7 }));
    const { highlights } = await gm.get('/sessions/1/recap.json');
    expect(texts(highlights.lines)).toEqual(['Corwin loses 7 hit points.']);
  });

  it('is refused for what is unknown, sealed, undone or itself a star', async () => {
    const [secret, slip, roll] = [await hit(9, ogre), await hit(1), await leap()];
    await gm.send('ledger.undo', { entry: slip.seq });
    const given = await star(gm, roll);
    const { key } = await gm.ok('POST', '/members/gm/keys', { name: 'Television', reads: 'public' });
    const refusals = [
      await ana.refused('ledger.star', { entry: 999 }),
      await ana.refused('ledger.star', { entry: secret.seq }),
      await running.server.caller(key).refused('ledger.star', { entry: secret.seq }),
      await ana.refused('ledger.star', { entry: slip.seq }),
      await ana.refused('ledger.star', { entry: given.seq }),
    ];
    expect(refusals.map(({ code }) => code)).toEqual(['unknown-entry', ...Array(4).fill('nothing-to-star')]);
  });

  it('drops out while its entry is undone, and blocks nothing', async () => {
    const blow = await hit(5);
    await star(ana, blow);
    expect(await undoneBy(gm)).toEqual([blow.seq]);
    expect(await starsOf(gm)).toEqual([]);
    await gm.send('ledger.redo');
    expect(await starsOf(gm)).toEqual([blow.seq]);
  });

  it('is kept by a fork and an import', async () => {
    const roll = await leap();
    await star(ana, roll);
    await gm.send('session.amend', { session: 1, summary: 'He leapt.' });
    const copies = [
      await gm.ok('POST', '/forks', {}),
      await table.admin.ok('POST', `/v1/imports?id=${table.id}-copy`, await table.admin.get('/export')),
    ];
    for (const { key } of copies)
      expect(await running.server.caller(key).get('/sessions/1')).toMatchObject({
        starred: [roll.seq],
        summary: 'He leapt.',
      });
  });
});

describe('a summary', () => {
  it('is written, replaced and taken off by a GM, and leaves the title alone', async () => {
    const ended = await gm.send('session.end', { summary: 'First' });
    await gm.send('session.amend', { session: 1, summary: 'Second' });
    expect(await eye.get('/sessions/1')).toMatchObject({ title: 'Kolvir', summary: 'Second' });
    expect(await summary(`?at=${ended.seq}`)).toBe('First');
    await gm.send('session.amend', { session: 1, summary: null });
    expect(await summary()).toBeNull();
    expect((await ana.refused('session.amend', { session: 1, summary: 'Mine' })).status).toBe(403);
    expect((await gm.refused('session.amend', { session: 1 })).detail).toContain(
      'title or summary is required',
    );
    expect((await gm.refused('session.amend', { session: 2, summary: 'x' })).code).toBe('unknown-session');
  });

  it('is undone only by name', async () => {
    const blows = [await hit(1), await hit(2), await hit(3)].map(({ seq }) => seq);
    await gm.send('session.amend', { session: 1, summary: 'First' });
    const second = await gm.send('session.amend', { session: 1, title: 'Blows', summary: 'Second' });
    expect(await undoneBy(gm)).toEqual([blows[2]]);
    expect(await undoneBy(gm, { after: blows[0] })).toEqual([blows[1]]);
    expect(await undoneBy(gm, { session: 1 })).toEqual([blows[0]]);
    expect(await summary()).toBe('Second');
    await gm.send('ledger.undo', { entry: second.seq });
    expect(await eye.get('/sessions/1')).toMatchObject({ title: 'Kolvir', summary: 'First' });
    expect(await table.admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('stays text in Markdown', async () => {
    const typed = '# Big\n\n    - @everyone <b>x</b> [a](https://a.example)\r===\n1. `one`';
    await gm.send('session.amend', { session: 1, summary: typed });
    const blocks = (await eye.get('/sessions/1/recap')).replaceAll('\u200b', '¦').split('\n\n');
    expect(blocks.slice(2, blocks.indexOf('## What happened'))).toEqual([
      String.raw`\# Big`,
      String.raw`\- @¦everyone \<b\>x\</b\> \[a\](https:¦//a.example)`,
      String.raw`\===`,
      String.raw`1\. \`one\``,
    ]);
  });
});

describe("a player's undo", () => {
  it('passes over stars and summaries', async () => {
    const slip = await ana.send('character.damage', { ...corwin, amount: 30 });
    await star(ben, slip);
    await gm.send('session.amend', { session: 1, title: 'Ouch', summary: 'It hurt.' });
    expect(await undoneBy(ana)).toEqual([slip.seq]);
  });

  it('stops at a sealed star, as at any secret, and at the end of a session', async () => {
    const secret = await hit(9, ogre);
    await ana.send('note.add', { text: 'A slip' });
    await star(gm, secret);
    expect((await ana.refused('ledger.undo')).code).toBe('not-retractable');
    await ana.send('note.add', { text: 'Another' });
    await gm.send('session.end', { summary: 'Over.' });
    expect((await ana.refused('ledger.undo')).code).toBe('not-retractable');
  });
});

describe('an evening with bookkeeping in it', () => {
  let roll, blow;
  beforeEach(async () => {
    await gm.ok('POST', '/members', { name: 'Dee', role: 'player' });
    await gm.send('campaign.configure', { settings: { tableDice: 'all' } });
    await gm.send('character.set-resource', { ...corwin, resource: 'Gold', amount: 50 });
    roll = await leap();
    await gm.send('clock.advance', { minutes: 5 });
    await ana.send('character.grant-temporary-hit-points', { ...corwin, amount: 4 });
    blow = await gm.send('character.damage', {
      ...corwin,
      formula: '2d6',
      rolled: { roll: [6, 4] },
      note: 'Ouch!',
    });
    await hit(9, ogre);
    await hit(1);
    await gm.send('ledger.undo');
    await gm.send('character.amend', { ...corwin, hitPoints: 44, currentHitPoints: 34 });
    await ana.send('character.spend', { ...corwin, resource: 'Gold', amount: 2 });
    await ana.send('character.spend', {
      ...corwin,
      resource: 'Gold',
      amount: 30,
      reason: 'a bribe',
    });
    await star(ana, blow);
    await gm.send('session.end', { summary: 'Corwin leapt.\nIt hurt.' });
  });

  it('has a recap that opens with the summary and the stars, and tells only the story', async () => {
    const markdown = await gm.get('/sessions/1/recap');
    expect(markdown.slice(markdown.indexOf('Corwin leapt'), markdown.indexOf('## Where'))).toBe(`Corwin leapt.

It hurt.

## Highlights

- **Corwin** rolls 2d6 for damage with real dice: 10. **Corwin** loses 10 hit points. *Ouch!*

## What happened

- **Corwin** rolls 1d20+5 for a leap with real dice: 25.
- **Corwin** gains 4 temporary hit points.
- **Corwin** loses 10 hit points. *Ouch!*
- **Corwin** spends 30 Gold (a bribe).

`);
    const { highlights, story, ...opening } = await gm.get('/sessions/1/recap.json');
    expect(opening).toEqual({ number: 1, title: 'Kolvir', summary: 'Corwin leapt.\nIt hurt.' });
    expect(highlights).toMatchObject({ lines: [{ entry: blow.seq, note: 'Ouch!' }], cutAt: null });
    expect(story.lines).toHaveLength(4);
    expect(story.lines[0]).toEqual({
      entry: roll.seq,
      text: 'Corwin rolls 1d20+5 for a leap with real dice: 25.',
    });
  });

  const outline = ({ events, changes, party, secret }) => [
    events.map(({ type, data }) => data.faces ?? type).join(' '),
    changes.map(({ name, title, before, after }) => `${name}, ${title}: ${before} to ${after}`),
    party.map(({ hitPoints: { current, max } }) => `${current}/${max}`).join(),
    secret,
  ];

  it("has moments with their dice and changed numbers, which are the table's even on the GM's key", async () => {
    const moments = await gm.all('/moments?session=1&limit=2');
    expect(moments.map(outline)).toEqual([
      ['20', [], '40/40', false],
      ['hit-points.granted', ['Corwin, Temporary hit points: 0 to 4'], '40/40', false],
      [
        '6,4 hit-points.lost',
        ['Corwin, Temporary hit points: 4 to 0', 'Corwin, Hit points: 40 to 34'],
        '34/40',
        false,
      ],
      ['resource.spent', ['Corwin, Gold: 50 to 48'], '34/44', false],
      ['resource.spent', ['Corwin, Gold: 48 to 18'], '34/44', false],
    ]);
    expect(await eye.all('/moments?session=1&secrets=true')).toEqual(moments);
  });

  it('marks the secret moments of whoever asks for them', async () => {
    const secrets = (await gm.all('/moments?session=1&secrets=true')).filter(({ secret }) => secret);
    expect(secrets.map(outline)).toEqual([
      ['hit-points.lost', ['Ogre, Hit points: 90 to 81'], '34/40', true],
    ]);
  });
});

describe('after a correction', () => {
  const correct = ({ seq }, input) => gm.send('ledger.correct', { entry: seq, ...input });

  it('the moments and the highlights are as they should have been', async () => {
    const blow = await hit(17);
    await star(ana, blow);
    await ana.send('character.heal', { ...corwin, amount: 15 });
    await correct(blow, { input: { amount: 7 } });
    expect((await eye.all('/moments?session=1')).map(({ changes }) => changes)).toMatchObject([
      [{ before: 40, after: 33 }],
      [{ before: 33, after: 40 }],
    ]);
    const { highlights } = await eye.get('/sessions/1/recap.json');
    expect(texts(highlights.lines)).toEqual(['Corwin loses 7 hit points.']);
    await correct(blow, { void: true });
    expect(await starsOf(gm)).toEqual([]);
  });

  it('a secret blow that turns out to be public shows its star', async () => {
    const blow = await hit(9, ogre);
    await star(gm, blow);
    await correct(blow, { input: corwin });
    expect(await starsOf(eye)).toEqual([blow.seq]);
    await star(ben, blow, { starred: false });
    expect(await starsOf(eye)).toEqual([]);
    expect(await table.admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('a summary has its new words, and cannot come from nowhere', async () => {
    const titled = await gm.send('session.amend', { session: 1, title: 'The stair' });
    await correct(await gm.send('session.amend', { session: 1, summary: 'He lept.' }), {
      input: { summary: 'He leapt.' },
    });
    expect(await summary()).toBe('He leapt.');
    const { code } = await gm.refused('ledger.correct', { entry: titled.seq, input: { summary: 'New' } });
    expect(code).toBe('not-correctable');
  });
});

it("gives no NPC's numbers with a blow that was disclosed", async () => {
  await gm.send('ledger.disclose', { entry: (await hit(9, ogre)).seq });
  expect(await gm.all('/moments?session=1')).toMatchObject([
    { events: [{ text: 'Ogre loses 9 hit points' }], changes: [], secret: false },
  ]);
  expect(await gm.all('/moments?session=1&secrets=true')).toMatchObject([
    { changes: [{ after: 81 }], secret: true },
  ]);
});

it('refuses a replay or moments of what there is not', async () => {
  const paths = [
    '/moments?session=2',
    '/moments?only=funny',
    '/sessions/1/replay?only=funny',
    '/sessions/2/recap.json',
  ];
  const statuses = await Promise.all(paths.map(async (path) => (await eye.request('GET', path)).status));
  expect(statuses).toEqual([404, 400, 400, 404]);
  expect(await eye.all('/moments?after=999')).toEqual([]);
});
