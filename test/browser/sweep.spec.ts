import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeInBrowser } from '@test/browser';
import { ADMIN_KEY } from '@test/server';
import { sweep } from '@test/sweeps';
import { demoCampaigns } from '../../apps/api/src/demo/campaigns.js';
import { NARROW } from './inspector.js';
import { button, isGone, withSeats } from './seat.js';
import { Tour } from './tour.js';

/** A stand-in refuses every command, so that the tour can press any button and leave the game where it is. */
function refuseCommands(page) {
  const refusal = { status: 409, code: 'touring', title: 'Refused', detail: 'Nothing is sent on this tour.' };
  return page.route('**/commands/*', (route) =>
    route.fulfill({ status: 409, contentType: 'application/problem+json', body: JSON.stringify(refusal) }),
  );
}

describeInBrowser('every screen, in light and dark, at 320 px and on a desktop, by keyboard', () => {
  const { running, visit, sit } = withSeats({ command: 'demo' });
  jest.setTimeout(1_800_000);
  const seenBy = { GM: new Set<string>(), player: new Set<string>() };

  function demoKey(campaign: string, role: string) {
    const keys = JSON.parse(readFileSync(join(running.server.folder, 'demo-keys.json'), 'utf8'));
    return Object.values<string>(keys[campaign])[role === 'GM' ? 0 : 1];
  }

  const seats = demoCampaigns.flatMap(({ id }) => ['GM', 'player'].map((role) => [id, role]));
  sweep.each(seats)('of the demo campaign %s, as its %s', async (campaign, role) => {
    const seat = await sit({ key: demoKey(campaign, role) });
    await refuseCommands(seat.page);
    const tour = new Tour(seat, `${campaign} ${role}`, seenBy[role]);
    await tour.tabs();
    await tour.forms();
    await tour.buttonsIn(seat.feed.first());

    await tour.press('One entry back');
    await button(seat.page, 'Back to now').waitFor();
    await seat.page.locator('.page-tab').nth(1).press('Enter');
    await tour.inspector.check('the past');
    await tour.press('Back to now');
    // Only a phone has a tab for the feed.
    await seat.page.setViewportSize(NARROW);
    await seat.tabButton('Feed').press('Enter');
    await tour.screen('Feed', { desktop: false });
    expect(tour.inspector.faults).toEqual([]);
  });

  it('of the way in, and of a new table with long names', async () => {
    const long = 'Wolfeschlegelsteinhausenbergerdorff of the Outer Marches';
    const seat = await visit('/');
    const { page } = seat;
    const tour = new Tour(seat, 'door');
    const type = async (label, text) => {
      await page.getByLabel(label, { exact: true }).focus();
      await page.keyboard.insertText(text);
      await page.keyboard.press('Enter');
    };
    await tour.screen('sign in');
    await type('Your link or key', ADMIN_KEY);
    await button(page, 'Back up').first().waitFor();
    await tour.screen('admin');
    await tour.press('New GM link');
    await tour.anyDialog('New GM link');
    await tour.press('Delete');
    await tour.anyDialog('Delete');
    await type('Name', long);
    await button(page, 'Sit down as GM').waitFor();
    await tour.screen('ready');
    const gm = running.server.caller((await page.getByRole('textbox').inputValue()).split('=')[1]);
    await tour.press('Sit down as GM');
    await tour.press('Invite someone');
    await type('Name', long);
    await button(page, 'Done').waitFor();
    await tour.anyDialog('Invite someone');

    const [, { id: player }] = await gm.all('/members');
    await gm.send('character.create', { id: 'w', name: long, kind: 'npc', player, hitPoints: 1_000_000 });
    await gm.send('character.add-condition', { character: 'w', condition: long });
    await seat.look();
    await refuseCommands(page);
    await tour.tabs();
    await page.unrouteAll();

    await seat.tabButton('Characters').press('Enter');
    await tour.press('Award XP');
    await gm.send('character.award-xp', { character: 'w', amount: 1 });
    await type('Amount', '1');
    await button(page, 'Send it anyway').waitFor();
    await tour.dialog();
    await page.keyboard.press('Escape');
    await isGone(button(page, 'Send it anyway'));
    await tour.close();

    await tour.press('Checked on this device');
    await page.getByText('Keep a receipt').waitFor();
    await tour.anyDialog('the shield');
    for (const item of ['Show my link', 'View the table as…']) {
      await tour.press('Signed in as GM');
      await tour.inspector.check('a menu', '[popover]');
      await tour.press(item);
      await tour.anyDialog(item);
    }
    await tour.press('Signed in as GM');
    await tour.press('View the table as…');
    await tour.press(long, seat.dialog);
    await button(page, 'Back to my view').waitFor();
    await tour.screen('viewing as a member');

    const backup = (await running.server.admin.in(gm.campaign).request('GET', '/export')).text;
    const { key } = await running.server.admin.ok('POST', '/v1/imports', backup, {
      'content-type': 'application/x-ndjson',
    });
    await page.goto(`${running.server.url}/#key=${key}`);
    await tour.press('Make new links');
    await tour.screen('restored');
    await tour.press('Archive the campaign');
    await button(page, 'Bring it back').waitFor();
    await tour.screen('archived');
    await tour.press('Signed in as GM');
    await tour.press('Other tables');
    await tour.screen('your tables');
    expect(tour.inspector.faults).toEqual([]);
  });
});
