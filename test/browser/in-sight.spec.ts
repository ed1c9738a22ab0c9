import { describeInBrowser } from '@test/browser';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { failAsLedger, NARROW_PHONE, PHONE, type Seat, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

describeInBrowser('what the page keeps in sight, and in plain words', () => {
  const { running, sit } = withSeats({ args: ALLOW_RECEIVER });
  const listening = withReceiver();
  const tabsOf = ({ page }: Seat) => page.getByRole('navigation').getByRole('button');

  async function openForm(seat: Seat, command: string) {
    await seat.press('All actions');
    await seat.dialog.locator(`[data-command="${command}"]`).click();
  }

  it('fits the tabs of a campaign with every game on one row of a phone, until a game is used', async () => {
    const table = await running.server.table({});
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana' });
    const [ana, gm] = await Promise.all([sit(table.ana, NARROW_PHONE), sit(table.gm)]);
    await shows(tabsOf(gm), /^Characters Trump Donnerjack Ethnis Journal Chronicle Table$/);
    await shows(tabsOf(ana), /^Feed Characters Journal Chronicle Table ?$/);
    const [feed, last] = await Promise.all(
      ['Feed', 'Table'].map((name) => ana.tabButton(name).boundingBox()),
    );
    expect(last.y).toBe(feed.y);
    await ana.press('Other games');
    await ana.press('Ethnis');
    await shows(tabsOf(ana), 'Characters Ethnis Journal');

    await table.gm.send('trump.set-sheet', { character: 'corwin', capable: true });
    // So many that the feed no longer reaches back to the game's entry.
    await Promise.all(Array.from({ length: 70 }, () => table.gm.send('note.add', { text: 'Rain' })));
    const ben = await sit(table.ben, PHONE);
    await shows(tabsOf(ben), 'Feed Characters Trump Journal Chronicle Table');
    const tour = new Tour(ben, 'tabs');
    await tour.screen('one game in use');
    expect(tour.inspector.faults).toEqual([]);
  });

  it('shows why a choice is missing without a press, and why a search finds no action', async () => {
    const table = await running.server.table({ rulesets: ['trump'] });
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 5000 });
    await table.gm.send('trump.set-sheet', { character: 'corwin', capable: true });
    const [gm, ana] = await Promise.all([sit(table.gm, PHONE), sit(table.ana)]);
    const tour = new Tour(gm, 'reasons');
    await openForm(gm, 'trump.take-feat');
    await shows(gm.dialog.locator('[data-field="feat"]'), /out of reach .*Corwin needs/);
    await tour.dialog();
    expect(tour.inspector.faults).toEqual([]);

    await ana.press('All actions');
    await ana.dialog.getByRole('textbox').fill('auction');
    await shows(
      ana.dialog,
      'Some actions are only the GM’s. This campaign leaves out Donnerjack and Ethnis.',
    );
  });

  it('leaves "a false face" alone in help, and spells the value false as No', async () => {
    const table = await running.server.table({ rulesets: ['trump'] });
    const gm = await sit(table.gm);
    await gm.page.route('**/offers', failAsLedger);
    // Without offers a form shows every field, even one that has no use yet.
    await openForm(gm, 'trump.call');
    await shows(gm.dialog, 'Keeps a false face up after the answer');
    await gm.press('Cancel');
    await openForm(gm, 'character.retire');
    await shows(gm.dialog, 'No brings them back');
  });

  it("names no campaign's id in a fork's feed, and no field in an error", async () => {
    const table = await running.server.table({ id: 'amber-nights', rulesets: [] });
    const gm = await sit(await table.gm.ok('POST', '/forks', { name: 'What if' }));
    await shows(gm.feed.first(), 'What if branches off from the original campaign');
    await gm.tab('Table');
    await gm.press('Add a webhook');
    await gm.dialog.getByLabel('Send to').selectOption('standard');
    await gm.fill({ URL: listening.receiver.inbox().url, 'Only these events (optional)': 'rolls' });
    await gm.press('Add', gm.dialog);
    await shows(
      gm.dialog.getByRole('alert'),
      /^“Only these events” has "rolls", which is no type of event. Types look like "dice.rolled"/,
    );
  });

  it('never says that the test arrived beside a webhook that is failing', async () => {
    const table = await running.server.table({ rulesets: [] });
    const inbox = await listening.receiver.webhook(table.gm);
    const gm = await sit(table.gm);
    const panel = gm.panel('Webhooks');
    await gm.tab('Table');
    await gm.press('Test', panel);
    await shows(panel, 'The test arrived.');
    inbox.answer = ({ text }) =>
      text.includes('Rain') ? { status: 503, headers: { 'retry-after': '600' } } : 204;
    await table.ana.send('note.add', { text: 'Rain' });
    await shows(panel, /Retrying(?!.*The test)/);
    await gm.press('Test', panel);
    await shows(panel, /Retrying.*The receiver answers now. Press Try now/);
  });
});
