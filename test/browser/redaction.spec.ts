import { describeInBrowser } from '@test/browser';
import { button, eventually, isGone, PHONE, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

describeInBrowser('redacting a note', () => {
  const { running, sit } = withSeats();

  it("is in the author's menu, warns first, and takes the words off every open page", async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.ana.send('note.add', { text: 'I live on Quince Lane.', note: 'Quince, like the fruit' });
    const [ana, ben] = await Promise.all([sit(table.ana, PHONE), sit(table.ben)]);
    await shows(ben.feed, /Quince Lane.*like the fruit/);
    await ben.press('Entry 7');
    await isGone(button(ben.page, 'Redact these words'));

    const tour = new Tour(ana, 'redaction');
    await ana.tab('Feed');
    await ana.onEntry('Quince', 'Redact these words');
    await shows(ana.dialog, /for good.*Quince Lane.*no undo.*cannot reach.*Discord/);
    await tour.dialog();
    await ana.submit();
    for (const seat of [ana, ben]) {
      await shows(seat.feed, /The words of entry 7 are erased for good.*These words have been redacted/);
      await eventually(async () => expect(await seat.html()).not.toContain('Quince'));
    }
    await ben.page.reload();
    await ben.press(/Checked on this device/);
    await shows(ben.dialog, /entry 8/);
    expect(tour.inspector.faults).toEqual([]);
  });

  it("is in the GM's menu in an archived campaign", async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.ana.send('note.add', { text: 'Something cruel', visibility: 'private' });
    await table.gm.send('campaign.archive');
    const gm = await sit(table.gm);
    await gm.onEntry('cruel', 'Redact these words');
    await gm.submit();
    await eventually(async () => expect(await gm.html()).not.toContain('cruel'));
  });
});
