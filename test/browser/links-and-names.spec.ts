import { describeInBrowser } from '@test/browser';
import { ADMIN_KEY } from '@test/server';
import { button, isGone, PHONE, type Seat, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

describeInBrowser('links and names', () => {
  const { running, visit, sit } = withSeats();

  async function openLink(seat: Seat, key: string) {
    await seat.page.goto('about:blank');
    await seat.page.goto(`${running.server.url}/#key=${key}`);
    await seat.page.getByRole('navigation').waitFor();
  }
  const readSavedKeys = ({ page }: Seat) =>
    page.evaluate(() => JSON.parse(localStorage.getItem('campaign-ledger.seats')).map(({ key }) => key));

  it("keeps the main link when a second device's is opened in the same browser, and then deleted", async () => {
    const table = await running.server.table({ rulesets: [] });
    const tablet = await table.ana.ok('POST', '/members/ana/keys', { name: 'Tablet' });
    const ana = await sit(table.ana);
    await openLink(ana, tablet.key);
    await table.ana.ok('DELETE', `/members/ana/keys/${tablet.id}`);
    await ana.press('Test as ana');
    await ana.page.getByRole('navigation').waitFor();
    expect(await readSavedKeys(ana)).toEqual([table.ana.key, tablet.key]);
  });

  it("marks an extra key in the list, and forgets all of a member's links on signing out", async () => {
    const table = await running.server.table({ rulesets: [] });
    const tablet = await table.ana.ok('POST', '/members/ana/keys', { name: 'Tablet' });
    const seat = await sit(table.ben);
    for (const { key } of [table.ana, tablet]) await openLink(seat, key);
    await seat.press('Signed in as ana');
    await isGone(button(seat.page, 'Replace my link'));
    await seat.press('Other tables');
    await seat.press('Test as ana Extra key');
    await seat.press('Signed in as ana');
    await seat.press('Sign out and forget my link');
    expect(await readSavedKeys(seat)).toEqual([table.ben.key]);
  });

  it.each(['ana', 'gm'])('lets %s replace their own link, and play on with the new one', async (member) => {
    const table = await running.server.table({ rulesets: [] });
    const seat = await sit(table[member]);
    const tour = new Tour(seat, 'own-link');
    // The answer is held until the stream has been refused, which must not sign the member out.
    await seat.page.route('**/key', async (route) => {
      const refused = seat.page.waitForResponse(
        (answer) => /stream/.test(answer.url()) && answer.status() === 401,
      );
      const response = await route.fetch();
      await refused;
      await route.fulfill({ response });
    });
    await seat.press(/^Signed in as/);
    await seat.press('Replace my link');
    await tour.dialog();
    await seat.press('Replace the link');
    const link = await seat.dialog.getByRole('textbox', { name: 'Your new link' }).inputValue();
    expect(await readSavedKeys(seat)).toEqual([link.split('#key=')[1]]);
    expect((await table[member].request('GET', '')).status).toBe(401);

    await button(seat.dialog, 'Done').click();
    await shows(seat.feed.first(), 'issues a new key');
    await seat.press('Roll a d6');
    await shows(seat.feed.first(), 'rolls 1d6');
    expect(tour.inspector.faults).toEqual([]);
  });

  it('tells two members called Ana apart in the feed, the lists and the forms', async () => {
    const table = await running.server.table({ rulesets: [] });
    const gm = await sit(table.gm);
    await gm.tab('Table');
    await gm.press('Invite someone');
    await gm.fill({ Name: 'Ana' });
    await gm.press('Make their link');
    const link = await gm.dialog.getByRole('textbox', { name: 'Ana (2)’s link' }).inputValue();
    await gm.press('Done');
    const second = await sit({ key: link.split('#key=')[1] });
    await button(second.page, 'Signed in as Ana (2)').waitFor();
    await second.press('Roll a d6');
    await shows(gm.feed.first(), /Ana \(2\) rolls 1d6.*· Ana \(2\) ·/);

    await gm.tab('Characters');
    await gm.ask('New character', { Name: 'Mira', Player: 'Ana (2)' });
    expect((await table.gm.get('/characters/mira')).player).toBe('ana-7');
    await gm.tab('Table');
    await gm.press('More for Ana (2)');
    await gm.press('Remove from the table');
    await shows(gm.dialog, 'Remove Ana (2) from the table?');
  });

  it('says which of two campaigns of one name will be deleted, or get a new link', async () => {
    for (const id of ['twin-old', 'twin-new'])
      await running.server.admin.ok('POST', '/v1/campaigns', { id, name: 'Twin' });
    const admin = await visit('/', PHONE);
    const tour = new Tour(admin, 'twins');
    await admin.signIn(ADMIN_KEY);
    const row = admin.page.getByRole('listitem').filter({ hasText: 'twin-new' });
    for (const action of ['New GM link', 'Delete']) {
      await admin.press(action, row);
      await shows(admin.dialog, /Twin 2 events · last played .*#key=twin-new\./);
      await tour.dialog();
      await admin.press('Cancel');
    }
    expect(tour.inspector.faults).toEqual([]);
  });
});
