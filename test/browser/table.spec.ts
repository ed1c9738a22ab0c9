import { describeInBrowser } from '@test/browser';
import { button, eventually, isFollowing, isGone, NARROW_PHONE, Seat, shows, withSeats } from './seat.js';

describeInBrowser('the dashboard', () => {
  const { running, browsing, sit, gather } = withSeats();

  it('moves every panel with the slider, holds the past still and forks from it', async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Corwin', hitPoints: 40 });
    await table.gm.send('session.start');
    const first = await table.gm.send('character.damage', { character: 'corwin', amount: 1 });
    await table.gm.send('character.damage', { character: 'corwin', amount: 2 });
    await table.gm.send('character.damage', { character: 'corwin', amount: 4 });
    const gm = await sit(table.gm);
    const slider = gm.page.getByRole('slider');

    await slider.fill(String(first.seq));
    await shows(gm.panel('Characters'), '39/40');
    await shows(gm.feed.first(), `#${first.seq} `);
    await gm.page.getByRole('img', { name: 'From 40 to 39' }).waitFor();
    const last = await table.gm.send('character.damage', { character: 'corwin', amount: 8 });
    await eventually(async () => expect(await slider.getAttribute('max')).toBe(String(last.seq)));
    await shows(gm.feed.first(), `#${first.seq} `);
    await slider.press('ArrowRight');
    await shows(gm.panel('Characters'), '37/40');
    await slider.press('Home');
    await shows(gm.panel('Characters'), 'Nobody yet');
    await gm.press('Back to now');
    await shows(gm.panel('Characters'), '25/40');

    await gm.press('One entry back');
    await shows(gm.panel('Characters'), '33/40');
    await gm.onEntry(`#${first.seq} `, 'Undo this');
    await shows(gm.panel('Characters'), '26/40');

    await gm.onEntry(`#${first.seq} `, 'Fork from here');
    await gm.press('Fork', gm.dialog);
    await gm.press('Go to the fork');
    await shows(gm.page.getByRole('heading', { level: 1 }), 'Test, what if');
    await shows(gm.panel('Characters'), '39/40');
  });

  it('opens older entries and sheets as rights change, and shuts out a removed player', async () => {
    const { table, gm, ana, ben } = await gather([], [['Corwin', 'ana'], ['Ogre']]);
    await table.gm.send('note.add', { text: 'the butler did it', visibility: 'blind' });
    await table.gm.send('character.damage', { character: 'ogre', amount: 17 });
    await shows(gm.panel('Characters'), '23/40');
    await shows(ana.feed, 'Something happens in secret');
    expect(await ana.html()).not.toMatch(/butler|23 of 40/);

    await gm.onEntry('butler', 'Reveal to everyone');
    await gm.submit();
    await shows(ana.feed, 'the butler did it');
    await isGone(ana.feed.filter({ hasText: 'butler' }).getByRole('img', { name: 'Secret' }));
    await gm.press('Ogre’s sheet');
    await gm.press('More for Ogre');
    await gm.press('Show the sheet to the players');
    await shows(gm.dialog, "Everyone will see Ogre's numbers, with the earlier rolls");
    await gm.submit();
    await shows(ana.panel('Characters'), '23/40');

    await ana.page.getByLabel('Hit points or dice for Corwin').fill('1');
    await ana.press('Damage Corwin');
    await shows(ben.panel('Characters'), '39/40');
    await isGone(button(ben.page, 'Undo'));
    await ana.press('Undo');
    await shows(ben.panel('Characters'), '40/40');

    await gm.tab('Table');
    await gm.press('More for ben');
    await gm.ask('Remove from the table');
    await shows(ben.page.getByRole('alert'), 'That key opens nothing here');
    expect(await ben.html()).not.toContain('Corwin');
  });

  it('says what an undo and a disclosure were about, links there, and says so on a phone too', async () => {
    const table = await running.server.table({ rulesets: [] });
    const secret = await table.gm.send('note.add', { text: 'The butler did it', visibility: 'blind' });
    for (let note = 1; note <= 60; note++) await table.gm.send('note.add', { text: 'Time passes' });
    const mistake = await table.gm.send('note.add', { text: 'A mistake' });
    await table.gm.send('ledger.undo');
    const ana = await sit(table.ana, NARROW_PHONE);
    await shows(ana.ticker, `Entry ${mistake.seq} is undone: GM notes: A mistake`);
    await table.gm.send('ledger.disclose', { entry: secret.seq });
    await shows(ana.ticker, 'is shown to everyone: GM notes: The butler did it');

    await ana.tab('Feed');
    await ana.press(`#${mistake.seq} GM notes: A mistake`);
    await shows(ana.page.locator(':focus'), /^GM notes: A mistake.*Undone/);
    await ana.press(`#${secret.seq} GM notes: The butler did it`);
    await shows(ana.feed.first(), `GM notes: The butler did it #${secret.seq} `);
  });

  it("ends a phone's strip with the outcome, and puts a refusal where it covers nothing", async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('note.add', { text: `${'It goes on and on. '.repeat(40)}She succeeds` });
    const gm = await sit(table.gm, NARROW_PHONE);
    const endIsInSight = await gm.ticker.locator('span').evaluate((strip) => {
      const range = new Range();
      range.selectNodeContents(strip);
      return range.getBoundingClientRect().bottom <= strip.getBoundingClientRect().bottom + 2;
    });
    expect(endIsInSight).toBe(true);

    await gm.tab('Feed');
    await gm.page.route('**/ledger.undo*', (route) => route.fulfill({ status: 400, body: 'No.' }));
    await gm.press('Undo');
    const [toast, page] = [
      await gm.page.locator('.toast').boundingBox(),
      await gm.page.locator('.campaign-page').boundingBox(),
    ];
    expect(toast.y).toBeGreaterThanOrEqual(page.y + page.height - 1);
    expect(toast.y + toast.height).toBeLessThanOrEqual(NARROW_PHONE.viewport.height + 1);
  });

  it("dates a recap in the reader's time zone, and shows what temporary hit points took", async () => {
    const table = await running.server.table({ rulesets: [] });
    const { at } = await table.gm.send('session.start');
    await table.gm.send('character.create', { name: 'Corwin', hitPoints: 40 });
    await table.gm.send('character.grant-temporary-hit-points', { character: 'corwin', amount: 6 });
    for (const amount of [4, 5]) await table.gm.send('character.damage', { character: 'corwin', amount });
    // At any moment, one of these two zones has another date than UTC.
    const timeZone = new Date(at).getUTCHours() < 11 ? 'Pacific/Pago_Pago' : 'Pacific/Kiritimati';
    const gm = await sit(table.gm, { timezoneId: timeZone });
    await gm.page.getByText('4 changes').click();
    await shows(
      gm.page.getByRole('list', { name: 'Changes to Hit points' }),
      /^−3 −2 temporary Corwin loses 5 .* −4 temporary Corwin loses 4 .* \+6 temporary/,
    );

    await gm.tab('Chronicle');
    await gm.press('Recap');
    const day = new Date(at).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone });
    expect(await gm.dialog.getByRole('textbox', { name: 'Recap' }).inputValue()).toContain(` ${day}`);
  });

  it('says when it is cut off, and catches up without a gap', async () => {
    const table = await running.server.table({ rulesets: [] });
    for (let note = 1; note <= 70; note++) await table.gm.send('note.add', { text: `note ${note}.` });
    const eye = await sit(table.eye);
    await isGone(button(eye.page, /Roll|All actions|Undo/));

    await eye.page.route(isFollowing, (route) => route.abort());
    await running.server.restart();
    await shows(eye.page.getByRole('alert'), 'Disconnected');
    await table.gm.send('note.add', { text: 'note 71.' });
    await eye.page.unrouteAll();
    await isGone(eye.page.getByRole('alert'));
    await shows(eye.feed.first(), 'note 71.');

    await eye.press('Show earlier entries');
    await shows(eye.feed, 'note 1.');
    const notes = (await eye.feed.allInnerTexts()).flatMap((text) => /note (\d+)\./.exec(text)?.[1] ?? []);
    expect(notes.map(Number)).toEqual(Array.from({ length: 71 }, (_, index) => 71 - index));
  });

  it('keeps up in more tabs than a browser has connections', async () => {
    const table = await running.server.table({ rulesets: [] });
    const context = await browsing.browser.newContext();
    const tabs = [];
    for (let count = 0; count < 7; count++) {
      const page = await context.newPage();
      await page.goto(`${running.server.url}/#key=${table.ana.key}`);
      await page.getByRole('navigation').waitFor();
      // Headless Chromium takes every tab to be in sight, so the signal is given by hand.
      await page.evaluate(() => {
        Object.defineProperty(document, 'hidden', { value: true });
        document.dispatchEvent(new Event('visibilitychange'));
      });
      tabs.push(new Seat(page));
    }
    await table.gm.send('note.add', { text: 'to every tab' });
    for (const tab of tabs) await shows(tab.feed.first(), 'to every tab');
  });

  it('keeps what users type as text, under a policy that lets nothing else run', async () => {
    const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
    const table = await running.server.table({ name: markup, id: 'markup' });
    await table.gm.send('character.create', { id: 'x', name: markup, hitPoints: 5 });
    await table.gm.send('character.add-condition', { character: 'x', condition: markup });
    await table.ana.send('note.add', { text: markup, note: markup });
    const gm = await sit(table.gm);
    await shows(gm.feed.first(), markup);
    await shows(gm.panel('Characters'), markup);
    expect(await gm.page.locator('img, b').count()).toBe(0);
    expect(await gm.page.title()).toBe(markup);

    const { headers } = await fetch(running.server.url);
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get('content-security-policy')).not.toContain('unsafe');
    expect(headers.get('cache-control')).toBe('no-cache');
    expect(await (await fetch(`${running.server.url}/nowhere`)).json()).toMatchObject({
      code: 'unknown-route',
    });
  });

  it('draws 12 as 12 after a label that ends in a right-to-left override', async () => {
    const table = await running.server.table({ rulesets: ['ethnis'] });
    await table.gm.send('dice.roll', { formula: '12d1 # luck\u202E' });
    // The second reason first tries to close the isolate that it is put in.
    const factors = ['dark\u202E', 'wet\u2069\u202E'].map((reason) => ({ reason, value: 12 }));
    await table.gm.send('ethnis.set-obstacle', { name: 'the door', target: 8, factors });
    const gm = await sit(table.gm);
    await gm.tab('Ethnis');

    /** The digits of an element's text, in the order in which they are drawn from left to right. */
    const digitsDrawn = (part) =>
      part.evaluate((element) => {
        const digits = [];
        const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (nodes.nextNode()) {
          for (const { 0: digit, index } of nodes.currentNode.textContent.matchAll(/\d/g)) {
            const range = new Range();
            range.setStart(nodes.currentNode, index);
            range.setEnd(nodes.currentNode, index + 1);
            digits.push({ digit, left: range.getBoundingClientRect().left });
          }
        }
        return digits
          .sort((one, other) => one.left - other.left)
          .map(({ digit }) => digit)
          .join('');
      });
    expect(await digitsDrawn(gm.feed.locator('.total'))).toBe('12');
    const sentence = gm.feed.filter({ hasText: 'luck' }).locator('.line > p');
    expect(await digitsDrawn(sentence)).toBe((await sentence.innerText()).replace(/\D/g, ''));
    expect(await digitsDrawn(sentence)).toMatch(/12$/);
    for (const reason of ['dark', 'wet'])
      expect(await digitsDrawn(gm.panel('Obstacles').getByText(reason))).toBe('12');
  });
});
