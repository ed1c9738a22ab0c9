import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeInBrowser, LAN_NAME, withBrowser } from '@test/browser';
import { foundryLines, manyRolls } from '@test/chat-logs';
import { blocksIn } from '@test/manual';
import { withServer } from '@test/server';
import { eventually } from '../browser/seat.js';

describeInBrowser('in Chromium', () => {
  const held = withServer({ inProcess: false });
  const chromium = withBrowser();
  let site, elsewhere, page;

  /** A third party's site, on another origin than the ledger's. */
  beforeAll(async () => {
    site = createServer(({ url }, response) => {
      response.setHeader('content-type', 'text/html');
      response.end(url.startsWith('/examples/') && existsSync(`.${url}`) ? readFileSync(`.${url}`) : '');
    }).listen(0, '127.0.0.1');
    await once(site, 'listening');
    elsewhere = `http://127.0.0.1:${site.address().port}`;
  });
  afterAll(() => site.close().closeAllConnections());
  beforeEach(async () => void (page = await chromium.browser.newPage()));
  afterEach(() => page.close());

  describe('the overlay', () => {
    const open = (key, from = `${elsewhere}/examples/overlay.html`) =>
      page.goto(`${from}#url=${held.server.url}/&key=${key}&lines=3`);
    const shown = (text) => page.getByText(text).waitFor();
    const lines = () =>
      page.locator('li').evaluateAll((all) => all.map((line) => line.firstChild.textContent));

    it('shows the latest public moves as text, follows play, and takes back what is undone', async () => {
      const { gm, ana, eye } = await held.server.table();
      for (const text of ['One', 'Two']) await gm.send('note.add', { text });
      await open(eye.key);
      await shown('Two');

      await ana.send('note.add', { text: 'I pocket the Jewel', visibility: 'private' });
      await ana.send('note.add', { text: '<b>Three</b>' });
      await gm.send('dice.roll', { formula: '2d20kh1', rolled: { roll: [4, 18] } });
      await shown('rolls');
      expect(await lines()).toEqual([
        'GM notes: Two',
        'ana notes: <b>Three</b>',
        'GM rolls 2d20kh1 with real dice: 18',
      ]);
      expect(await page.locator('.die').allTextContents()).toEqual(['4', '18']);
      expect(await page.locator('.dropped').allTextContents()).toEqual(['4']);

      await gm.send('ledger.undo');
      await shown('One');
      expect(await lines()).toEqual(['GM notes: One', 'GM notes: Two', 'ana notes: <b>Three</b>']);
    });

    it('keeps the latest moves through an import of past rolls', async () => {
      const { gm, eye } = await held.server.table();
      await gm.send('note.add', { text: 'Before' });
      await gm.ok('POST', '/imports/log', foundryLines(manyRolls(110)));
      await open(eye.key);
      await shown('Before');
      expect(await lines()).toEqual(['GM notes: Before', '110 past rolls are brought in from Foundry']);
    });

    it('works from a file, outlasts a restart, and goes blank when its key is revoked', async () => {
      const { gm, eye } = await held.server.table();
      await gm.send('note.add', { text: 'Before' });
      await open(eye.key, pathToFileURL(resolve('examples/overlay.html')).href);
      await shown('Before');
      await held.server.halt();
      await shown('Reconnecting');
      await held.server.run();
      await gm.send('note.add', { text: 'After' });
      await shown('After');
      expect(await lines()).toEqual(['GM notes: Before', 'GM notes: After']);

      await gm.ok('DELETE', '/members/eye');
      await shown(/revoked/);
      expect(await lines()).toEqual([]);
    });

    it("says what is wrong with a player's key, or none", async () => {
      await open((await held.server.table()).ana.key);
      await shown('Only an observer key');
      await open('');
      await shown('Add #url=');
      expect(await lines()).toEqual([]);
    });

    it('shows the past of a sheet that is opened, and takes it back when the sheet is closed', async () => {
      const { gm, eye } = await held.server.table();
      await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
      await gm.send('character.damage', { character: 'ogre', amount: 7 });
      await open(eye.key);
      await shown('Ogre enters');
      await gm.send('character.open-sheet', { character: 'ogre', open: true });
      await shown('Ogre loses 7');
      await gm.send('character.open-sheet', { character: 'ogre', open: false });
      await page.getByText('Ogre loses 7').waitFor({ state: 'detached' });
    });

    it('lets no link choose whose code a copy on a web site runs', async () => {
      const { eye } = await held.server.table();
      const asked = [];
      page.on('request', (request) => asked.push(request.url()));
      await open(eye.key, `${elsewhere.replace('127.0.0.1', LAN_NAME)}/examples/overlay.html`);
      await shown('set SERVER');
      expect(asked.filter((url) => url.startsWith(held.server.url))).toEqual([]);
    });
  });

  it("a file of 20 lines shows the party's hit points through undo, a restart and an opened sheet", async () => {
    const html = readFileSync('examples/party.html', 'utf8');
    expect(blocksIn('docs/api.md', 'html')).toEqual([html]);
    expect(html.trimEnd().split('\n').length).toBeLessThanOrEqual(20);
    const { gm, eye } = await held.server.table();
    // They fill a page of the usual size, so that the party is past it.
    for (const name of ['Bat', 'Boar']) await gm.send('character.create', { name, kind: 'npc', count: 50 });
    await gm.send('character.create', { name: 'Corwin', hitPoints: 30 });
    await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
    const file = join(held.server.folder, 'party.html');
    writeFileSync(
      file,
      html.replaceAll('http://127.0.0.1:3000', held.server.url).replace('OBSERVER_KEY', eye.key),
    );
    const shows = (...party) =>
      eventually(async () => {
        const lines = await page.locator('li').allTextContents();
        expect(lines.map((line) => line.replace(/[\u2068\u2069]/g, ''))).toEqual(party);
      });

    await page.goto(pathToFileURL(file).href, { waitUntil: 'commit' });
    await shows('Corwin: 30 of 30');
    await gm.send('character.damage', { character: 'corwin', amount: 7 });
    await shows('Corwin: 23 of 30');
    await gm.send('ledger.undo');
    await shows('Corwin: 30 of 30');
    await held.server.restart({ signal: 'SIGKILL' });
    await gm.send('character.damage', { character: 'ogre', amount: 40 });
    await gm.send('character.damage', { character: 'corwin', amount: 2 });
    await shows('Corwin: 28 of 30');
    await gm.send('character.open-sheet', { character: 'ogre', open: true });
    await shows('Corwin: 28 of 30', 'Ogre: 50 of 90');
  });

  it('the client sends, reads, streams and is refused from another origin, without randomUUID', async () => {
    const { gm } = await held.server.table();
    await page.goto(elsewhere);
    // A string, since Jest would compile the import away.
    const got = await page.evaluate(`(async () => {
      delete Crypto.prototype.randomUUID;
      const { LedgerClient } = await import('${held.server.url}/client.js');
      const campaign = new LedgerClient(${JSON.stringify({ url: held.server.url, key: gm.key })}).campaign();
      const before = await campaign.snapshot('/characters');
      const sent = await campaign.send('note.add', { text: 'Hello' });
      const unchanged = await campaign.snapshot('/characters');
      const refusal = await campaign.send('dice.roll', { formula: 'banana' }).catch(({ status }) => status);
      for await (const heard of campaign.stream({ after: before.seq })) return { sent, heard, unchanged, refusal };
    })()`);
    const [entry] = (await gm.get('/entries?order=desc')).items;
    const unchanged = { view: { items: [], next: null }, seq: entry.seq };
    expect(got).toEqual({ sent: entry, heard: entry, unchanged, refusal: 400 });
  });

  it("/docs sends a command from under a proxy's path, with no request elsewhere and no error", async () => {
    const { gm } = await held.server.table();
    const trouble = [];
    // The browser's own routing stands in for a proxy that serves the ledger under /ledger.
    await page.route('**', async (route) => {
      const url = route.request().url();
      if (!url.startsWith(`${held.server.url}/ledger/`)) return (trouble.push(url), route.abort());
      return route.fulfill({ response: await route.fetch({ url: url.replace('/ledger/', '/') }) });
    });
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));

    await page.goto(`${held.server.url}/ledger/docs`);
    await page.getByRole('button', { name: 'Authorize' }).click();
    await page.locator('#auth-bearer-value').fill(gm.key);
    await page.getByRole('button', { name: 'Apply credentials' }).first().click();
    await page.getByRole('button', { name: 'Close' }).last().click();
    await page.getByText('Commands of every campaign', { exact: true }).click();
    // Opening a command makes Swagger UI resolve every type of event, which is slow on a busy machine.
    await page.getByText('Roll dice', { exact: true }).click({ timeout: 90_000 });
    await page.getByRole('button', { name: 'Try it out' }).click();
    await page.getByPlaceholder('campaign').fill(gm.campaign);
    await page.locator('textarea').fill('{"formula": "3d1"}');
    await page.getByRole('button', { name: 'Execute' }).click();
    await page.getByText('GM rolls 3d1: 3').waitFor();
    expect(trouble).toEqual([]);
  });
});
