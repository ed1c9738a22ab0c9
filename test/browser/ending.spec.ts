import { describeInBrowser } from '@test/browser';
import { ADMIN_KEY } from '@test/server';
import { button, isGone, shows, withSeats } from './seat.js';

describeInBrowser('ending a campaign', () => {
  const { running, visit, sit } = withSeats();

  it('archives it for the whole table, and brings it back', async () => {
    const table = await running.server.table({ rulesets: [] });
    const [gm, ana] = [await sit(table.gm), await sit(table.ana)];
    await gm.tabButton('Table').click();
    await gm.press('Archive the campaign');
    await shows(ana.panel('Archived'), 'nobody can play');
    await isGone(ana.page.getByLabel('Dice formula'));
    await isGone(button(ana.page, 'Bring it back'));
    await gm.press('Bring it back');
    await ana.page.getByLabel('Dice formula').waitFor();
    await isGone(ana.panel('Archived'));
  });

  it('lists it for the admin, deletes it with the ticked forks once the word is typed, and signs its players out', async () => {
    const table = await running.server.table({ name: 'Last Rites', rulesets: [] });
    const fork = await table.gm.ok('POST', '/forks', { name: 'What if' });
    await running.server.caller(fork.key).ok('POST', '/forks', { name: 'What else' });
    await table.gm.send('campaign.archive');
    const [ana, admin] = [await sit(table.ana), await visit('/')];
    await admin.signIn(ADMIN_KEY);
    const rowOf = (name) =>
      admin.page.getByRole('listitem').filter({ has: admin.page.getByText(name, { exact: true }) });
    await shows(rowOf('Last Rites'), /Archived.*7 events · last played/);
    await shows(rowOf('What if'), 'a fork of Last Rites');

    await admin.press('Delete', rowOf('Last Rites'));
    await admin.dialog.getByRole('textbox').fill('no');
    await admin.press('Delete for good');
    await shows(admin.dialog, 'Nothing was deleted');
    await shows(admin.dialog.getByRole('group'), /What if .*What else .*a fork of What if/);
    await admin.dialog.getByRole('checkbox', { name: /^What if/ }).uncheck();
    await admin.dialog.getByRole('textbox').fill('Delete ');
    await table.gm.ok('POST', '/forks', { name: 'Meanwhile' });
    await admin.press('Delete for good');
    await shows(admin.dialog, /Meanwhile .*It has a fork that was not listed here/);
    await admin.press('Delete for good');
    await shows(rowOf('What if'), 'a fork of a deleted campaign');
    for (const name of ['Last Rites', 'What else', 'Meanwhile']) await isGone(rowOf(name));
    await shows(ana.page.getByRole('alert'), 'or its campaign deleted');
  });
});
