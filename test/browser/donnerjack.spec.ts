import { describeInBrowser } from '@test/browser';
import { button, isGone, shows, withSeats } from './seat.js';

describeInBrowser('a Donnerjack evening in the dashboard', () => {
  const { gather } = withSeats();

  it('plays a tick and a sealed auction, scrubs back to it, and undoes it', async () => {
    const { gm, ana, ben } = await gather(
      ['donnerjack'],
      [
        ['Seaga', 'ana'],
        ['Skyga', 'ben'],
      ],
    );

    await gm.ask('Edit aion sheet', { Character: 'Seaga', Will: 30, Hoard: 70_000 });
    await gm.ask('Edit aion sheet', { Character: 'Skyga', Will: 10, Hoard: 64_321 });
    await gm.ask('Grant Persona', { Character: 'Skyga', Name: 'Star Atlas' });
    await shows(ben.panel('Aions and their ranks'), 'Hoard 64321');
    await shows(ana.panel('Aions and their ranks'), /Seaga.*Will 1st.*Skyga.*Will 2nd/);
    expect(await ana.html()).not.toContain('64321');

    await ben.press('More for Skyga');
    await ben.ask('Manifest an avatar', { Personae: ['Star Atlas'], Name: 'Comet' });
    await ana.ask('Declare', {
      Action: 'Attack',
      Attribute: 'Will',
      Target: 'Skyga',
      Intent: 'drown the stars',
    });
    await shows(gm.panel('Tick 1'), 'Attack Skyga with Will “drown the stars”');
    await ben.ask(
      'Declare',
      { Action: 'Defend', Persona: 'Star Atlas' },
      ben.panel('Tick 1').getByRole('listitem', { name: 'Comet' }),
    );
    await gm.ask('Rule on Core', { Attribute: 'Anima' });
    await shows(ben.panel('Tick 1'), 'Core: approved');
    expect(await ben.html()).not.toContain('drown');
    await gm.press('Resolve tick');
    await shows(ben.feed, 'drown the stars');
    await shows(ana.panel('Tick 2'), 'Comet defends against Anima');
    await gm.press('More for this tick');
    await gm.press('End conflict');

    await gm.press('More for Star Atlas');
    await gm.ask('Move, lose or destroy', { Status: 'Lost' });
    await gm.ask('Open auction', { Bidders: ['Seaga'] });
    const auction = (seat) => seat.panel('Auction of Star Atlas');
    await ana.page.getByLabel('Seaga’s bid', { exact: true }).fill('70004');
    await ana.press('Bid');
    await ben.page.getByLabel('Skyga’s bid', { exact: true }).fill('51234');
    await ben.press('Bid');

    await shows(
      auction(ana),
      /Skyga Sealed bid Seaga Sealed bid: 70004|Seaga Sealed bid: 70004.*Skyga Sealed bid/,
    );
    await shows(auction(ben), /(Sealed bid.*){2}/);
    await shows(auction(gm), /(Sealed bid.*){2}/);
    expect(await ben.html()).toContain('51234');
    expect(await ben.html()).not.toContain('70004');
    expect(await ana.html()).not.toContain('51234');
    expect(await gm.html()).not.toMatch(/70004|51234/);

    await gm.press('Close auction');
    const owners = (seat) => seat.panel(/^Personae/).getByRole('img');
    for (const seat of [gm, ana, ben]) {
      await shows(seat.panel('Latest auctions'), /Seaga won, for 70,004 points.*Skyga bid 51234/);
      await shows(owners(seat), /^Skyga Lost Seaga$/);
      await shows(seat.panel('Favors'), 'Seaga owes Skyga 4 points');
    }
    // The bid's own entry, long since in the feed, is now open too.
    await shows(ben.feed, 'Seaga bids 70004');

    await ana.onEntry('may bid', 'See the table as it was');
    await shows(auction(ana), /(Yet to bid.*){2}/);
    await shows(owners(ana), /^Skyga Lost$/);
    await shows(ana.panel('Favors'), 'No debt');
    await isGone(button(ana.page, 'Bid'));
    await ana.press('Back to now');

    await gm.press('Undo');
    for (const seat of [gm, ana, ben]) {
      await shows(auction(seat), /70004/);
      await shows(owners(seat), /^Skyga Lost$/);
      await shows(seat.panel('Latest auctions'), 'None has closed');
    }
  });
});
