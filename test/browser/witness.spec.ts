import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeInBrowser, LAN_NAME } from '@test/browser';
import { runProgram, scratchFolder, Server } from '@test/server';
import { sweep } from '@test/sweeps';
import { cheat, CHEATS, playedTable, playHonestly } from '../faults/dishonest-host.js';
import { Inspector } from './inspector.js';
import { button, eventually, isGone, type Seat, shows, withSeats } from './seat.js';

const CHECKED = 'Checked on this device';
const CHANGED = 'The history has changed';

describeInBrowser("the player's device as a witness, on plain HTTP", () => {
  const { running, visit } = withSeats();
  const folder = scratchFolder();
  afterAll(() => rmSync(folder, { recursive: true }));

  const linkFor = (key: string, { url } = running.server) =>
    `${url.replace('127.0.0.1', LAN_NAME)}/#key=${key}`;
  const leave = ({ page }: Seat) => page.goto('about:blank');

  async function comeBack(seat: Seat, key: string, server?: Server) {
    await leave(seat);
    await seat.page.goto(linkFor(key, server));
  }

  async function isCheckedTo(seat: Seat, seq: number, ...more: string[]) {
    await button(seat.page, CHECKED).click();
    for (const text of [`checked the history up to entry ${seq}.`, ...more]) await shows(seat.dialog, text);
    await button(seat.dialog, 'Close').click();
  }

  sweep(
    'raises the alarm on the next visit for each way of cheating, with evidence that convinces verify',
    async () => {
      const ana = await visit('about:blank');
      const tables = {};
      for (const name of Object.keys(CHEATS)) {
        tables[name] = await playedTable(running.server);
        await comeBack(ana, tables[name].ana.key);
        await isCheckedTo(
          ana,
          9,
          'watched since entry 9',
          'Entries 8 Sealed from you, wholly or partly 1 Draws recomputed 1',
        );
      }
      expect(await ana.page.evaluate(() => [isSecureContext, typeof crypto.subtle])).toEqual([
        false,
        'undefined',
      ]);
      await leave(ana);
      await cheat(running.server, tables);

      for (const [name, { words, proof }] of Object.entries(CHEATS)) {
        // A new link must not wipe the device's memory. A server that cannot read the campaign makes none.
        const { key = tables[name].ana.key } = (await tables[name].gm.request('POST', '/members/ana/key'))
          .body;
        await comeBack(ana, key);
        await ana.panel(CHANGED).waitFor();
        await ana.page.reload();
        await ana.openAlarm();
        await shows(ana.dialog, name === 'a rollback' ? 'now it ends at entry 8' : words);
        await shows(ana.dialog, 'A restore from a backup looks the same');
        const [download] = await Promise.all([
          ana.page.waitForEvent('download'),
          button(ana.dialog, 'Save the evidence').click(),
        ]);
        await download.saveAs(join(folder, 'evidence.json'));
        expect(await runProgram(['verify', 'evidence.json'], { cwd: folder })).toMatchObject({
          code: 1,
          stdout: expect.stringContaining(proof),
        });
      }

      const inspector = new Inspector(ana.page, 'alarm');
      await inspector.checkDialog('the alarm');
      await inspector.tabThrough('the alarm', 'dialog');
      await button(ana.dialog, 'Close').click();
      await inspector.check('the banner');
      expect(inspector.faults).toEqual([]);

      await button(ana.page, CHANGED).click();
      expect(await button(ana.dialog, 'Accept the new history').isDisabled()).toBe(true);
      await ana.dialog.getByRole('checkbox').check();
      await button(ana.dialog, 'Accept the new history').click();
      await isCheckedTo(ana, 11, 'A changed history was accepted', 'with 1 entry that fails a check');
      await isGone(ana.panel(CHANGED));
    },
  );

  it('raises it on a page that stays open through a rollback', async () => {
    const table = await playedTable(running.server);
    const ana = await visit(linkFor(table.ana.key));
    await isCheckedTo(ana, 9);
    await cheat(running.server, { 'a rollback': table });
    await ana.openAlarm();
    await shows(ana.dialog, CHEATS['a rollback'].words);
  });

  sweep('raises it on a page that stays open while a middle event is deleted', async () => {
    const table = await playedTable(running.server);
    const ana = await visit(linkFor(table.ana.key));
    await isCheckedTo(ana, await table.gm.head());
    await cheat(running.server, { 'a deleted middle event': table });
    await ana.openAlarm();
    await shows(ana.dialog, CHEATS['a deleted middle event'].words);
  });

  sweep('raises none for undo, disclosure, a fork, a restart and a second server', async () => {
    const table = await playedTable(running.server);
    const ana = await visit(linkFor(table.ana.key));
    await isCheckedTo(ana, 9);
    const forksKey = await playHonestly(table);
    await isCheckedTo(ana, await table.gm.head());
    await leave(ana);
    await running.server.restart();

    const second = await Server.start({ store: running.server.store });
    try {
      const { seq } = await second.caller(table.ben.key).send('dice.roll', { formula: '1d6' });
      await comeBack(ana, table.ana.key);
      await isCheckedTo(ana, seq, 'watched since entry 9');
      // This stands in for a load balancer that sends the witness to the other server.
      let balanced = 0;
      await ana.page.context().route(/\/(receipt|entries)/, async (route) => {
        const { pathname, search } = new URL(route.request().url());
        balanced += Number(pathname.endsWith('/receipt'));
        await route.fulfill({ response: await route.fetch({ url: second.url + pathname + search }) });
      });
      await isCheckedTo(ana, (await table.gm.send('note.add', { text: 'Onward' })).seq);
      expect(balanced).toBeGreaterThan(0);
      await ana.page.context().unrouteAll({ behavior: 'wait' });
    } finally {
      await second.stop();
    }
    await comeBack(ana, forksKey);
    await isCheckedTo(ana, 9);
  });

  sweep(
    'raises none for what the first release stored, and fetches only what is new on a return visit',
    async () => {
      copyFileSync('test/golden/rules-1/ledger.db', join(folder, 'first.db'));
      const keys = JSON.parse(readFileSync('test/golden/rules-1/keys.json', 'utf8'))['every-command'];
      const upgraded = await Server.start({ store: join(folder, 'first.db') });
      try {
        const gm = upgraded.caller(keys.gm);
        const ana = await visit(linkFor(keys.ana, upgraded));
        await isCheckedTo(ana, await gm.head());
        await leave(ana);
        for (let notes = 0; notes < 600; notes++) await gm.send('note.add', { text: 'Time passes' });
        await comeBack(ana, keys.ana, upgraded);
        const seen = await gm.head();
        await isCheckedTo(ana, seen);
        await leave(ana);

        await gm.send('dice.roll', { formula: '1d20' });
        const starts = [];
        ana.page
          .context()
          .on('request', (request) => starts.push(/entries\?after=(\d+)/.exec(request.url())?.[1] ?? []));
        await comeBack(ana, keys.ana, upgraded);
        await button(ana.page, CHECKED).waitFor();
        // What is new comes first. Then the feed's entries are checked from the checkpoint before them.
        const [first, ...rest] = starts.flat().map(Number);
        expect([first, rest.filter((start) => start < seen - 512)]).toEqual([seen, []]);
      } finally {
        await upgraded.stop();
      }
    },
  );

  sweep('marks a roll as proven, unless another got in after its entropy was sent', async () => {
    const table = await playedTable(running.server);
    const ana = await visit(linkFor(table.ana.key));
    await isCheckedTo(ana, 9);
    const roll = () => ana.press('Roll a d20');
    await roll();
    await shows(ana.feed.first(), /#10 .*Proven/);
    expect((await table.ana.get('/entries/10')).command.input.entropy).toMatch(/^[0-9a-f]{32}$/);

    // This stands in for a host who sees the entropy, and slips a roll in to change the seed.
    const slipIn = async (route) => {
      await table.gm.send('dice.roll', { formula: '1d4' });
      await route.continue();
    };
    await ana.page.route('**/commands/dice.roll*', slipIn, { times: 1 });
    await roll();
    await isCheckedTo(ana, 12, 'Your rolls, proven 1 Your rolls, sound but not proven 1');
    await ana.page.reload();
    await shows(ana.feed.filter({ hasText: 'Proven' }), /^[^#]*#10 [^#]*$/);
  });

  sweep('does not say that it has checked when the server withholds its receipts', async () => {
    const table = await playedTable(running.server);
    const ana = await visit(linkFor(table.ana.key));
    await isCheckedTo(ana, 9);
    await ana.page.context().route('**/receipt', (route) => route.fulfill({ status: 503, body: '' }));
    await table.gm.send('note.add', { text: 'Unsigned' });
    await button(ana.page, 'Not checked').waitFor();
    await ana.page.context().unrouteAll();
    await isCheckedTo(ana, 10);
  });

  sweep('lists the audit, and says in words how the dice fell', async () => {
    const table = await playedTable(running.server);
    await table.gm.send('dice.roll', { formula: '30d6', rolled: { roll: Array(30).fill(6) } });
    await table.gm.send('ledger.undo');
    const ana = await visit(linkFor(table.ana.key));
    await ana.tab('Chronicle');
    const rows = ana.panel('Audit').getByRole('listitem');
    await shows(rows.first(), /^Undo .*with real dice: 180/);
    await ana.page.getByLabel('Which kind').selectOption('Real dice or cards');
    await eventually(async () => expect(await rows.count()).toBe(1));
    await shows(rows, /180 Undone #10/);
    await shows(ana.panel('How the dice fell'), 'Too few throws');
    await ana.page.getByLabel('With undone rolls').check();
    await shows(ana.panel('How the dice fell'), 'less than 1 time in 10,000');
  });
});
