import { setTimeout as sleep } from 'node:timers/promises';
import { writeRecap } from '@ledger/projections';
import { LedgerTable } from '@test/ledger-table';
import { withSharedServer } from '@test/server';

const running = withSharedServer();
const corwin = { character: 'corwin' };
let table;

beforeAll(async () => {
  table = await running.server.table({ name: 'Amber' });
  const { gm, ana, ben } = table;
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  await gm.send('character.create', { name: 'Random', player: 'ben', hitPoints: 30 });
  await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
  await gm.send('session.start', { title: 'Untitled' }); // 13
  await gm.send('dice.roll', { ...corwin, formula: '1d20+5', label: 'a leap', rolled: { roll: [20] } });
  await gm.send('character.damage', { ...corwin, formula: '2d6', rolled: { roll: [6, 4] }, note: 'Ouch!' }); // 16
  await gm.send('character.damage', { character: 'ogre', amount: 9 }); // 17
  await ana.send('character.heal', { ...corwin, amount: 8 }); // 18
  await ana.send('ledger.undo'); // 19
  await ana.send('character.heal', { ...corwin, amount: 3 });
  await ben.send('note.add', { text: 'I took the ring', visibility: 'private' });
  await ana.send('character.add-condition', { ...corwin, condition: 'prone' });
  for (const [character, amount] of [
    ['corwin', 100],
    ['random', 50],
    ['random', 5],
  ])
    await gm.send('character.award-xp', { character, amount });
  await gm.send('session.end', { title: 'Kolvir' }); // 26
  await gm.send('character.damage', { ...corwin, amount: 1 });
  await gm.send('session.start'); // 28
});

describe('sessions', () => {
  it('are listed with their bounds, as they stood at any moment', async () => {
    const bounds = async (query = '') =>
      (await table.eye.all(`/sessions${query}`)).map(({ number, title, start, end }) => [
        number,
        title,
        start.seq,
        end?.seq,
      ]);
    expect(await bounds()).toEqual([
      [1, 'Kolvir', 13, 26],
      [2, null, 28, undefined],
    ]);
    expect(await bounds('?order=desc&limit=1')).toEqual((await bounds()).reverse());
    expect(await bounds('?at=20')).toEqual([[1, 'Untitled', 13, undefined]]);
    expect((await table.eye.request('GET', '/sessions/2?at=27')).body.code).toBe('unknown-session');
  });

  it('total the live events that the viewer sees', async () => {
    const totals = {
      rolls: 2,
      hitPointsLost: 10,
      hitPointsHealed: 3,
      xpAwarded: 155,
      xpSpent: 0,
      bids: 0,
      cardsPlayed: 0,
    };
    expect((await table.ana.get('/sessions/1')).totals).toMatchObject(totals);
    expect((await table.gm.get('/sessions/1')).totals).toMatchObject({ ...totals, hitPointsLost: 19 });
    expect((await table.ana.get('/sessions/1?at=18')).totals).toMatchObject({
      hitPointsHealed: 8,
      xpAwarded: 0,
    });
  });
});

describe('a recap', () => {
  it("tells the public story, even on the GM's key", async () => {
    const { text, headers } = await table.gm.request('GET', '/sessions/1/recap');
    const { hash } = await table.gm.get('/entries/26');
    const receipt = await table.gm.get('/receipt?at=26');
    expect(headers.get('content-type')).toBe('text/markdown; charset=utf-8');
    expect(text.replace(/ · .*\*/, ' · DATE*')).toBe(`# Session 1: Kolvir

*Amber · DATE*

## What happened

- **Corwin** rolls 1d20+5 for a leap with real dice: 25.
- **Corwin** loses 10 hit points. *Ouch!*
- **Corwin** recovers 3 hit points.
- **Corwin** is prone.
- **Corwin** earns 100 XP. **Random** earns 50 XP and earns 5 XP.

## Where everyone stands

- **Corwin**: 33 of 40 hit points, 100 XP, prone
- **Random**: 30 of 30 hit points, 55 XP

## By the numbers

- Rolls: 2
- Hit points lost: 10
- Hit points healed: 3
- XP awarded: 155
- Natural 20: Corwin
- Undos: 1

Keep this hash, and nobody can change the story up to entry 26 unnoticed: \`${hash}\`

\`\`\`text
${receipt}\`\`\`
`);
  });

  it("adds the reader's own secrets on request", async () => {
    const told = async (by) => (await by.get('/sessions/1/recap?secrets=true')).match(/Ogre|ring/g);
    expect([await told(table.gm), await told(table.ben), await told(table.ana)]).toEqual([
      ['Ogre', 'ring'],
      ['ring'],
      null,
    ]);
  });

  it("dates a session in the table's time zone, and says how long it ran", async () => {
    let now = new Date('2026-03-08T01:00Z');
    const timed = await LedgerTable.create({ now: () => now });
    await timed.send('gm', 'session.start');
    now = new Date('2026-03-08T04:30Z');
    await timed.send('gm', 'session.end');
    const recap = await writeRecap(await timed.read(), 1, 'America/Chicago');
    expect(recap).toContain(
      '*Test · 7 March 2026 · 3 hours and 30 minutes*\n\n## What happened\n\nNothing that can be told yet.',
    );
    await timed.close();
    expect(await table.gm.get('/sessions/2/recap?timeZone=Asia/Tokyo')).toContain(' · still running*');
    expect((await table.gm.request('GET', '/sessions/1/recap?timeZone=Amber')).status).toBe(400);
  });

  it("keeps users' text as text", async () => {
    const { gm } = await running.server.table({ name: '*Stars*' });
    await gm.send('session.start', { title: '<b>One</b> #' });
    await gm.send('character.create', { id: 'x', name: '1. [Eve](https://a.example)', xp: 1 });
    await gm.send('note.add', {
      text: 'Hi @everyone\n\n# Big\n```\n||x|| ~~y~~ $z$ &amp; www.a.example',
      note: '_a_\\',
    });
    const lines = (await gm.get('/sessions/1/recap')).replaceAll('\u200b', '¦').split('\n');
    const eve = String.raw`**1\. \[Eve\](https:¦//a.example)**`;
    expect(lines[0]).toBe(String.raw`# Session 1: \<b\>One\</b\> \#`);
    expect(lines[2]).toMatch(/^\*\\\*Stars\\\* · /);
    expect(lines.filter((line) => line.startsWith('- '))).toEqual([
      `- ${eve} enters the story.`,
      String.raw`- GM notes: Hi @¦everyone \# Big \`\`\` \|\|x\|\| \~\~y\~\~ \$z\$ \&amp; www¦.a.example. *\_a\_\\*`,
      `- ${eve}: 1 XP`,
    ]);
  });
});

describe('a recap, in a campaign of its own,', () => {
  let own;
  const send = (command, input = {}) => own.send('gm', command, input);
  const linesOf = async (session = 1) =>
    (await writeRecap(await own.read(), session)).split('\n').filter((line) => /^(- |## )/.test(line));

  beforeEach(async () => void (own = await LedgerTable.create()));
  afterEach(() => own.close());

  it('says what was undone or restored after the session, and by which entry', async () => {
    await send('character.create', { name: 'Corwin', hitPoints: 40 });
    const earlier = await send('character.award-xp', { ...corwin, amount: 7 });
    await send('session.start');
    const slip = await send('note.add', { text: 'A slip' });
    const undo = await send('ledger.undo', { entry: slip.seq });
    const hit = await send('character.damage', { ...corwin, amount: 9 });
    const secret = await send('note.add', { text: 'Hidden', visibility: 'private' });
    await send('session.end');
    const asItEnded = await linesOf();
    const changes = [
      await send('ledger.undo', { entry: hit.seq }),
      await send('ledger.redo', { undo: undo.seq }),
      await send('ledger.undo', { entry: earlier.seq }),
      await send('ledger.undo', { entry: secret.seq }),
    ].map(({ seq }) => seq);
    const forAna = await writeRecap(await own.read('ana'), 1);
    expect(forAna.slice(forAna.indexOf('## Changed'), forAna.indexOf('\n\nKeep')).split('\n')).toEqual([
      '## Changed since the session ended',
      '',
      `- Undone by entry ${changes[0]}: entry ${hit.seq}.`,
      `- Restored by entry ${changes[1]}: GM notes: A slip.`,
      `- Undone by entry ${changes[2]}: play from before this session.`,
    ]);

    for (const undo of [changes[3], changes[2], changes[0]]) await send('ledger.redo', { undo });
    await send('ledger.undo', { entry: slip.seq });
    expect(await linesOf()).toEqual(asItEnded.filter((line) => line !== '- Undos: 1'));
  });

  it('counts only the undos that stand', async () => {
    await send('session.start');
    await send('note.add', { text: 'A slip' });
    await send('ledger.undo');
    await send('ledger.redo');
    expect((await linesOf()).join()).not.toContain('Undos');
    await send('ledger.undo');
    expect(await linesOf()).toContain('- Undos: 1');
  });

  it('keeps two characters of one name apart', async () => {
    for (const id of ['north', 'south']) await send('character.create', { id, name: 'Guard', hitPoints: 10 });
    await send('session.start');
    await send('character.damage', { character: 'north', amount: 1 });
    await send('character.damage', { character: 'south', amount: 2 });
    await send('dice.roll', { character: 'south', formula: '1d20', rolled: { roll: [20] } });
    expect(await linesOf()).toEqual(
      expect.arrayContaining([
        '- **Guard** loses 1 hit point. **Guard (2)** loses 2 hit points.',
        '- **Guard**: 9 of 10 hit points',
        '- **Guard (2)**: 8 of 10 hit points',
        '- Natural 20: Guard (2)',
      ]),
    );
  });

  it('says where a story that is too long was cut, and still totals all of it', async () => {
    await send('session.start');
    const notes = [];
    while (notes.length < 12) notes.push(await send('note.add', { text: 'x'.repeat(20_000) }));
    await send('dice.roll', { formula: 'd6' });
    expect((await linesOf()).slice(11)).toEqual([
      `- *This is too long for a recap. The story goes on in the ledger, from entry ${notes[10].seq}.*`,
      '## By the numbers',
      '- Rolls: 1',
    ]);
  });
});

it("isolates players' right-to-left text in sentences, recaps and refusals", async () => {
  const shown = (text) => text.replaceAll('\u2068', '‹').replaceAll('\u2069', '›').replaceAll('\u202E', '¬');
  const { gm, ana } = await running.server.table();
  await gm.send('character.create', { id: 'david', name: 'דוד', hitPoints: 30 });
  await gm.send('session.start', { title: 'One\u202E' });
  const { events } = await gm.send('dice.roll', { character: 'david', formula: '12d1', label: 'luck\u202E' });
  expect(shown(events[0].text)).toBe('‹דוד› rolls 12d1 for ‹luck¬›: 12');
  expect(events[0].data.label).toBe('luck\u202E');
  expect(shown(await gm.get('/sessions/1/recap')).split('\n')).toEqual(
    expect.arrayContaining([
      '# Session 1: ‹One¬›',
      '- **‹דוד›** rolls 12d1 for ‹luck¬›: 12.',
      '- **‹דוד›**: 30 of 30 hit points',
    ]),
  );
  const { detail } = await ana.refused('character.damage', { character: 'david', amount: 1 });
  expect(shown(detail)).toContain('‹דוד›');
});

describe('a replay', () => {
  const replay = (query = '') => `/sessions/1/replay?speed=1000000${query}`;

  it("plays a session's live entries as the viewer may see them", async () => {
    const played = await table.ana.streamed(replay());
    expect(played.map(({ seq }) => seq)).toEqual([13, 14, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26]);
    expect(played.map(({ resync, ...entry }) => entry)).toEqual(
      (await table.ana.all('/entries?session=1')).filter(({ undone }) => !undone),
    );
  });

  it('resumes, says when it has ended, and is not resumed after that', async () => {
    const resume = (id) => table.eye.request('GET', replay(), undefined, { 'last-event-id': id });
    const { text } = await resume('24');
    expect(text.match(/^(event: .*|id: 2[56])$/gm)).toEqual(['id: 25', 'id: 26', 'event: end', 'id: 26']);
    expect((await resume('26')).status).toBe(204);
  });

  it('keeps the pauses, divided by the speed', async () => {
    const { gm } = await running.server.table();
    await gm.send('session.start');
    await sleep(100);
    await gm.send('session.end');
    const started = performance.now();
    await gm.streamed('/sessions/1/replay?speed=0.2');
    // Only a lower bound, so that a slow machine cannot fail it.
    expect(performance.now() - started).toBeGreaterThan(450);
    expect((await gm.request('GET', '/sessions/1/replay?speed=0')).status).toBe(400);
  });
});
