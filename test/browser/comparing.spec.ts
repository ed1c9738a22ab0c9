import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { wordsFor } from '@ledger/witness';
import { describeInBrowser, LAN_NAME } from '@test/browser';
import { runProgram, scratchFolder } from '@test/server';
import { playedTable, splitTable } from '../faults/dishonest-host.js';
import { Inspector } from './inspector.js';
import { button, PHONE, type Seat, shows, withSeats } from './seat.js';

describeInBrowser('two players who compare what they see, on plain HTTP', () => {
  const { running, visit } = withSeats();
  const folder = scratchFolder();
  afterAll(() => rmSync(folder, { recursive: true }));

  async function openShield({ key }, { url } = running.server) {
    const seat = await visit(`${url.replace('127.0.0.1', LAN_NAME)}/#key=${key}`, PHONE);
    await button(seat.page, 'Checked on this device').click();
    await seat.dialog.getByText('Swap receipts with a friend').click();
    return seat;
  }
  const words = (seat: Seat) => seat.panel('Words to read aloud').getByRole('status');
  const wordsAt = async (caller, seq) => wordsFor((await caller.get(`/entries/${seq}`)).hash).join(' ');
  const receiptOf = (seat: Seat) => seat.dialog.getByLabel('Your receipt').inputValue();
  async function paste(seat: Seat, text: string) {
    await seat.dialog.getByLabel('A friend’s receipt').fill(text);
    await button(seat.dialog, 'Compare').click();
  }

  it('read the same words, with different secrets and from different entries', async () => {
    const table = await playedTable(running.server);
    const ana = await openShield(table.ana);
    await shows(words(ana), await wordsAt(table.gm, 9));
    await table.gm.send('dice.roll', { formula: '1d20', visibility: 'private' });
    const gm = await openShield(table.gm);
    await shows(words(gm), await wordsAt(table.ana, 10));
    await shows(ana.dialog, 'checked the history up to entry 10.');
    await shows(words(ana), await wordsAt(table.gm, 9));

    await gm.dialog.getByLabel('Words for entry').fill(' #9');
    await shows(words(gm), await wordsAt(table.ana, 9));
    await gm.dialog.getByLabel('Words for entry').fill('11');
    await shows(words(gm), 'This device has no entry 11.');

    const receipt = await receiptOf(gm);
    await paste(ana, `GM: “\`\`\`${receipt.replace('—', '--').replaceAll('\n', '\r\n> ')}\`\`\`”`);
    await shows(ana.dialog, 'It agrees: you both have the same history up to entry 10.');
    const inspector = new Inspector(ana.page, 'comparing');
    await inspector.checkDialog('the shield');
    expect(inspector.faults).toEqual([]);

    const stranger = await running.server.table();
    for (const [text, answer] of [
      [await stranger.gm.get('/receipt'), `another campaign on this server, “${stranger.id}”`],
      [receipt.replace('\n10\n', '\n9\n'), 'it is forged'],
      [receipt.replace(/— \S+/, '— elsewhere'), 'it is from another server'],
      ['see you at eight', 'There is no whole receipt in that.'],
    ]) {
      await paste(ana, text);
      await shows(ana.dialog, answer);
    }
  });

  it('catch a host who shows each another history, which neither could alone', async () => {
    const table = await playedTable(running.server);
    const other = await splitTable(running.server, folder);
    try {
      const elsewhere = other.caller(table.gm.key);
      await table.gm.send('note.add', { text: 'Ben is the traitor' });
      for (const text of ['Ana is the traitor', 'Onward']) await elsewhere.send('note.add', { text });
      const [ana, ben] = [await openShield(table.ana), await openShield(table.ben, other)];
      await ben.dialog.getByLabel('Words for entry').fill('10');
      const [hers, his] = [await wordsAt(table.gm, 10), await wordsAt(elsewhere, 10)];
      expect(hers).not.toBe(his);
      await shows(words(ana), hers);
      await shows(words(ben), his);

      await paste(ben, await receiptOf(ana));
      await shows(ben.dialog, /^The history has changed .*It has shown two histories/);
      const [download] = await Promise.all([
        ben.page.waitForEvent('download'),
        button(ben.dialog, 'Save the evidence').click(),
      ]);
      await download.saveAs(join(folder, 'evidence.json'));
      expect(await runProgram(['verify', 'evidence.json'], { cwd: folder })).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('The key vouched for two histories: entry 10'),
      });

      await ben.dialog.getByText('Let a friend check').click();
      await paste(ana, await ben.dialog.getByLabel('What the server signed').inputValue());
      await shows(ana.dialog, 'the history that it shows here ends at entry 10');
      await ana.page.reload();
      await ana.panel('The history has changed').waitFor();
    } finally {
      await other.stop();
    }
  });
});
