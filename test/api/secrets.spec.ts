import { entriesFetchedBy, everythingFetchedBy } from '@test/outsider';
import { withSharedServer } from '@test/server';

const held = withSharedServer();

/** An evening in which one secret command is sent, and an NPC's numbers are as given. */
async function eveningWith([command, input], ogre) {
  const table = await held.server.table({ rulesets: [] });
  await table.gm.send('session.start');
  await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  await table.gm.send('character.create', { name: 'Ogre', kind: 'npc', ...ogre });
  await table.gm.send('character.damage', { character: 'ogre', amount: ogre.hitPoints - 1 });
  const send = () => table.ana.ok('POST', `/commands/${command}`, input, { 'idempotency-key': 'secret' });
  const answers = [await send(), await send()];
  await table.gm.send('dice.roll', { character: 'corwin', formula: '1d20', rolled: { roll: [11] } });
  return { ...table, answers };
}

it("lets no route tell a blind roll from a blind note, or one NPC's numbers from another's", async () => {
  const roll = ['dice.roll', { character: 'corwin', formula: '/br 3d6', entropy: 'owl' }];
  const note = ['note.add', { text: 'I pocket the ring.', visibility: 'blind' }];
  const [one, other] = [
    await eveningWith(roll, { hitPoints: 30 }),
    await eveningWith(note, { hitPoints: 9, xp: 5 }),
  ];

  for (const member of ['ana', 'ben', 'eye']) {
    expect(await everythingFetchedBy(one[member])).toEqual(await everythingFetchedBy(other[member]));
  }
  expect(await everythingFetchedBy(one.gm)).not.toEqual(await everythingFetchedBy(other.gm));
  for (const { command, events, seeds } of one.answers) {
    const stub = { sealed: true, digest: expect.any(String) };
    expect({ command, events, seeds }).toEqual({ command: stub, events: [{ seq: 13, ...stub }], seeds: {} });
  }
});

/** The GM corrects and voids blows to an ogre whom a later heal may or may not bring to its maximum. */
async function correctedEvening(healed: number, corrected: number) {
  const table = await held.server.table({ rulesets: [] });
  const { gm } = table;
  await gm.send('session.start');
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 50 });
  const slash = await gm.send('character.damage', { character: 'corwin', amount: 17 });
  const first = await gm.send('character.damage', { character: 'ogre', amount: 10 });
  const second = await gm.send('character.damage', { character: 'ogre', amount: 10 });
  await gm.send('character.heal', { character: 'ogre', amount: healed });
  await gm.send('character.heal', { character: 'corwin', amount: 15 });
  await gm.send('session.end');
  const correction = await gm.send('ledger.correct', { entry: first.seq, input: { amount: corrected } });
  await gm.send('ledger.correct', { entry: slash.seq, input: { amount: 7 } });
  await gm.send('ledger.correct', { entry: second.seq, void: true });
  await gm.send('ledger.undo', { entry: correction.seq });
  await gm.send('ledger.redo');
  return table;
}

it("lets no route tell what a correction did to an NPC's numbers, or whether it changed a later secret", async () => {
  const [one, other] = [await correctedEvening(1, 30), await correctedEvening(18, 2)];
  for (const member of ['ana', 'eye'])
    expect(await everythingFetchedBy(one[member])).toEqual(await everythingFetchedBy(other[member]));
  expect(await entriesFetchedBy(one.gm)).not.toEqual(await entriesFetchedBy(other.gm));
});

/** An evening with two secrets, after which the GM sends one more secret command. */
async function eveningEndingWith(last: (secrets: number[]) => [string, object]) {
  const table = await held.server.table({ rulesets: [] });
  await table.gm.send('session.start');
  const secrets = [
    await table.gm.send('note.add', { text: 'The butler did it.', visibility: 'blind' }),
    await table.gm.send('dice.roll', { formula: '1d20', visibility: 'blind' }),
  ];
  await table.ana.send('note.add', { text: 'I search the pantry.' });
  await table.gm.send(...last(secrets.map(({ seq }) => seq)));
  await table.gm.send('session.end', { summary: 'Nobody confessed.' });
  return table;
}

it('lets no route tell which secret has a star, or that any has', async () => {
  const [one, ...others] = [
    await eveningEndingWith(([note]) => ['ledger.star', { entry: note, note: 'The twist' }]),
    await eveningEndingWith(([, roll]) => ['ledger.star', { entry: roll }]),
    await eveningEndingWith(() => ['note.add', { text: 'Or did he?', visibility: 'blind' }]),
  ];
  const fetched = await everythingFetchedBy(one.ana);
  for (const other of others) expect(await everythingFetchedBy(other.ana)).toEqual(fetched);
  expect(await one.gm.all('/entries?starred=true')).toHaveLength(1);
});

it('lets no route tell the redaction of a private note from another private note', async () => {
  async function evening(then) {
    const table = await held.server.table({ rulesets: [] });
    await table.gm.send('session.start');
    const { seq } = await table.ana.send('note.add', {
      text: 'I live on Quince Lane.',
      visibility: 'private',
    });
    await table.ana.send(...then(seq));
    return table;
  }
  const one = await evening((entry) => ['ledger.redact', { entry }]);
  const other = await evening(() => ['note.add', { text: 'By the church.', visibility: 'private' }]);

  for (const member of ['ben', 'eye'])
    expect(await everythingFetchedBy(one[member])).toEqual(await everythingFetchedBy(other[member]));
  expect(await everythingFetchedBy(one.ana)).not.toEqual(await everythingFetchedBy(other.ana));
});

it("lets no route tell a secret custom event from a secret note, not even by the event's name", async () => {
  const custom = {
    type: 'clock.ticked',
    text: 'Tick.',
    data: { filled: 3 },
    character: 'corwin',
    to: ['cy'],
  };
  const [one, other] = [
    await eveningWith(['custom.record', custom], { hitPoints: 30 }),
    await eveningWith(['note.add', { text: 'Rain.', visibility: 'private' }], { hitPoints: 30 }),
  ];
  const filters = ['custom:clock.ticked', 'custom:*', 'clock.ticked'].map((type) => `/events?type=${type}`);
  const fetchedBy = (caller) => everythingFetchedBy(caller, [...filters, '/events?q=ticked']);

  for (const member of ['ben', 'eye'])
    expect(await fetchedBy(one[member])).toEqual(await fetchedBy(other[member]));
  expect(await one.cy.all(filters[0])).toHaveLength(1);
});
