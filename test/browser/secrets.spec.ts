import { describeInBrowser } from '@test/browser';
import { sweep } from '@test/sweeps';
import { button, eventually, isGone, Seat, shows, withSeats } from './seat.js';

describeInBrowser('secrets in the page', () => {
  const { running, browsing, sit } = withSeats();

  async function tableWithNpcs() {
    const table = await running.server.table({ rulesets: [] });
    for (const name of ['Ogre', 'Troll'])
      await table.gm.send('character.create', { name, kind: 'npc', hitPoints: 40 });
    return { table, gm: await sit(table.gm) };
  }
  const isSealed = async (caller) => (await caller.all('/entries')).at(-1).events[0].sealed === true;

  it('keeps who rolls and who sees through the past, a reload and a retirement, and says so first', async () => {
    const { table, gm } = await tableWithNpcs();
    const box = gm.page.getByRole('form', { name: 'Roll dice' });
    const choose = (field, label) => box.getByLabel(field).selectOption({ label });
    const roll = async (sides, text) => {
      await gm.press(`Roll a d${sides}`);
      await shows(gm.feed.first(), text);
    };
    await shows(box, 'Seen by everyone');
    await choose('Who sees the roll', 'The GM only');
    await gm.press('One entry back');
    await gm.press('Back to now');
    await gm.page.reload();
    await shows(box, 'Seen by the GM only');
    await roll(4, /1d4.*Seen by the GM only/);
    expect(await isSealed(table.ana)).toBe(true);

    await choose('Who rolls', 'Ogre');
    await choose('Who sees the roll', 'In the open');
    await shows(box, 'Seen by everyone');
    await roll(6, 'Ogre rolls 1d6');
    expect(await isSealed(table.ana)).toBe(false);
    await choose('Who rolls', 'Troll');
    await shows(box, 'Seen by the GM only');
    await roll(8, 'Troll rolls 1d8');
    expect(await isSealed(table.ana)).toBe(true);

    const { seq } = await table.gm.send('character.retire', { character: 'troll' });
    await gm.press('Roll a d10');
    await shows(box.getByRole('alert'), 'Troll has retired');
    expect(await table.gm.head()).toBe(seq);
  });

  sweep(
    "says who will see a note and a new character's numbers, and keeps a note's secrecy for the next",
    async () => {
      const { table, gm } = await tableWithNpcs();
      await gm.press('Note');
      await shows(gm.dialog, 'Seen by everyone');
      await gm.submit({ Text: 'The butler did it.', Visibility: 'Blind' });
      await gm.press('Note');
      await shows(gm.dialog, 'Seen by the GM only');
      await gm.submit({ Text: 'With the rope.' });
      await shows(gm.feed.first(), 'With the rope.');
      expect(await isSealed(table.ana)).toBe(true);

      await gm.press('New character');
      await shows(gm.dialog, 'Hit points, XP and rolls: Seen by everyone');
      await gm.press('Cancel');
      await gm.press('New NPC');
      await shows(gm.dialog, 'Hit points, XP and rolls: Seen by the GM only');
      await gm.submit({ Name: 'Goblin', 'Hit points': 7 });
      expect(await table.ana.get('/characters/goblin')).not.toHaveProperty('hitPoints');
    },
  );

  sweep('is as careful in a form from All actions', async () => {
    const { table, gm } = await tableWithNpcs();
    const open = async (command) => {
      await gm.press('All actions');
      await gm.dialog.locator(`[data-command="${command}"]`).click();
    };
    await gm.page.getByLabel('Who sees the roll').selectOption({ label: 'The GM only' });
    for (const [command, fields] of [
      ['dice.roll', { Formula: '1d6' }],
      ['note.add', { Text: 'The butler did it.' }],
    ]) {
      await open(command);
      await shows(gm.dialog, 'Seen by the GM only');
      await gm.submit(fields);
      expect(await isSealed(table.ana)).toBe(true);
    }

    await gm.page.getByLabel('Who rolls').selectOption({ label: 'Ogre' });
    await gm.page.getByLabel('Who sees the roll').selectOption({ label: 'In the open' });
    await open('dice.roll');
    await gm.fill({ Character: 'Troll' });
    await shows(gm.dialog, 'Seen by the GM only');
    await gm.fill({ Visibility: 'Public' });
    await shows(gm.dialog, 'Seen by everyone');
    await gm.press('Cancel');
    await open('character.create');
    await shows(gm.dialog, 'Hit points, XP and rolls: Seen by everyone');
  });

  sweep("keeps a saved roll as secret as the roll box's choice", async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana' });
    await table.ana.send('character.save-roll', { character: 'corwin', name: 'Sneak', formula: '1d20' });
    const ana = await sit(table.ana);
    await ana.page.getByLabel('Who sees the roll').selectOption({ label: 'Me and the GM' });
    await ana.press(/^Roll Sneak/);
    await shows(ana.feed.first(), /Corwin rolls.*Seen by the GM and ana/);
    expect(await isSealed(table.ben)).toBe(true);
  });

  sweep('has one choice of secrecy in all tabs', async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana' });
    await table.ana.send('character.save-roll', { character: 'corwin', name: 'Sneak', formula: '1d20' });
    const context = await browsing.browser.newContext({ viewport: { width: 1280, height: 900 } });
    const [first, second] = [new Seat(await context.newPage()), new Seat(await context.newPage())];
    const boxOf = ({ page }: Seat) => page.getByRole('form', { name: 'Roll dice' });
    for (const tab of [first, second]) {
      await tab.page.goto(`${running.server.url}/#key=${table.ana.key}`);
      await shows(boxOf(tab), 'Seen by everyone');
    }
    await second.page.getByLabel('Who sees the roll').selectOption({ label: 'The GM only' });
    await shows(boxOf(first), 'Seen by the GM only');
    await first.press('Roll a d6');
    await second.press(/^Roll Sneak/);
    await eventually(async () => expect(await table.gm.all('/events?type=dice.rolled')).toHaveLength(2));
    expect(await table.ben.all('/events?type=dice.rolled')).toEqual([]);

    await first.page.getByLabel('Who sees the roll').selectOption({ label: 'In the open' });
    await shows(boxOf(second), 'Seen by everyone');
  });

  sweep('keeps that choice in a browser that refuses storage', async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana' });
    await table.ana.send('character.save-roll', { character: 'corwin', name: 'Sneak', formula: '1d20' });
    const ana = await sit(table.ana);
    await ana.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error('The storage is full.');
      };
    });
    await ana.page.getByLabel('Who sees the roll').selectOption({ label: 'Me and the GM' });
    await ana.press(/^Roll Sneak/);
    await shows(ana.feed.first(), /Corwin rolls.*Seen by the GM and ana/);
  });

  sweep("carries it into a fork, for the GM and for a player's new link", async () => {
    const { table, gm } = await tableWithNpcs();
    const ana = await sit(table.ana);
    const fork = running.server.caller((await table.gm.ok('POST', '/forks', { name: 'What if' })).key);
    for (const [seat, { key }] of [
      [gm, fork],
      [ana, await fork.ok('POST', '/members/ana/key')],
    ]) {
      await seat.page.getByLabel('Who sees the roll').selectOption({ label: 'The GM only' });
      await seat.page.goto('about:blank');
      await seat.page.goto(`${running.server.url}/#key=${key}`);
      await shows(seat.page.getByRole('form', { name: 'Roll dice' }), 'Seen by the GM only');
    }
  });

  sweep('asks before it undoes an Upkeep, and then shows everyone the hand that they saw', async () => {
    const table = await running.server.table({ rulesets: ['ethnis'] });
    await table.gm.send('character.create', { name: 'Mara', player: 'ana' });
    await table.gm.send('ethnis.start-trial', { belligerents: ['mara'] });
    await table.ana.send('ethnis.ante', { character: 'mara', count: 2 });
    await table.ana.send('ethnis.end-turn', { character: 'mara' });
    await table.gm.send('ethnis.upkeep');
    const [gm, ben] = [await sit(table.gm), await sit(table.ben)];
    await gm.press('Undo');
    await shows(gm.dialog, "What this revealed stays known: Mara's hand");
    await gm.press('Undo', gm.dialog);
    await ben.tab('Ethnis');
    await shows(ben.panel('Hands'), 'Shown to everyone before an undo');
  });

  sweep('leaves no secret in a recap to copy once its box is unticked', async () => {
    const { table, gm } = await tableWithNpcs();
    await table.gm.send('session.start');
    await table.gm.send('note.add', { text: 'The butler did it.', visibility: 'blind' });
    await table.gm.send('session.end');
    await gm.tab('Chronicle');
    await gm.press('Recap');
    const text = gm.dialog.getByRole('textbox', { name: 'Recap' });
    await gm.dialog.getByRole('checkbox').check();
    await eventually(async () => expect(await text.inputValue()).toContain('butler'));
    await gm.page.route('**/recap*', () => undefined);
    await gm.dialog.getByRole('checkbox').uncheck();
    await isGone(text);
  });

  sweep('marks lines and sheets by who can see them today', async () => {
    const { table, gm } = await tableWithNpcs();
    await table.gm.send('character.damage', { character: 'ogre', amount: 17 });
    const line = gm.feed.filter({ hasText: 'Ogre loses 17' });
    const sheet = gm.panel('Ogre’s sheet');
    for (const part of [line, sheet]) await shows(part, 'Seen by the GM only');
    await table.gm.send('character.assign', { character: 'ogre', player: 'ben' });
    for (const part of [line, sheet]) await shows(part, 'Seen by the GM and ben');
    await table.gm.ok('DELETE', '/members/ben');
    for (const part of [line, sheet]) await shows(part, 'Seen by the GM only');
    await shows(gm.panel('Characters'), /Ogre NPC/);
    await table.gm.send('character.open-sheet', { character: 'ogre' });
    await isGone(line.getByRole('img', { name: 'Secret' }));
    await isGone(sheet.getByText('Seen by'));
  });

  it('shows the GM the table as a member sees it, live, with nothing to press and no sealed bid', async () => {
    const table = await running.server.table({ rulesets: ['donnerjack'] });
    await table.gm.send('character.create', { name: 'Seaga', player: 'ana' });
    await table.gm.send('donnerjack.grant-persona', { character: 'seaga', name: 'Tide' });
    await table.gm.send('donnerjack.place-persona', { persona: 'tide', status: 'lost' });
    await table.gm.send('donnerjack.open-auction', { id: 'sea', persona: 'tide', bidders: ['seaga'] });
    await table.gm.send('note.add', { text: 'The butler did it.', visibility: 'blind' });
    const gm = await sit(table.gm);
    await gm.press('Signed in as GM');
    await gm.press('View the table as…');
    await gm.press('ana', gm.dialog);
    await shows(gm.panel('Viewing as a member'), 'You see what ana sees');
    await table.ana.send('donnerjack.bid', { auction: 'sea', character: 'seaga', amount: 54_321 });
    await table.ana.send('note.add', { text: 'I pocket the ring.', visibility: 'private' });
    await shows(gm.feed.first(), 'I pocket the ring. Seen by the GM and ana');
    await gm.look();
    expect(await gm.html()).not.toMatch(/butler|54,?321/);
    await isGone(button(gm.page, /^(Roll|Bid|Undo|All actions)$/));

    await gm.press('Back to my view');
    await shows(gm.feed, 'butler');
    await button(gm.page, 'Roll').waitFor();
  });
});
