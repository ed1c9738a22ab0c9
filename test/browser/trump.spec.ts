import { describeInBrowser } from '@test/browser';
import { button, isGone, shows, withSeats } from './seat.js';

describeInBrowser('a Trump evening in the dashboard', () => {
  const { gather } = withSeats();

  it('plays a call and a contest, scrubs back to it, and undoes it', async () => {
    const { gm, ana, ben } = await gather(
      ['trump'],
      [
        ['Corwin', 'ana'],
        ['Eric', 'ben'],
      ],
    );

    await gm.tab('Characters');
    await gm.ask('Edit Trump sheet', { Will: 40 });
    await gm.ask('Take feat', { Feat: 'Basic tricks' });
    await gm.ask('Take feat', { Feat: 'Advanced tricks' });
    await gm.press('Eric’s sheet');
    await gm.ask('Edit Trump sheet', { Will: 2 });
    await gm.tab('Trump');
    await gm.ask('Grant card', { Holder: 'Corwin', Subject: 'Eric' });
    await gm.ask('Grant card', { Holder: 'Corwin', Place: 'Tir-na Nog’th' });

    // The one called learns of the call, and not of the caller or his cards.
    await ana.press('Call Eric');
    await shows(ben.panel('Contacts'), /Someone Ringing Eric/);
    expect(await ben.page.title()).toBe('(1) Test');
    expect(await ben.panel('Contacts').innerHTML()).not.toMatch(/corwin/i);
    expect(await ana.html()).toContain('Tir-na');
    expect(await ben.html()).not.toContain('Tir-na');
    await ben.press('Decline');
    await shows(ana.panel('Contacts'), 'No contact');

    // Will +40 at -5 rolls at least 36, and Will +2 at most 22.
    await ana.press('More with the Trump of Eric');
    await ana.press('Force contact');
    await shows(ana.dialog, '100% to succeed, rolling at +35. It costs 1d8 hit points');
    await ana.submit();
    await shows(ben.panel('Contests'), 'Corwin tries to force contact on Eric The roll is sealed');
    await shows(gm.panel('Contests'), /Sealed roll: \d\d/);
    await shows(gm.feed.first(), 'rolls 1d20');
    expect(await ben.html()).not.toContain('rolls 1d20');
    await isGone(button(ana.page, 'Resist'));

    await ben.press('Take 10');
    for (const seat of [gm, ana, ben]) {
      await shows(seat.panel('Contacts'), /Corwin Surface Eric.*In conflict/);
      await shows(seat.panel('Latest contests'), 'Succeeded');
      await shows(seat.page.getByRole('list', { name: 'Hit points' }), /Corwin 3[2-9]\/40 Eric 40\/40/);
    }
    await shows(ben.feed, /Corwin rolls 1d20 \(\+40/);

    await ben.press('One entry back');
    await shows(ben.panel('Contests'), 'Corwin tries to force contact on Eric');
    await shows(ben.panel('Contacts'), 'No contact');
    await isGone(button(ben.page, 'Resist'));
    await ben.press('Back to now');

    // The defence depends on the attack.
    await gm.onEntry('Corwin spends', 'Undo this');
    await shows(gm.dialog, /Later play depends on this.*1 later entry.*Eric/);
    await gm.submit();
    for (const seat of [gm, ana, ben]) {
      await shows(seat.panel('Contacts'), 'No contact');
      await shows(seat.page.getByRole('list', { name: 'Hit points' }), 'Corwin 40/40');
      await shows(seat.feed.filter({ hasText: 'Corwin spends' }), 'Undone');
    }
    await gm.press('Redo');
    await shows(ana.panel('Contacts'), 'Corwin Surface Eric');

    await ana.ask('Dominate');
    await ben.press('Resist');
    await shows(ben.panel('Contacts'), /Corwin dominates Escape$/);
    await ana.press('Pull through');
    await shows(ben.panel('Contacts'), 'No contact');
  });
});
