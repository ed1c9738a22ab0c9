import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describeInBrowser, LAN_NAME } from '@test/browser';
import { ADMIN_KEY } from '@test/server';
import { cheat, playedTable } from '../faults/dishonest-host.js';
import { afterTest } from '../store/cleanup.js';
import { Inspector } from './inspector.js';
import { button, eventually, isGone, NARROW_PHONE, PHONE, Seat, shows, withSeats } from './seat.js';

const CHECKED = 'Checked on this device';
const UNSAVED = 'Checked, but not remembered';
const WILL_FORGET = 'This browser will forget';

/** Chromium stands in for Safari, by its name alone. */
const IPHONE = {
  ...NARROW_PHONE,
  userAgent:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1',
};

/** Runs in the page, and stands in for a launch from the home screen, which headless Chromium does not have. */
function launchFromHomeScreen() {
  const real = matchMedia;
  window.matchMedia = (query) => real(query === '(display-mode: standalone)' ? 'all' : query);
}

/** Runs in the page, and does what Chromium does when site data is blocked. */
function blockStorage() {
  for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied for this document.', 'SecurityError');
      },
    });
}

/** Runs in the page, and uses up the real quota. */
function fillStorage() {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
    } catch {
      continue;
    }
  }
}

describeInBrowser('the page on a phone', () => {
  const { running, browsing, visit, sit } = withSeats();

  async function visitWith(script: () => void, address: string, options = {}) {
    const seat = await visit('about:blank', options);
    await seat.page.addInitScript(script);
    await seat.page.goto(new URL(address, running.server.url).href);
    return seat;
  }

  it("has a manifest and icons under a proxy's path, and sends the key in no address", async () => {
    const asked: string[] = [];
    const proxy = createServer((incoming, outgoing) => {
      const { url, method, headers } = incoming;
      asked.push(url);
      if (!url.startsWith('/games/')) return void outgoing.writeHead(404).end();
      const onward = request(running.server.url + url.slice('/games'.length), { method, headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      );
      outgoing.on('close', () => onward.destroy());
      incoming.pipe(onward.on('error', () => outgoing.destroy()));
    }).listen(0, '127.0.0.1');
    afterTest(() => void proxy.close().closeAllConnections());
    await once(proxy, 'listening');
    const root = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/games/`;

    const { ana } = await running.server.table();
    const { page } = await visit(`${root}#key=${ana.key}`, PHONE);
    await button(page, CHECKED).waitFor();
    const found = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
    expect(found).toMatchObject({
      errors: [],
      manifest: { startUrl: root, scope: root, display: 'kStandalone' },
    });
    const icons = JSON.parse(found.data).icons.map(({ src }) => new URL(src, found.url).href);
    const sizes = await page.evaluate(async (addresses) => {
      const { href } = document.querySelector<HTMLLinkElement>('link[rel=apple-touch-icon]');
      const images = [...addresses, href].map((src) => Object.assign(new Image(), { src }));
      await Promise.all(images.map((image) => image.decode()));
      return images.map(({ width, height }) => `${width}x${height}`);
    }, icons);
    expect(sizes).toEqual(['192x192', '512x512', '512x512', '180x180']);
    expect(asked.filter((url) => !url.startsWith('/games/') || url.includes(ana.key))).toEqual([]);
  });

  it('warns once that Safari forgets, and leads to a home screen that is signed in and remembers', async () => {
    const table = await playedTable(running.server);
    const link = `${running.server.url.replace('127.0.0.1', LAN_NAME)}/#key=${table.ana.key}`;
    const safari = await visit(link, IPHONE);
    await shows(safari.panel(WILL_FORGET), 'after seven days');
    const inspector = new Inspector(safari.page, 'safari');
    await inspector.check('the warning');
    await button(safari.page, 'Dismiss').click();
    await safari.page.reload();
    await button(safari.page, 'Checked, but may be forgotten').click();
    await isGone(safari.panel(WILL_FORGET));
    await button(safari.dialog, 'Put on the home screen').click();
    const copied = await safari.dialog.getByLabel('Your link').inputValue();
    const receipt = await safari.dialog.getByLabel('Your receipt').inputValue();
    await inspector.checkDialog('the steps');
    expect(inspector.faults).toEqual([]);
    await safari.page.close();
    await cheat(running.server, { 'a rollback': table });

    // Like an icon on an iPhone, it has storage of its own.
    const context = await browsing.browser.newContext(IPHONE);
    await context.addInitScript(launchFromHomeScreen);
    async function launch() {
      const page = await context.newPage();
      await page.goto(link.replace(/#.*/, ''));
      return new Seat(page);
    }
    const first = await launch();
    await first.signIn(copied);
    await button(first.page, CHECKED).waitFor();
    await first.page.close();

    const next = await launch();
    await button(next.page, CHECKED).click();
    await next.dialog.getByText('Swap receipts with a friend').click();
    await next.dialog.getByLabel('A friend’s receipt').fill(receipt);
    await button(next.dialog, 'Compare').click();
    await shows(next.dialog, 'ends at entry 7');
  });

  it("opens nobody else's seat after a sign-out", async () => {
    const { gm, ana } = await running.server.table({ rulesets: [] });
    const context = await browsing.browser.newContext(NARROW_PHONE);
    await context.addInitScript(launchFromHomeScreen);
    let seat: Seat;
    for (const { key } of [gm, ana]) {
      seat = new Seat(await context.newPage());
      await seat.page.goto(`${running.server.url}/#key=${key}`);
      await seat.page.getByRole('navigation').waitFor();
    }
    await seat.press('Signed in as ana');
    await seat.press('Sign out and forget my link');
    const next = new Seat(await context.newPage());
    await next.page.goto(running.server.url);
    await shows(next.panel('Your tables'), 'as GM');
  });

  it('asks the browser once to keep its storage, and says what the answer was', async () => {
    const { ana } = await running.server.table();
    const countAsking = () => {
      const persist = navigator.storage.persist.bind(navigator.storage);
      navigator.storage.persist = () => {
        sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
        return persist();
      };
    };
    const { page, dialog } = await visitWith(countAsking, `/#key=${ana.key}`);
    await eventually(async () => expect(await page.evaluate(() => sessionStorage.asked)).toBe('1'));
    await page.reload();
    await button(page, CHECKED).click();
    await shows(dialog, 'This browser has not promised to remember.');
    expect(await page.evaluate(() => sessionStorage.asked)).toBe('1');
    await button(dialog, 'Ask it to remember').click();
    await shows(dialog, 'has still not promised');

    const session = await page.context().newCDPSession(page);
    const { browserContextId } = (await session.send('Target.getTargetInfo')).targetInfo;
    await session.send('Browser.grantPermissions', { browserContextId, permissions: ['durableStorage'] });
    await button(dialog, 'Ask it to remember').click();
    await shows(dialog, 'This browser has agreed to remember');
  });

  it('says so while storage is full, and that an alarm will not last', async () => {
    const table = await playedTable(running.server);
    const ana = await sit(table.ana, PHONE);
    const fillAndPlay = async () => {
      await ana.page.evaluate(fillStorage);
      await table.gm.send('note.add', { text: 'Onward' });
    };
    await button(ana.page, CHECKED).waitFor();
    // Entry 10 takes more digits to remember than entry 9.
    await fillAndPlay();
    await button(ana.page, UNSAVED).waitFor();
    await shows(ana.panel(WILL_FORGET), 'storage is full');

    await ana.page.evaluate(() => localStorage.removeItem('filler'));
    await table.gm.send('note.add', { text: 'Room again' });
    await button(ana.page, CHECKED).waitFor();
    await isGone(ana.panel(WILL_FORGET));

    await fillAndPlay();
    await cheat(running.server, { 'a rollback': table });
    await ana.openAlarm();
    await shows(ana.dialog, 'Save it now.');
  });

  it('says so when storage is refused, and does not claim to have saved a new link', async () => {
    const { ana } = await running.server.table();
    const seat = await visitWith(blockStorage, `/#key=${ana.key}`, PHONE);
    await button(seat.page, UNSAVED).waitFor();
    await button(seat.page, 'What to do').click();
    await shows(seat.dialog, 'Allow cookies and site data');

    const { page } = await visitWith(blockStorage, `/#key=${ADMIN_KEY}`);
    await page.getByLabel('Name', { exact: true }).fill('Fleeting');
    await button(page, 'Create campaign').click();
    await shows(page.getByRole('main'), 'This browser could not save it');
  });
});
