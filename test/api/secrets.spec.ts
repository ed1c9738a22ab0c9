import { everythingFetchedBy } from '@test/outsider';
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
