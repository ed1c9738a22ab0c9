import { describeInBrowser } from '@test/browser';
import { ADMIN_KEY } from '@test/server';
import { lanUrls } from '../../apps/api/src/http/lan.js';
import { button, isGone, PHONE, shows, withSeats } from './seat.js';

describeInBrowser('getting to the table', () => {
  const { running, visit, sit } = withSeats();

  async function asAdmin(options?) {
    const admin = await visit('/', options);
    await admin.signIn(ADMIN_KEY);
    return admin;
  }
  const fileOf = (text) => ({ name: 'backup.jsonl', mimeType: 'text/plain', buffer: Buffer.from(text) });

  it('marks a restored campaign, saves its link at once, and asks for new links until all have one', async () => {
    const table = await running.server.table({ name: 'Amber', rulesets: [] });
    for (const member of ['ben', 'cy', 'eye']) await table.gm.ok('DELETE', `/members/${member}`);
    const { text } = await table.admin.request('GET', '/export');
    const gm = await asAdmin();
    await gm.page.getByLabel('Restore a backup').setInputFiles(fileOf(text));
    await shows(gm.panel('Amber is ready'), /Everyone needs a new link.*still open the original/);

    await gm.page.reload();
    await gm.press(/^Amber as GM Restored/);
    await shows(gm.page.getByRole('banner'), 'Restored');
    await shows(gm.panel('New links needed'), 'so ana cannot get in yet');
    await gm.press('Make new links');
    await gm.press('Needs a new link');
    await gm.press('Replace the link');
    await shows(gm.dialog, /works only on this computer.*--lan/);
    await gm.press('Done');
    await isGone(gm.panel('New links needed'));
  });

  it('shows why a restore was refused where the user is looking', async () => {
    const admin = await asAdmin(PHONE);
    await admin.page.getByLabel('Restore a backup').scrollIntoViewIfNeeded();
    await admin.page.getByLabel('Restore a backup').setInputFiles(fileOf('not a ledger'));
    const alert = admin.page.getByRole('alert');
    await alert.waitFor();
    await admin.page.waitForFunction(
      (element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight + 1;
      },
      await alert.elementHandle(),
    );
    await shows(admin.panel('Campaigns on this server').getByRole('alert'), /\w/);
  });

  it("asks which GM's link to replace, and leaves the other's alone", async () => {
    const table = await running.server.table({ name: 'Two Chairs', rulesets: [] });
    const dee = running.server.caller(
      (await table.gm.ok('POST', '/members', { name: 'Dee', role: 'gm' })).key,
    );
    const admin = await asAdmin();
    await admin.press('New GM link', admin.page.getByRole('listitem').filter({ hasText: 'Two Chairs' }));
    await admin.dialog.getByLabel('Whose link to replace').selectOption({ label: 'Dee' });
    await admin.press('Replace the link');
    await admin.press('Sit down as GM');
    await button(admin.page, 'Signed in as Dee').waitFor();
    expect((await dee.request('GET', '')).status).toBe(401);
    expect((await table.gm.request('GET', '')).status).toBe(200);
  });

  it('leaves a fork by Back and returns by Forward, but never to a link that was forgotten', async () => {
    const table = await running.server.table({ name: 'Trunk', rulesets: [] });
    const gm = await sit(table.gm);
    const title = gm.page.getByRole('heading', { level: 1 });
    await gm.onEntry('eye joins', 'Fork from here');
    await gm.press('Fork', gm.dialog);
    await gm.press('Go to the fork');
    await shows(title, /^Trunk, what if$/);
    await gm.page.goBack();
    await shows(title, /^Trunk$/);
    await gm.press('Signed in as GM');
    await gm.press('Sign out and forget my link');
    await gm.page.goForward();
    await shows(title, /^Trunk, what if$/);
    await gm.page.goBack();
    await gm.panel('Sit down').waitFor();
  });
});

describeInBrowser('a server started with --lan', () => {
  const { running, sit } = withSeats({ inProcess: false, args: ['--lan'] });

  // The test itself connects only to loopback. It reads the network's address and never opens it.
  it("prints the network's address, and puts it in an invitation made on the server's own computer", async () => {
    const { server } = running;
    const [address] = lanUrls(Number(new URL(server.url).port));
    const gm = await sit((await server.table({ rulesets: [] })).gm);
    await gm.press('Invite someone');
    await gm.fill({ Name: 'Dee' });
    await gm.press('Make their link');
    if (address === undefined) {
      expect(server.output.stdout).toContain('on no network');
      return;
    }
    expect(server.output.stdout).toContain(`Phones on this network can open ${address}`);
    await gm.dialog.getByRole('img', { name: 'Dee’s link, as a QR code' }).waitFor();
    expect(await gm.dialog.getByRole('textbox').inputValue()).toMatch(`${address}/#key=`);
  });
});
