import { describeInBrowser } from '@test/browser';
import { button, isGone, shows, withSeats } from './seat.js';

describeInBrowser('the end of a story, and its forks', () => {
  const { running, sit } = withSeats();

  it('lets a player enter an opened fork from their own page, play there, and come back', async () => {
    const table = await running.server.table({ name: 'Amber', rulesets: [] });
    const [gm, ana] = [await sit(table.gm), await sit(table.ana)];
    const title = ana.page.getByRole('heading', { level: 1 });
    await gm.tab('Chronicle');
    await gm.press('Fork', gm.panel('Forks'));
    await gm.press('Fork', gm.dialog);
    await shows(gm.dialog, 'is ready');
    await gm.press('Close', gm.dialog);
    await isGone(ana.panel('Open fork'));
    await gm.ask('Open to the table');

    await ana.press('Enter the fork');
    await shows(title, 'Amber, what if');
    await ana.page.getByLabel('Dice formula').fill('2d6');
    await ana.page.getByLabel('Dice formula').press('Enter');
    await shows(ana.feed.first(), /2d6.*Proven|Proven.*2d6/);
    await button(ana.page, 'Checked on this device').waitFor();
    const [{ id }] = await table.gm.all('/forks');
    const rollsIn = (caller) => caller.all('/events?type=dice.rolled');
    expect([await rollsIn(table.ben.in(id)), await rollsIn(table.ben)]).toMatchObject([[{ by: 'ana' }], []]);

    await ana.page.reload();
    await shows(title, 'Amber, what if');
    await button(ana.page, 'Back to the original').click();
    await shows(title, /^Amber$/);
    await ana.page.goBack();
    await shows(title, 'Amber, what if');

    await gm.press('Close to the table');
    await shows(ana.page.locator('.toast'), 'no longer open');
    await shows(title, /^Amber$/);
    await isGone(ana.panel('Open fork'));
  });

  it('warns of whispers before it unseals, and then shows a player every secret', async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Pale King', kind: 'npc', hidden: true, hitPoints: 90 });
    await table.ben.send('note.add', { text: 'I pocket the ring.', visibility: 'private' });
    const [gm, ana] = [await sit(table.gm), await sit(table.ana)];
    await gm.tab('Table');
    await gm.press('Archive the campaign');
    await gm.press('Unseal the campaign');
    await shows(gm.dialog, /whispers, private notes.*cannot be undone/);
    expect(await ana.html()).not.toMatch(/pocket|Pale King/);
    await gm.submit();

    await shows(ana.panel('Archived'), 'unsealed');
    await shows(ana.feed, 'I pocket the ring.');
    await shows(ana.panel('Not yet in the story'), /Pale King.*90/);
    await isGone(button(gm.page, 'Unseal the campaign'));
    await ana.press('Checked on this device');
    await shows(ana.dialog, 'Sealed from you, wholly or partly 0');
    await button(ana.dialog, 'Ask the server about the rules').click();
    await shows(ana.dialog, /the rules hold in (\d+) of \1 entries/);
    await button(ana.dialog, 'Close').click();

    await gm.press('Bring it back');
    await isGone(ana.panel('Not yet in the story'));
  });
});
