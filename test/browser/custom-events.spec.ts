import { describeInBrowser } from '@test/browser';
import { eventually, PHONE, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

describeInBrowser('a custom event', () => {
  const { running, sit } = withSeats();

  it('is recorded in a form, shown as text with its data folded away, and redacted', async () => {
    const table = await running.server.table({ rulesets: [] });
    const [ana, ben] = await Promise.all([sit(table.ana, PHONE), sit(table.ben)]);
    const tour = new Tour(ana, 'custom-events');
    await ana.press('All actions');
    await ana.press(/^Record a custom event/, ana.dialog);
    await ana.fill({ Type: 'dice.rolled', Text: '<b>Quince</b> rolls 20', Data: '{filled: 3}' });
    await ana.dialog.locator('footer .primary').click();
    await shows(ana.dialog, /The data is not JSON/);
    await tour.dialog();
    await ana.page.setViewportSize(PHONE.viewport);
    const data = { handout: '<img src=x>', filled: [3, null], long: 'x'.repeat(500) };
    await ana.submit({ Data: JSON.stringify(data) });
    expect((await table.gm.all('/events?type=custom:dice.rolled'))[0].data.data).toEqual(data);

    await shows(
      ben.feed.first(),
      /^Ana records a custom event \(dice\.rolled\): <b>Quince<\/b> rolls 20 Data #7/,
    );
    await ana.tab('Feed');
    await ana.feed.getByText('Data', { exact: true }).click();
    await shows(ana.feed.first(), /"handout": "<img src=x>", "filled": \[ 3, null \]/);
    expect(await ana.feed.first().evaluate((entry) => entry.scrollWidth <= entry.clientWidth)).toBe(true);

    await ana.onEntry('Quince', 'Redact these words');
    await ana.submit();
    await eventually(async () => expect(await ben.html()).not.toMatch(/Quince|filled/));
    await ben.press(/Checked on this device/);
    await shows(ben.dialog, /entry 8/);
    expect(tour.inspector.faults).toEqual([]);
  });
});
