import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeInBrowser, LAN_NAME } from '@test/browser';
import { describeWithCaddy, freeSite, startCaddy } from '@test/caddy';
import { ADMIN_KEY, Server } from '@test/server';
import { sweep } from '@test/sweeps';
import { PROXY_ANSWERS, Tunnel } from '@test/tunnel';
import { until } from '../third-parties/until.js';
import { button, eventually, isGone, PHONE, type Seat, shows, withSeats } from './seat.js';

const PLAYERS = ['Ana', 'Ben', 'Cy', 'Dee'];

/** The rolls in a page's feed, oldest first. Each was labelled "throw" and a number. */
const rollsOn = async ({ page }: Seat) =>
  (await page.locator('.feed li').allTextContents())
    .flatMap((text) => /throw \d+\./.exec(text) ?? [])
    .reverse();

async function roll({ page }: Seat, label: string) {
  await page.getByLabel('Dice formula').fill(`1d20 # ${label}`);
  await button(page, 'Roll').click();
}

/** Fills in an invitation, and gives the link that the dialog shows. */
async function invite(gm: Seat, name: string) {
  await gm.press('Invite someone');
  await gm.fill({ Name: name });
  await gm.press('Make their link');
  return gm.dialog.getByRole('textbox', { name: `${name}’s link` }).inputValue();
}

describeInBrowser('playing over the internet', () => {
  const { running, visit, sit } = withSeats();
  const stops = [];
  afterEach(async () => {
    for (const stop of stops.splice(0).reverse()) await stop();
  });

  async function serving(publicUrl: string) {
    const server = await Server.start({ args: ['--public-url', publicUrl, '--trust-proxy', '127.0.0.1'] });
    stops.push(() => server.stop());
    return server;
  }

  async function tunnelTo(target: () => string) {
    const tunnel = await new Tunnel(target).start();
    stops.push(() => tunnel.stop());
    return tunnel;
  }

  /** The GM, at the server's own computer, invites four players, who open their links. */
  async function gatherAt(server: Server, site: string) {
    const { key } = await server.admin.ok('POST', '/v1/campaigns', { name: 'Amber', rulesets: [] });
    const gm = await visit(`${server.url}/#key=${key}`);
    await gm.tab('Table');
    const [players, keys] = [[], []];
    for (const name of PLAYERS) {
      const link = await invite(gm, name);
      expect(link.split('#key=')[0]).toBe(`${site}/`);
      await gm.dialog.getByRole('img', { name: `${name}’s link, as a QR code` }).waitFor();
      expect(await gm.dialog.getByRole('note').count()).toBe(0);
      await gm.press('Done');
      keys.push(link.split('#key=')[1]);
      players.push(await visit(link, { ignoreHTTPSErrors: true }));
    }
    const [seats, ledger, made] = [[gm, ...players], server.caller(key), []];
    const label = () => made[made.push(`throw ${made.length + 1}.`) - 1];

    /** Every page shows the ledger's rolls in its order, and those are the ones that were made, once each. */
    const agree = () =>
      eventually(async () => {
        const stored = (await ledger.all('/events?type=dice.rolled')).map(({ data }) => data.label);
        expect(stored.toSorted()).toEqual(made.toSorted());
        expect(await Promise.all(seats.map(rollsOn))).toEqual(seats.map(() => stored));
      });
    async function round() {
      await Promise.all(seats.map((seat) => roll(seat, label())));
      await agree();
    }
    async function end() {
      await ledger.send('session.end');
      for (const seat of seats) {
        await shows(seat.feed.first(), /Session 1/i);
        await seat.page.getByLabel('Checked on this device').waitFor();
        await isGone(seat.page.getByRole('alert'));
      }
    }
    await ledger.send('session.start');
    return { gm, players, keys, ledger, label, agree, round, end };
  }

  describeWithCaddy('through Caddy', () => {
    it('plays an evening over TLS and through a restart, by streams, with no key in the log', async () => {
      const site = await freeSite();
      const server = await serving(site);
      const caddy = await startCaddy(site, server.url);
      stops.push(caddy.stop);
      const { players, keys, round, end } = await gatherAt(server, site);
      await round();
      await round();
      const [{ page }] = players;
      const script = await page.evaluate(async () => {
        const { headers } = await fetch(document.scripts[0].src);
        return [isSecureContext, headers.get('content-encoding'), headers.get('strict-transport-security')];
      });
      expect(script).toEqual([true, 'br', 'max-age=31536000']);

      await server.halt();
      for (const seat of players) await shows(seat.page.getByRole('alert'), 'Disconnected');
      const ask = async (key) => (await fetch(`v1/campaigns/amber/stream?access_token=${key}`)).status;
      expect(await page.evaluate(ask, keys[0])).toBe(502);
      const streaming = page.waitForResponse(
        (answer) => answer.url().includes('/stream?after=') && answer.ok(),
      );
      await server.run();
      await streaming;
      const polls = [];
      page.on('request', (request) => request.url().includes('streamed=true') && polls.push(request.url()));
      await round();
      await end();
      expect(polls).toEqual([]);
      expect(caddy.log).toContain('"status":502');
      for (const key of keys) expect(caddy.log).not.toContain(key.split('.')[1]);
    });
  });

  it('plays an evening through a stand-in tunnel that holds streams and answers 530', async () => {
    const tunnel = await tunnelTo(() => server.url);
    tunnel.holds = 'body';
    const site = tunnel.url.replace('127.0.0.1', LAN_NAME);
    const server = await serving(site);
    const { gm, players, label, agree, round, end } = await gatherAt(server, site);
    const [ana, ben] = players;
    await round();

    tunnel.loseAnswerTo('dice.roll');
    await roll(ana, label());
    await agree();

    tunnel.goDown();
    await roll(gm, label());
    for (const seat of players) await shows(seat.page.getByRole('alert'), 'Disconnected');
    await roll(ben, label());
    await shows(ben.page.getByRole('status'), 'Still sending');
    tunnel.comeBack();
    await agree();

    await round();
    await end();
  });

  describe('a page behind a stand-in tunnel', () => {
    let tunnel: Tunnel, table;
    beforeEach(async () => {
      tunnel = await tunnelTo(() => running.server.url);
      table = await running.server.table({ rulesets: [] });
    });

    async function sitBehind({ key }) {
      const seat = await visit(`${tunnel.url}/#key=${key}`);
      await seat.page.getByRole('navigation').waitFor();
      return seat;
    }

    it('shows a player their own roll, and those before it, with neither a stream nor polling', async () => {
      tunnel.holds = 'body';
      const ana = await visit('about:blank');
      await ana.page.route(/streamed=true/, () => undefined);
      await ana.page.goto(`${tunnel.url}/#key=${table.ana.key}`);
      await roll(ana, 'throw 1.');
      await shows(ana.feed.first(), 'throw 1.');
      await table.ben.send('dice.roll', { formula: 'd6', label: 'throw 2.' });
      await roll(ana, 'throw 3.');
      await eventually(async () => expect(await rollsOn(ana)).toEqual(['throw 1.', 'throw 2.', 'throw 3.']));
    });

    sweep.each(['401', '404', 'a page with 200'])(
      'keeps its key and its place when the tunnel answers %s',
      async (kind) => {
        const ana = await sitBehind(table.ana);
        await ana.page.getByLabel('Checked on this device').waitFor();
        tunnel.goDown(PROXY_ANSWERS[kind]);
        await table.gm.send('dice.roll', { formula: 'd6', label: 'throw 1.' });
        await until(() => tunnel.count(/streamed=true/) > 1);
        await shows(ana.page.getByRole('alert'), 'Disconnected');
        tunnel.comeBack();
        await shows(ana.feed.first(), 'throw 1.');
        await isGone(ana.page.getByRole('alert'));
        await ana.page.getByLabel('Checked on this device').waitFor();
      },
    );

    sweep('does not take the tunnel’s 404 for a campaign that is already deleted', async () => {
      table = await running.server.table({ name: 'Doomed', rulesets: [] });
      const admin = await visit(tunnel.url);
      await admin.signIn(ADMIN_KEY);
      await admin.press(/^Delete/, admin.page.getByRole('listitem').filter({ hasText: 'Doomed' }));
      await admin.dialog.getByLabel('Type “delete” to confirm').fill('delete');
      await admin.page.route(/confirm=/, (route) => route.fulfill(PROXY_ANSWERS['404']));
      await button(admin.dialog, 'Delete for good').click();
      await shows(admin.dialog.getByRole('alert'), 'may or may not have gone through');
    });

    sweep('fetches a handout’s renderer and the witness again if the tunnel was down for them', async () => {
      await table.gm.send('handout.create', { title: 'Map', text: 'Here be *dragons*' });
      const gm = await visit('about:blank');
      const down = (route) => route.fulfill(PROXY_ANSWERS['530']);
      await gm.page.route(/assets\/markdown/, down, { times: 1 });
      await gm.page.context().route(/assets\/worker/, down, { times: 1 });
      await gm.page.goto(`${tunnel.url}/#key=${table.gm.key}`);
      await gm.tab('Journal');
      await gm.press(/Map/, gm.page.getByRole('main'));
      await shows(gm.dialog.getByRole('article'), 'Here be dragons');
      await gm.page.getByLabel('Checked on this device').waitFor();
    });

    sweep.each(['overlay', 'party'])('keeps the %s example live', async (example) => {
      tunnel.holds = 'body';
      const { page } = await visit('about:blank');
      const body = readFileSync(join('examples', `${example}.html`), 'utf8')
        .replaceAll('http://127.0.0.1:3000', tunnel.url)
        .replace("'OBSERVER_KEY'", `'${table.eye.key}'`);
      await page.route('**/example', (route) => route.fulfill({ contentType: 'text/html', body }));
      await page.goto(`${tunnel.url}/example#url=${tunnel.url}&key=${table.eye.key}`);
      await until(() => tunnel.count(/streamed=true/));
      tunnel.goDown(PROXY_ANSWERS['404']);
      await table.gm.send('character.create', { name: 'Corwin', hitPoints: 30 });
      const polls = tunnel.count(/streamed=true/);
      await until(() => tunnel.count(/streamed=true/) > polls + 1);
      tunnel.comeBack();
      await shows(page.locator('li'), 'Corwin');
    });
  });

  describe('a link that is handed out', () => {
    async function inviting(seat: Seat) {
      await seat.tab('Table');
      return invite(seat, 'Dee');
    }

    sweep.each([
      ['http://amber.localhost:8080', 'only on this computer', 0],
      ['http://192.168.1.20:3000/amber', 'only on this network', 1],
    ])('at %s comes after a warning that it works %s', async (publicUrl, warning, qrCodes) => {
      const server = await serving(publicUrl);
      const gm = await visit(`${server.url}/#key=${(await server.table({ rulesets: [] })).gm.key}`);
      expect(await inviting(gm)).toMatch(`${publicUrl}/#key=`);
      await shows(gm.dialog.locator('[role=note]:has(+ .copyable)'), warning);
      expect(await gm.dialog.getByRole('img', { name: /QR code/ }).count()).toBe(qrCodes);
    });

    sweep('waits for the server’s address, and says so if that does not come', async () => {
      const gm = await sit((await running.server.table({ rulesets: [] })).gm, PHONE);
      await gm.page.route('**/v1/addresses', () => undefined);
      await gm.press(/^Signed in as/);
      await gm.page.clock.install();
      await gm.page.clock.pauseAt(Date.now() + 60_000);
      await button(gm.page, 'Show my link').click();
      await gm.page.clock.runFor(500);
      await shows(gm.dialog, 'Making the link');
      expect(await gm.dialog.getByRole('textbox').count()).toBe(0);
      await gm.page.clock.resume();
      await shows(gm.dialog, /has not said where players reach it.*only on this computer/);
      expect(await gm.dialog.getByRole('textbox').inputValue()).toMatch(`${running.server.url}/#key=`);
    });
  });
});
