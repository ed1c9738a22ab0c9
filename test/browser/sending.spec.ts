import { describeInBrowser } from '@test/browser';
import { ADMIN_KEY } from '@test/server';
import type { Route } from 'playwright-core';
import { button, eventually, failAsLedger, isGone, type Seat, shows, withSeats } from './seat.js';

/** The server gets each POST to a path, and the page no answer, until `work` has seen the page say so. */
async function withRepliesLost({ page }: Seat, path: string, work: () => Promise<unknown>) {
  await page.route(`**${path}*`, async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    await route.fetch();
    await route.abort();
  });
  await work();
  await shows(page.getByRole('alert'), 'may or may not have gone through');
  await page.unrouteAll();
}

/** Stops the page's clock, so that a test decides how long after one thing another happens, however slow the machine is. */
async function stopClock(seat: Seat) {
  await seat.look();
  await seat.page.clock.install();
  await seat.page.clock.pauseAt(Date.now() + 60_000);
}

describeInBrowser('sending from the page', () => {
  const { running, visit, sit } = withSeats();

  async function tableWithCorwin(rulesets = []) {
    const table = await running.server.table({ rulesets });
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
    const hitPoints = async () => (await table.gm.get('/characters/corwin')).hitPoints.current;
    return { table, hitPoints };
  }

  it('counts a retry by hand once: damage, an invitation and a fork', async () => {
    const { table, hitPoints } = await tableWithCorwin();
    const gm = await sit(table.gm);
    const box = gm.page.getByLabel('Hit points or dice for Corwin');
    await box.fill('5');
    await withRepliesLost(gm, '/character.damage', () => gm.press('Damage Corwin'));
    await gm.press('Damage Corwin');
    await shows(gm.page.getByRole('status'), 'it counts once: Corwin loses 5');
    expect(await hitPoints()).toBe(35);
    await box.fill('5');
    await gm.press('Damage Corwin');
    await shows(gm.panel('Characters'), '30/40');

    await gm.press('Invite someone');
    await gm.fill({ Name: 'Dee' });
    await withRepliesLost(gm, '/members', () => gm.press('Make their link'));
    await gm.press('Make their link');
    const link = await gm.dialog.getByRole('textbox', { name: 'Dee’s link' }).inputValue();
    expect((await table.gm.all('/members')).filter(({ name }) => name === 'Dee')).toHaveLength(1);
    expect((await running.server.caller(link.split('=')[1]).get('')).you.name).toBe('Dee');
    await gm.press('Done');

    await gm.onEntry('Dee joins', 'Fork from here');
    await withRepliesLost(gm, '/forks', () => gm.press('Fork', gm.dialog));
    await gm.press('Fork', gm.dialog);
    await button(gm.dialog, 'Go to the fork').waitFor();
    const campaigns = await running.server.admin.all('/v1/campaigns');
    expect(campaigns.filter(({ name }) => name === 'Test, what if')).toHaveLength(1);
  });

  it('counts a retry by hand once: creating and restoring a campaign', async () => {
    const named = async (name) =>
      (await running.server.admin.all('/v1/campaigns')).filter((one) => one.name === name);
    const admin = await visit('/');
    await admin.signIn(ADMIN_KEY);
    await admin.page.getByLabel('Name', { exact: true }).fill('Once');
    await withRepliesLost(admin, '/v1/campaigns', () => admin.press('Create campaign'));
    await admin.press('Create campaign');
    await admin.panel('Once is ready').waitFor();
    expect(await named('Once')).toHaveLength(1);

    const { text } = await running.server.admin.in('once').request('GET', '/export');
    const backup = { name: 'once.jsonl', mimeType: 'text/plain', buffer: Buffer.from(text) };
    const restore = () => admin.page.getByLabel('Restore a backup').setInputFiles(backup);
    await admin.page.reload();
    await admin.signIn(ADMIN_KEY);
    // Playwright cannot pass on a body that is a file, so the test sends the same one in its place.
    await admin.page.route('**/v1/imports*', async (route) => {
      await route.fetch({ postData: text });
      await route.abort();
    });
    await restore();
    await shows(admin.page.getByRole('alert'), 'may or may not have gone through');
    await admin.page.unrouteAll();
    expect(await named('Once')).toHaveLength(2);
    await restore();
    await admin.panel('Once is ready').waitFor();
    expect(await named('Once')).toHaveLength(2);
  });

  it('loses no tap while an earlier one is on its way, and keeps their order', async () => {
    const { table } = await tableWithCorwin();
    const ana = await sit(table.ana);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await ana.page.route('**/commands/*', (route) => held.then(() => route.continue()));
    for (const die of ['d20', 'd6', 'd6']) await button(ana.page, `Roll a ${die}`).click();
    for (const typed of ['7', '+2']) {
      await ana.page.getByLabel('Hit points or dice for Corwin').fill(typed);
      await ana.page.keyboard.press('Enter');
    }
    release();
    await shows(ana.panel('Characters'), '35/40');
    const sent = (await table.gm.all('/entries')).slice(-5).map(({ command }) => command.input);
    expect(sent.map(({ formula, amount }) => formula ?? amount)).toEqual(['1d20', '1d6', '1d6', 7, 2]);
  });

  it('lets a late answer close no other form, and tells of a late failure', async () => {
    const { table } = await tableWithCorwin();
    const gm = await sit(table.gm);
    async function sendAndLeave() {
      let arrive;
      const held = new Promise<Route>((resolve) => (arrive = resolve));
      await gm.page.route('**/commands/*', (route) => void arrive(route), { times: 1 });
      await gm.press('Award XP');
      await gm.fill({ Amount: 10 });
      await gm.press('Award XP', gm.dialog);
      const route = await held;
      await gm.page.keyboard.press('Escape');
      await isGone(gm.dialog);
      return route;
    }

    const late = await sendAndLeave();
    await gm.press('Note');
    await gm.fill({ Text: 'Half written' });
    await late.continue();
    await gm.page.locator('.feed li', { hasText: '10 XP' }).waitFor();
    await gm.submit();
    await shows(gm.feed.first(), 'Half written');

    const refusal = { status: 409, code: 'stand-in', title: 'Refused', detail: 'A stand-in refuses this.' };
    const refused = await sendAndLeave();
    await refused.fulfill({ status: 409, contentType: 'application/problem+json', json: refusal });
    await shows(gm.page.getByRole('alert'), 'A stand-in refuses this.');
  });

  it('has Undo pass over what undo cannot reach, such as archiving', async () => {
    const { table, hitPoints } = await tableWithCorwin();
    const { seq } = await table.gm.send('character.damage', { character: 'corwin', amount: 9 });
    for (const archived of [true, false]) await table.gm.send('campaign.archive', { archived });
    const gm = await sit(table.gm);
    await shows(button(gm.page, 'Undo'), `#${seq}`);
    await gm.press('Undo');
    await eventually(async () => expect(await hitPoints()).toBe(40));
  });

  it('offers Redo after an undo of more entries than an offer checks', async () => {
    const { table, hitPoints } = await tableWithCorwin();
    const after = await table.gm.head();
    await table.gm.send('character.damage', { character: 'corwin', amount: 9 });
    await Promise.all(Array.from({ length: 120 }, () => table.gm.send('note.add', { text: 'Rain' })));
    await table.gm.send('ledger.undo', { after });
    await (await sit(table.gm)).press('Redo');
    await eventually(async () => expect(await hitPoints()).toBe(31));
  });

  it('sends nothing for an empty hit-point box, or a sign that contradicts the button', async () => {
    const { table, hitPoints } = await tableWithCorwin();
    const ana = await sit(table.ana);
    await ana.press('Damage Corwin');
    await shows(ana.page.getByRole('alert'), 'Type a number');
    await ana.page.getByLabel('Hit points or dice for Corwin').fill('+5');
    await ana.press('Damage Corwin');
    await shows(ana.page.getByRole('alert'), 'A plus heals');
    expect(await hitPoints()).toBe(40);
  });

  it('goes on past unrelated entries, and asks about one that bears on the open form', async () => {
    const { table } = await tableWithCorwin();
    const gm = await sit(table.gm);
    await gm.press('Award XP');
    await table.ben.send('dice.roll', { formula: '1d6' });
    await table.gm.send('character.create', { name: 'Bleys' });
    await gm.submit({ Amount: 10 });

    await gm.press('Award XP');
    await table.gm.send('character.award-xp', { character: 'corwin', amount: 300 });
    await gm.fill({ Amount: 300 });
    await gm.press('Award XP', gm.dialog);
    const question = gm.page.getByRole('dialog', { name: 'The table has moved on' });
    await shows(question, /Corwin .*300 XP/);
    await gm.press('Don’t send it');
    await shows(gm.dialog, 'Nothing was sent');
    expect((await table.gm.get('/characters/corwin')).xp).toBe(310);
    await gm.submit({ Amount: 1 });
    expect((await table.gm.get('/characters/corwin')).xp).toBe(311);
  });

  describe('a form that is sent before its offers have come', () => {
    const DROPPED = { character: 'corwin', feat: 'basic-tricks', reason: 'Forgotten' };

    /** Each character has one feat, so `trump.drop-feat` has one choice of feat once a character is chosen. */
    async function tableWithOneFeatEach(...names: string[]) {
      const table = await running.server.table({ rulesets: ['trump'] });
      for (const name of names) {
        const character = name.toLowerCase();
        await table.gm.send('character.create', { name, hitPoints: 40, xp: 5000, level: 1 });
        await table.gm.send('trump.set-sheet', { character, capable: true });
        await table.gm.send('trump.take-feat', { character, feat: 'basic-tricks' });
      }
      return table;
    }

    /** Opens a form while every request for offers is held back, until the function that this gives is called. */
    async function openWithoutOffers(seat: Seat, command: string) {
      await seat.press('All actions');
      await seat.look();
      const release = await holdOffers(seat);
      await seat.dialog.locator(`[data-command="${command}"]`).click();
      return release;
    }

    async function holdOffers({ page }: Seat) {
      let release: (value?: unknown) => void;
      const held = new Promise((resolve) => (release = resolve));
      await page.route('**/offers', (route) => held.then(() => route.fallback()));
      return release;
    }

    const pressSend = (seat: Seat) => seat.dialog.locator('footer .primary').click();
    const pressEnter = (seat: Seat) => seat.page.keyboard.press('Enter');
    const lastInput = async ({ gm }) => (await gm.all('/entries')).at(-1).command.input;

    it.each([
      ['the button', pressSend],
      ['Enter', pressEnter],
    ])('fills in each field that has one choice, after %s', async (_, press) => {
      const table = await tableWithOneFeatEach('Corwin');
      const gm = await sit(table.gm);
      const release = await openWithoutOffers(gm, 'trump.drop-feat');
      await gm.fill({ Reason: 'Forgotten' });
      await press(gm);
      release();
      await isGone(gm.dialog);
      expect(await lastInput(table)).toMatchObject(DROPPED);
    });

    it('fills in a field whose one choice follows from a field that has just changed', async () => {
      const table = await tableWithOneFeatEach('Corwin', 'Bleys');
      const gm = await sit(table.gm);
      (await openWithoutOffers(gm, 'trump.drop-feat'))();
      await gm.look();
      const release = await holdOffers(gm);
      await gm.fill({ Character: 'Corwin', Reason: 'Forgotten' });
      await pressSend(gm);
      release();
      await isGone(gm.dialog);
      expect(await lastInput(table)).toMatchObject(DROPPED);
    });

    it('points at a field that has several choices, and sends nothing', async () => {
      const { table } = await tableWithCorwin();
      await table.gm.send('character.create', { name: 'Bleys' });
      const gm = await sit(table.gm);
      const release = await openWithoutOffers(gm, 'character.award-xp');
      await gm.fill({ Amount: 10 });
      await pressSend(gm);
      release();
      await gm.dialog.locator('[data-field="character"] select:focus').waitFor();
      expect(await lastInput(table)).toMatchObject({ name: 'Bleys' });
      await gm.submit({ Character: 'Bleys' });
    });

    it('asks again at the next press, if the request for them failed', async () => {
      const { table } = await tableWithCorwin();
      const gm = await sit(table.gm);
      await gm.page.route('**/offers', failAsLedger);
      (await openWithoutOffers(gm, 'character.award-xp'))();
      await gm.fill({ Amount: 10 });
      await pressSend(gm);
      await gm.dialog.locator('[data-field="character"] select:focus').waitFor();
      await gm.look();
      await gm.page.unrouteAll();
      await pressSend(gm);
      await isGone(gm.dialog);
      expect(await lastInput(table)).toMatchObject({ character: 'corwin', amount: 10 });
    });
  });

  it('asks before a declaration lands in the next tick', async () => {
    const { table } = await tableWithCorwin(['donnerjack']);
    await table.gm.send('donnerjack.set-sheet', { character: 'corwin', attributes: { will: 10 } });
    const declare = { actor: 'corwin', action: 'defend', attribute: 'will' };
    await table.gm.send('donnerjack.declare', declare);
    const ana = await sit(table.ana);

    await ana.press('All actions');
    await ana.dialog.locator('[data-command="donnerjack.declare"]').click();
    await ana.fill({ Action: 'Defend', Attribute: 'Will' });

    await table.gm.send('donnerjack.resolve-tick');
    await ana.panel('Tick 2').waitFor();
    await ana.dialog.locator('footer .primary').click();
    await shows(ana.page.getByRole('dialog', { name: 'The table has moved on' }), /Tick 1/i);
    await ana.press('Send it anyway');
    await isGone(ana.dialog);
    await shows(ana.feed.first(), 'Corwin');
  });

  it('asks about a quick second press in the same place, where another button has slid under the pointer', async () => {
    const { table } = await tableWithCorwin();
    for (const condition of ['dazed', 'faded'])
      await table.gm.send('character.add-condition', { character: 'corwin', condition });
    const gm = await sit(table.gm);
    const first = button(gm.page, 'Corwin is no longer dazed');
    await stopClock(gm);
    const { x, y } = await first.boundingBox();
    await gm.page.mouse.move(x + 15, y + 10);
    await gm.page.clock.runFor(100);
    await gm.page.mouse.click(x + 15, y + 10);
    await isGone(first);
    await gm.page.clock.runFor(600);
    await gm.page.mouse.click(x + 15, y + 10);
    await gm.page.clock.resume();
    await shows(gm.page.getByRole('dialog', { name: 'The table has moved on' }), 'dazed');
    await gm.page.keyboard.press('Enter');
    await isGone(gm.dialog);
    expect((await table.gm.get('/characters/corwin')).conditions).toEqual(['faded']);
  });

  it('undoes the entry that the button showed, and not one that came just before the press', async () => {
    const { table, hitPoints } = await tableWithCorwin();
    const { seq } = await table.gm.send('character.damage', { character: 'corwin', amount: 9 });
    const gm = await sit(table.gm);
    await shows(button(gm.page, 'Undo'), `#${seq}`);
    await stopClock(gm);
    const note = await table.ana.send('note.add', { text: 'Ouch.' });
    await shows(gm.feed.first(), 'Ouch.');
    await gm.page.clock.runFor(300);
    await button(gm.page, 'Undo').click();
    await gm.page.clock.resume();
    await eventually(async () => expect(await hitPoints()).toBe(40));
    expect((await table.gm.get(`/entries/${note.seq}`)).undone).toBe(false);
  });
});
