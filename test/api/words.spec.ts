import { seatingOf } from '@test/amber';
import { verified } from '@test/exports';
import { entriesFetchedBy, everythingFetchedBy } from '@test/outsider';
import { withSharedServer } from '@test/server';
import type { Caller, Table } from '@test/table';
import { faultIn } from '../proof/second-verifier.js';

const held = withSharedServer();

async function newTable() {
  const table = await held.server.table({ rulesets: [] });
  await table.gm.send('session.start');
  for (const [name, player] of Object.entries({ Corwin: 'ana', Eric: 'ben' }))
    await table.gm.send('character.create', { name, player });
  return table;
}

/** Corwin (ana) and Eric (ben) in contact, with Fiona (cy) listening in or failing to. */
async function inContact(check = 20) {
  const table = await held.server.table({ rulesets: ['trump'], settings: { tableDice: 'all' } });
  const changes = {
    corwin: { feats: [] },
    eric: { feats: [] },
    brand: { feats: [] },
    fiona: { intelligence: 20 },
  };
  const isNeeded = ([, input]) => !input.holder || ['corwin-eric', 'fiona-eric'].includes(input.id);
  for (const [command, input] of seatingOf(changes).filter(isNeeded)) await table.gm.send(command, input);
  await table.ana.send('trump.call', { character: 'corwin', id: 'link', card: 'corwin-eric' });
  await table.ben.send('trump.answer', { character: 'eric', contact: 'link' });
  const listening = { character: 'fiona', card: 'fiona-eric', rolled: { check: [check] } };
  const eavesdropping = await table.cy.send('trump.eavesdrop', listening);
  const speech = await table.ana.send('trump.say', {
    character: 'corwin',
    contact: 'link',
    text: 'Quince Lane',
    note: 'Quince!',
  });
  return { ...table, eavesdropping, speech };
}

const LETTER = { id: 'letter', title: 'From Brand', text: 'Come to Quince Lane.' };

const found = async (caller: Caller, words: string) =>
  (await caller.all(`/events?q=${words}`)).map(({ text }) => text);

async function expectAlike(members: string[], one: Table, other: Table) {
  for (const member of members)
    expect(await everythingFetchedBy(one[member])).toEqual(await everythingFetchedBy(other[member]));
  expect(await entriesFetchedBy(one.gm)).not.toEqual(await entriesFetchedBy(other.gm));
}

/** Every member's export is sound by both verifiers and lacks the words, and the whole one is checked in full. */
async function expectErased(table: Table, words: RegExp) {
  for (const caller of [table.gm, table.ana, table.ben, table.cy]) {
    const file = await caller.get('/export');
    expect([faultIn(file), (await verified(file)).fault]).toEqual([undefined, null]);
    expect(JSON.stringify([file, await caller.all('/entries'), await caller.all('/handouts')])).not.toMatch(
      words,
    );
  }
  expect(await table.gm.get('/verification')).toMatchObject({ fault: null, unchecked: 0 });
}

describe('a whisper', () => {
  it('reaches its sender, its recipients and the GM, as a note, a roll or a disclosure', async () => {
    const { gm, ana, ben, cy } = await newTable();
    await ana.send('note.add', { text: 'Psst', character: 'corwin', to: ['Ben'] });
    await ana.send('dice.roll', { formula: '/gr 1d1', label: 'Psst', to: ['ben'] });
    const { seq } = await gm.send('note.add', { text: 'Psst again', visibility: 'blind' });
    const disclosure = await gm.send('ledger.disclose', { entry: seq, to: ['ben'] });
    expect(await found(ben, 'psst')).toEqual([
      'Corwin whispers to ben: Psst',
      'ana rolls 1d1 for Psst: 1',
      'GM notes: Psst again',
    ]);
    expect([await found(ana, 'psst'), await found(cy, 'psst')].map(({ length }) => length)).toEqual([2, 0]);
    expect((await ben.get(`/entries/${disclosure.seq}`)).events).toMatchObject([
      { text: `Entry ${seq} is shown to ben` },
    ]);
    expect((await ben.get('/stats/dice')).rolls).toBe(1);
  });

  it.each([
    ['note.add', { text: 'Psst', to: [] }, 'to must list from 1'],
    ['note.add', { text: 'Psst', to: ['zed'] }, 'no member "zed"'],
    ['note.add', { text: 'Psst', to: ['ben'], visibility: 'public' }, 'visibility has no use beside to'],
    ['note.add', { text: 'Psst', character: 'eric' }, 'not yours to play'],
    ['dice.roll', { formula: '/br 1d6', to: ['ben'] }, 'to cannot be given for a blind roll'],
  ])('is refused as a %s of %j', async (command, input, cause) => {
    expect((await (await newTable()).ana.refused(command, input)).detail).toContain(cause);
  });

  it('looks the same to an outsider whoever it is for, and its author cannot tell who else was shown it', async () => {
    async function evening(to: string, shownTo: string) {
      const table = await newTable();
      const own = await table.ana.send('note.add', { text: 'Mine', visibility: 'private' });
      await table.gm.send('note.add', { text: `For ${to}`, to: [to] });
      await table.gm.send('ledger.disclose', { entry: own.seq, to: [shownTo] });
      await table.ana.send('ledger.star', { entry: own.seq });
      await table.ana.send('ledger.redact', { entry: own.seq });
      return table;
    }
    const one = await evening('ben', 'cy');
    await expectAlike(['ana', 'eye'], one, await evening('cy', 'ben'));
    await expectErased(one, /Mine/);
  });

  it('that was shown to someone later stays a secret in an earlier fork', async () => {
    const { gm, ana } = await newTable();
    const { seq } = await ana.send('note.add', { text: 'Mine', visibility: 'private' });
    await gm.send('ledger.disclose', { entry: seq, to: ['ben'] });
    const fork = held.server.caller((await gm.ok('POST', '/forks', { at: seq })).key);
    expect(await fork.all('/events?type=ledger.disclosed')).toEqual([]);
  });
});

describe('words through a Trump', () => {
  it('look the same to both sides whether or not they are overheard, also when starred and redacted', async () => {
    async function evening(check: number) {
      const table = await inContact(check);
      await table.ben.send('ledger.star', { entry: table.speech.seq });
      await table.ana.send('ledger.redact', { entry: table.speech.seq });
      return table;
    }
    const overheard = await evening(20);
    await expectAlike(['ana', 'ben'], overheard, await evening(13));
    await expectErased(overheard, /quince/i);
    expect((await overheard.cy.streamed('/stream?after=0', await overheard.gm.head())).at(-1).resync).toBe(
      true,
    );
  });

  it('are told once to the GM, who has every version of them', async () => {
    const { gm, speech } = await inContact();
    const { events } = await gm.get(`/entries/${speech.seq}`);
    expect(events.filter(({ echo }) => echo).map(({ type }) => type)).toEqual([
      'trump.heard',
      'trump.overheard',
    ]);
    expect((await gm.all('/moments?secrets=true')).at(-1).events.map(({ text }) => text)).toEqual([
      'Corwin says to Eric through the Trump: Quince Lane',
      'Fiona overhears it',
    ]);
  });

  it('stand in the way of undoing the eavesdropping, even when erased', async () => {
    const { gm, speech, eavesdropping } = await inContact();
    await gm.send('ledger.redact', { entry: speech.seq });
    expect(await gm.refused('ledger.undo', { entry: eavesdropping.seq })).toMatchObject({
      blockers: [speech.seq],
    });
  });
});

describe('a handout', () => {
  it('gives a later reader the latest title and text, and none that they replaced', async () => {
    const { gm, ana, ben, cy } = await newTable();
    await gm.send('handout.create', { ...LETTER, note: 'A forgery' });
    expect(await ana.all('/handouts')).toEqual([]);
    const shown = await gm.send('handout.show', { handout: 'letter', to: ['ana'] });
    await gm.send('handout.amend', { handout: 'letter', title: 'From a friend' });
    await gm.send('handout.show', { handout: 'letter', to: ['ben'] });
    const latest = { title: 'From a friend', text: LETTER.text };
    expect(await ana.get('/handouts/letter')).toMatchObject({
      ...latest,
      shownTo: ['ana'],
      editions: { length: 2 },
    });
    expect(await ben.get('/handouts/letter')).toMatchObject({
      ...latest,
      shownTo: ['ben'],
      editions: { length: 1 },
    });
    expect(await ana.get(`/handouts/letter?at=${shown.seq}`)).toMatchObject({ title: 'From Brand' });
    expect(JSON.stringify(await everythingFetchedBy(ben))).not.toMatch(/Brand|forgery/);
    expect(await found(ben, 'quince')).toEqual(['The handout reads: Come to Quince Lane.']);
    expect(await ben.get('/sessions/1/recap?secrets=true')).toContain(
      'GM shows ben a handout. The handout is called “From a friend”',
    );
    expect((await cy.refused('handout.show', { handout: 'letter' })).code).toBe('unknown-handout');
    expect((await ana.refused('handout.show', { handout: 'letter' })).code).toBe('not-your-handout');
  });

  it('looks the same to its author and to a reader whoever else the GM shows it to', async () => {
    async function evening(to: string) {
      const table = await newTable();
      await table.gm.send('handout.create', { id: `for-${to}`, title: to, text: to });
      await table.ana.send('handout.create', { id: 'for-cy', title: 'Diary', text: 'Rain' });
      const [{ id: handout }] = await table.ana.all('/handouts');
      await table.ana.send('handout.show', { handout: 'for-cy', to: ['ben'] });
      await table.gm.send('handout.show', { handout, to: [to] });
      await table.ana.send('handout.amend', { handout, text: 'More rain' });
      return table;
    }
    await expectAlike(['ana', 'ben'], await evening('cy'), await evening('eye'));
  });

  it('loses the words of a redacted edition, and can still be amended, shown and undone', async () => {
    const table = await newTable();
    const { gm, ana, ben } = table;
    const roll = await gm.send('dice.roll', { formula: '1d6' });
    const created = await gm.send('handout.create', { ...LETTER, note: 'Quince again' });
    await gm.send('handout.show', { handout: 'letter', to: ['ana'] });
    await gm.send('ledger.redact', { entry: created.seq });
    expect(Object.keys(await ana.get('/handouts/letter'))).toEqual(['id', 'author', 'shownTo', 'editions']);
    await gm.send('handout.amend', { handout: 'letter', title: 'Another', text: 'Stay home.' });
    await gm.send('handout.show', { handout: 'letter' });
    await gm.send('ledger.undo', { entry: roll.seq });
    expect(await ben.all('/handouts')).toMatchObject([{ text: 'Stay home.', shownTo: 'everyone' }]);
    await expectErased(table, /quince|Brand/i);
    expect((await gm.refused('ledger.undo', { entry: created.seq })).blockers).toHaveLength(3);
  });
});

describe('items', () => {
  it('look the same to an outsider whatever their truth, and whatever is done with them in secret', async () => {
    async function evening(truth: string | undefined, secrets: [string, object][]) {
      const table = await newTable();
      await table.gm.send('item.create', { name: 'Ring', holder: 'party', truth });
      await table.gm.send('item.create', { name: 'Gems', holder: 'party', quantity: 10 });
      await table.gm.send('character.gain', { character: 'party', resource: 'Gold', amount: 9 });
      await table.ben.send('stash.split', { resource: 'gold', characters: ['corwin', 'eric'] });
      for (const [command, input] of secrets) await table.ana.send(command, input);
      await table.gm.send('item.identify', { item: 'ring', to: ['ana'] });
      await table.ben.send('item.give', { item: 'gems', to: 'eric', quantity: 4 });
      await table.ben.send('item.create', { name: 'Dagger', holder: 'eric' });
      return table;
    }
    const thief = await evening('Cursed', [
      ['item.give', { item: 'ring', to: 'corwin', secret: true }],
      ['item.amend', { item: 'ring', name: 'Trinket' }],
      ['item.give', { item: 'gems', to: 'corwin', quantity: 6, secret: true }],
    ]);
    const honest = await evening(undefined, [
      ['item.create', { name: 'Dagger', holder: 'corwin', quantity: 2, secret: true }],
      ['item.use', { item: 'dagger' }],
      ['item.destroy', { item: 'dagger' }],
    ]);
    await expectAlike(['ben', 'eye'], thief, honest);
  });

  it('are listed by holder, and those that are gone only on request', async () => {
    const { gm, ana } = await newTable();
    for (const [name, holder] of Object.entries({ Sword: 'corwin', Rope: 'party', Torch: 'corwin' }))
      await gm.send('item.create', { name, holder });
    const { seq } = await ana.send('item.use', { item: 'torch' });
    const ids = async (query: string) => (await ana.all(`/items?${query}`)).map(({ id }) => id);
    expect(await ids('holder=Corwin')).toEqual(['sword']);
    expect(await ids('holder=party')).toEqual(['rope']);
    expect(await ids('only=finished')).toEqual(['torch']);
    expect(await ids(`limit=1&at=${seq - 1}`)).toEqual(['sword', 'rope', 'torch']);
  });

  it('say who has been shown a theft, to those who may know that', async () => {
    const { gm, ana, cy } = await newTable();
    await gm.send('item.create', { name: 'Ring', holder: 'party' });
    const theft = await ana.send('item.give', { item: 'ring', to: 'corwin', secret: true });
    await gm.send('ledger.disclose', { entry: theft.seq, to: ['cy'] });
    const knownTo = async (caller: Caller) => (await caller.get('/items/ring')).provenance[1].knownTo;
    expect(await Promise.all([gm, ana, cy].map(knownTo))).toEqual([['ana', 'cy'], ['ana'], ['ana', 'cy']]);
  });

  it('can be corrected for a forgotten curse and for the wrong thief', async () => {
    const { gm, ana, ben } = await newTable();
    const made = await gm.send('item.create', { name: 'Ring', holder: 'party' });
    const theft = await gm.send('item.give', { item: 'ring', to: 'corwin', secret: true });
    await gm.send('ledger.correct', { entry: made.seq, input: { truth: 'Cursed' } });
    await gm.send('ledger.correct', { entry: theft.seq, input: { to: 'eric' } });
    const rings = await Promise.all([gm, ana, ben].map((caller) => caller.get('/items/ring')));
    expect(rings.map(({ holder, truth }) => [holder, truth])).toEqual([
      ['eric', 'Cursed'],
      ['party', undefined],
      ['eric', undefined],
    ]);
    expect(await gm.get('/verification')).toMatchObject({ fault: null, unchecked: 0 });
  });

  it('move in the open after an unsealing', async () => {
    const { gm, ana, eye } = await newTable();
    await gm.send('item.create', { id: 'ring', name: 'Ring', holder: 'corwin', secret: true });
    await gm.send('session.end');
    await gm.send('campaign.archive');
    await gm.send('campaign.unseal');
    await gm.send('campaign.archive', { archived: false });
    await ana.send('item.give', { item: 'ring', to: 'eric' });
    expect((await eye.get('/items/ring')).holder).toBe('eric');
  });

  it('move in the open again once a theft is disclosed', async () => {
    const { gm, ana, eye } = await newTable();
    await gm.send('item.create', { name: 'Ring', holder: 'party' });
    const theft = await ana.send('item.give', { item: 'ring', to: 'corwin', secret: true });
    await gm.send('ledger.disclose', { entry: theft.seq });
    await ana.send('item.give', { item: 'ring', to: 'eric' });
    expect((await eye.get('/items/ring')).provenance).toEqual([
      { holder: 'party', seq: expect.any(Number), session: 1 },
      { holder: 'corwin', seq: theft.seq, session: 1 },
      { holder: 'eric', seq: theft.seq + 2, session: 1 },
    ]);
    expect(await gm.get('/verification')).toMatchObject({ fault: null, unchecked: 0 });
  });
});
