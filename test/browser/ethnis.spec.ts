import { describeInBrowser } from '@test/browser';
import { button, eventually, isGone, shows, withSeats } from './seat.js';

describeInBrowser('an Ethnis evening in the dashboard', () => {
  const { gather } = withSeats();

  it('plays a Trial with an ambush, scrubs back through it, and undoes its end', async () => {
    const { gm, ana, ben } = await gather(['ethnis'], [['Mara', 'ana'], ['Joss', 'ben'], ['Sniper']]);
    const hand = (seat, name) => seat.page.getByRole('listitem', { name: `${name}’s hand` });
    const order = (seat) => seat.page.getByRole('list', { name: 'Turn order' });

    await gm.tab('Table');
    await gm.ask('Change settings', { 'Table dice': 'All' });
    await gm.tab('Characters');
    await gm.press('Edit Ethnis sheet');
    await gm.press('Add to Skills');
    await gm.submit({ RFX: 7, 'Name 1': 'Athletics', 'Value 1': '+2' });
    await gm.press('Joss’s sheet');
    await gm.ask('Edit Ethnis sheet', { RFX: 5 });
    await gm.tab('Ethnis');
    await gm.press('Set obstacle');
    await gm.press('Add to Factors');
    await gm.submit({ Name: 'the door', Target: 6, Reason: 'welded shut', Value: 2, Unseen: ['Yes'] });
    await gm.ask('Start Trial', { Name: 'The hold', Belligerents: ['Sniper'], Hidden: ['Sniper'] });

    // Mara draws from a real deck, so that her Check is known, and Joss from the server's.
    await ana.press('More, and the odds…');
    await shows(ana.dialog, /Ante A card that meets it A Royal 1 44% 26%/); // 24 and 14 cards of 54
    await ana.dialog.getByText('More options').click();
    for (let card = 0; card < 3; card++) await ana.press('Add to Cards');
    await ana.submit({ Count: 3, 'Cards 1': '9h', 'Cards 2': 'queen of clubs', 'Cards 3': '7S' });
    await ben.press('Ante 2');

    await shows(order(ana), /^Mara Ante 3 · Acting Joss Ante 2 Narrator/);
    await shows(order(gm), 'Sniper Hidden');
    await shows(order(ben), /^Mara Ante 3 · Acting Joss Ante 2 Narrator/);
    await eventually(async () =>
      expect(await hand(ben, 'Mara').getByRole('img', { name: 'face down' }).count()).toBe(3),
    );
    expect(await hand(ben, 'Mara').innerHTML()).not.toMatch(/hearts|clubs|spades/);
    expect(await ana.html()).toContain('Mara draws');
    expect(await ben.html()).not.toContain('Mara draws');
    expect(await gm.html()).toContain('welded');
    expect(await ana.html()).not.toMatch(/welded|Target 6|Joss draws/);

    // 9 - Ante 3 + Athletics 2 is 8, which meets 6 + 2.
    await ana.press('9 of hearts');
    await ana.page.getByLabel('What the Check is against').selectOption({ label: 'Against the door' });
    await ana.press('Check Athletics +2');
    await shows(ben.feed.first(), /succeeds.*welded shut|welded shut.*succeeds/);
    await hand(ben, 'Mara').getByRole('img', { name: '9 of hearts' }).waitFor();
    await ana.press('End turn');
    await shows(ben.panel('The hold'), 'It is Joss’s turn');
    await ben.press('End turn');

    await gm.ask('Reveal belligerent');
    await shows(order(ana), 'Sniper');
    await gm.ask('Target someone', { Character: 'Mara', Source: 'Sniper', Target: 9 });
    await shows(ana.panel('The hold'), 'Mara is Targeted by Sniper');
    await ana.press('7 of spades');
    await ana.press('Save Athletics +2');
    await shows(gm.feed.first(), /fails/);
    await gm.press(/^Mara/, gm.page.getByRole('list', { name: 'Hit points' }));
    await gm.dialog.getByRole('textbox').fill('6');
    await gm.page.keyboard.press('Enter');
    await shows(ben.page.getByRole('list', { name: 'Hit points' }), 'Mara 34/40');

    await gm.press('More for this Trial');
    await gm.ask('Resolve Trial', { Outcome: 'They get away' });
    await gm.press('End turn');
    await gm.press('Upkeep, and end the Trial');
    for (const seat of [gm, ana, ben]) {
      await shows(seat.panel('Trial'), 'No Trial is under way');
      await shows(hand(seat, 'Mara'), '51 to draw · 3 discarded');
    }

    await ana.onEntry('Joss Antes', 'See the table as it was');
    await shows(ana.panel('The hold'), 'It is Mara’s turn');
    await shows(ana.page.getByRole('list', { name: 'Hit points' }), 'Mara 40/40');
    expect(await button(hand(ana, 'Mara'), '9 of hearts').isDisabled()).toBe(true);
    await ana.press('Back to now');
    await isGone(ana.panel('The hold'));

    await gm.press('Undo');
    await shows(ben.panel('The hold'), 'It is the Narrator’s turn');
    await button(hand(ana, 'Mara'), 'Queen of clubs').waitFor();
  });
});
