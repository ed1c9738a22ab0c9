import { BACK_UP } from '@test/backups';
import { describeInBrowser } from '@test/browser';
import { sqlite } from '@test/stores';
import { button, eventually, isFollowing, type Seat, shows, withSeats } from './seat.js';

describeInBrowser('a page that stays open through a restore', () => {
  const { running, sit } = withSeats();

  /** The GM's page shows entry 7, a note that the restore loses. It hears of no entries until `reconnect`. */
  async function restoreUnderPage(prepare?: (gm: Seat) => Promise<unknown>) {
    const { server } = running;
    const table = await server.table({ rulesets: [] });
    const restore = await BACK_UP.get(sqlite)({ url: server.store });
    expect((await table.gm.send('note.add', { text: 'Lost' })).seq).toBe(7);
    const gm = await sit(table.gm);
    await gm.look();
    await prepare?.(gm);
    let reconnect: (value?: unknown) => void;
    const held = new Promise((resolve) => (reconnect = resolve));
    await gm.page.route(isFollowing, (route) => held.then(() => route.continue()));
    await server.halt();
    await restore();
    await server.run();
    return { table, gm, reconnect };
  }

  it.each([[[]], [['One']], [['One', 'Two']]])('shows only the new history, which has %j', async (notes) => {
    const { table, gm, reconnect } = await restoreUnderPage();
    for (const text of notes) await table.ana.send('note.add', { text });
    reconnect();
    await shows(gm.page.getByRole('status'), 'loaded it afresh');
    await eventually(async () => {
      const texts = (await gm.feed.allInnerTexts()).join();
      expect(texts).toContain('The campaign Test begins');
      expect(texts.match(/Lost|One|Two/g) ?? []).toEqual(notes.toReversed());
    });
  });

  it('does not undo the entry that has taken the number of the one shown', async () => {
    const { table, gm, reconnect } = await restoreUnderPage();
    expect((await table.ana.send('note.add', { text: 'Kept' })).seq).toBe(7);
    await gm.onEntry('Lost', 'Undo this');
    await shows(gm.page.locator('.toast'), 'no longer has entry 7 as you saw it');
    expect(await table.gm.head()).toBe(7);
    reconnect();
    await eventually(async () => expect(await gm.feed.first().innerText()).toContain('Kept'));
  });

  it.each(['See what differs', 'The history has changed'])(
    'keeps the alarm open, from "%s", while it loads the new history',
    async (opener) => {
      // This check is cut off until the restore is over, so it is the first to find out.
      const { gm, reconnect } = await restoreUnderPage(async ({ page, dialog }) => {
        await button(page, 'Checked on this device').click();
        await page.route('**/entries*', (route) => route.abort());
        await button(dialog, 'Check every entry again').click();
      });
      await gm.page.unroute('**/entries*');
      await shows(gm.dialog, 'Save the evidence');
      await button(gm.dialog, 'Close').click();
      await button(gm.page, opener).click();
      await gm.dialog.getByRole('checkbox').check();
      reconnect();
      await shows(gm.page.locator('.toast'), 'loaded it afresh');
      await button(gm.dialog, 'Accept the new history').click();
      await button(gm.page, 'Checked on this device').waitFor();
    },
  );

  it('shows the alarm while the server keeps the page waiting', async () => {
    const { gm, reconnect } = await restoreUnderPage();
    reconnect();
    await button(gm.page, 'See what differs').waitFor();
    await gm.page.route('**/v1/**', () => undefined);
    await gm.page.reload();
    await shows(gm.page.getByRole('main'), 'Opening the ledger…');
    await button(gm.page, 'See what differs').click();
    await shows(gm.dialog, 'Save the evidence');
  });

  it('does not fork from it', async () => {
    const { table, gm } = await restoreUnderPage((seat) => seat.onEntry('Lost', 'Fork from here'));
    await table.ana.send('note.add', { text: 'Kept' });
    await gm.press('Fork', gm.dialog);
    await shows(gm.dialog, 'no longer has entry 7 as you saw it');
  });
});
