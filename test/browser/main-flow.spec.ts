import { readFileSync } from 'node:fs';
import jsQR from 'jsqr';
import { describeInBrowser, describeInFirefox, LAN_NAME, launchFirefox } from '@test/browser';
import { ADMIN_KEY } from '@test/server';
import { describeEachStore, postgres } from '@test/stores';
import { describeSweep } from '@test/sweeps';
import { isGone, type Seat, shows, withSeats } from './seat.js';

/** From the admin key to the first session's recap, with the page at `address`. */
async function firstEvening(visit: (address: string) => Promise<Seat>, address: string) {
  const gm = await visit(address);
  await gm.signIn('a guess…');
  await shows(gm.page.getByRole('alert'), 'That key opens nothing here');
  await gm.signIn(` ${ADMIN_KEY} `);
  await gm.page.getByLabel('Name', { exact: true }).fill('The Long Road');
  await gm.press('Create campaign');
  await gm.press('Sit down as GM');

  await gm.press('Invite someone');
  await gm.fill({ Name: 'Ana' });
  await gm.press('Make their link');
  const link = await gm.dialog.getByRole('textbox', { name: 'Ana’s link' }).inputValue();
  await gm.press('Done');
  await gm.ask('New character', { Name: 'Corwin', Player: 'Ana', 'Hit points': 30 });
  await gm.ask('Start session', { Title: 'Greenwood' });
  await isGone(gm.panel('Set the table'));

  const ana = await visit(link);
  await ana.page.getByLabel('Dice formula').fill('4d6kh3+2');
  expect(await ana.page.evaluate(() => location.href)).toBe(`${address}/`);
  await ana.page.keyboard.press('Enter');
  const roll = gm.feed.first();
  await shows(roll, 'Corwin rolls 4d6kh3+2');
  expect(await roll.getByRole('img', { name: /^d6: \d/ }).count()).toBe(4);
  expect(await roll.getByRole('img', { name: 'dropped' }).count()).toBe(1);

  await gm.page.getByLabel('Hit points or dice for Corwin').fill('12');
  await gm.press('Damage Corwin');
  await gm.ask('Award XP', { Amount: 300 });
  await ana.page.reload();
  const chart = (of, name) => ana.page.getByRole('figure', { name: of }).getByRole('img', { name });
  await chart('Hit points', 'From 30 to 18').waitFor();
  await chart('XP', 'From 0 to 300').waitFor();
  await ana.press('Checked on this device');
  await shows(ana.dialog, 'Draws recomputed 1');

  await gm.ask('End session');
  await gm.tab('Chronicle');
  await shows(gm.panel('How the dice fell'), 'd6 4 throws');
  await gm.press('Recap');
  expect(await gm.dialog.getByRole('textbox', { name: 'Recap' }).inputValue()).toMatch(/Greenwood[^]*Corwin/);
  await gm.press('Close');
  return gm;
}

async function download(seat: Seat, name: string) {
  const [file] = await Promise.all([seat.page.waitForEvent('download'), seat.press(name)]);
  return file.path();
}

async function backUpAndRestore(gm: Seat) {
  expect(readFileSync(await download(gm, 'Export'), 'utf8')).toContain('"type":"hit-points.lost"');
  await gm.press('Signed in as GM');
  await gm.press('Other tables');
  await shows(gm.panel('Your tables'), 'The Long Road as GM');
  await gm.signIn(ADMIN_KEY);
  await gm.page.getByLabel('Restore a backup').setInputFiles(await download(gm, 'Back up'));
  await gm.press('Sit down as GM');
  await shows(gm.panel('Characters'), /Corwin.*18\/30/);
}

/** What a camera would read off a QR code in the page. */
async function scan(code) {
  const side = 400;
  const pixels = await code.evaluate((svg, side) => {
    const { x, y, width } = svg.viewBox.baseVal;
    const canvas = new OffscreenCanvas(side, side).getContext('2d');
    canvas.fillStyle = getComputedStyle(svg).backgroundColor;
    canvas.fillRect(0, 0, side, side);
    canvas.scale(side / width, side / width);
    canvas.translate(-x, -y);
    canvas.fillStyle = getComputedStyle(svg).fill;
    canvas.fill(new Path2D(svg.firstElementChild.getAttribute('d')));
    return [...canvas.getImageData(0, 0, side, side).data].join();
  }, side);
  return jsQR(Uint8ClampedArray.from(pixels.split(',')), side, side, { inversionAttempts: 'dontInvert' })
    ?.data;
}

describeInBrowser('the first evening on plain HTTP, as on a home network', () => {
  const { running, visit } = withSeats();

  it('goes from the admin key to a restored campaign, and a link can be copied and scanned', async () => {
    const address = running.server.url.replace('127.0.0.1', LAN_NAME);
    const gm = await firstEvening((at) => visit(at, { colorScheme: 'dark' }), address);
    expect(await gm.page.evaluate(() => [isSecureContext, 'clipboard' in navigator])).toEqual([false, false]);

    await gm.press('Signed in as GM');
    await gm.press('Show my link');
    const link = await gm.dialog.getByRole('textbox').inputValue();
    expect(link).toMatch(`${address}/#key=the-long-road.`);
    expect(await scan(gm.dialog.getByRole('img', { name: 'QR code' }))).toBe(link);
    await gm.press('Copy');
    await shows(gm.dialog.getByRole('status'), 'Copied');
    await gm.press('Close');
    await gm.page.getByLabel('Dice formula').press('ControlOrMeta+V');
    expect(await gm.page.getByLabel('Dice formula').inputValue()).toBe(link);

    await backUpAndRestore(gm);
  });
});

describeEachStore(
  'the first evening',
  (kind) =>
    describeInBrowser('in Chromium', () => {
      const { running, visit } = withSeats({ kind });
      it('goes from the admin key to a restored campaign', async () => {
        await backUpAndRestore(await firstEvening(visit, running.server.url));
      });
    }),
  [postgres],
);

describeSweep('the first evening', () =>
  describeInFirefox('in Firefox', () => {
    const { running, visit } = withSeats({}, launchFirefox);
    it('goes from the admin key to a recap', async () => {
      await firstEvening(visit, running.server.url);
    });
  }),
);
