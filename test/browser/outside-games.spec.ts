import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeInBrowser } from '@test/browser';
import { ADMIN_KEY, runProgram } from '@test/server';
import { Inspector } from './inspector.js';
import { button, isGone, shows, withSeats } from './seat.js';

const rules = (file: string) => ['--rules', resolve('test/support', file)];
const TITLE = 'Knives & <Shadows>';

describeInBrowser('a game from outside in the dashboard', () => {
  const { gather, running, sit, visit } = withSeats({
    inProcess: false,
    backups: false,
    args: rules('roll-totals.js'),
  });
  async function restart(...args: string[]) {
    await running.server.halt();
    await running.server.run(...args);
  }
  beforeAll(() => restart(...rules('heist.js')));

  const tile = (seat, name) => seat.page.getByRole('main').getByRole('listitem', { name, exact: true });
  const startClock = async (table, name, more = {}) =>
    (await table.gm.send('heist.start-clock', { name, segments: 4, ...more })).events[0].data.id;

  it('is played from its tab, which follows the table, the past and a member’s view, and keeps a secret', async () => {
    const { table, gm, ana, ben } = await gather(
      ['heist'],
      [
        ['Vey', 'ana'],
        ['Orlan', 'ben'],
      ],
    );
    await shows(ana.panel('Clocks'), 'There is no clock to show.');
    await shows(ana.panel('Getaway'), /A view with a fault .*Knives & <Shadows>/);
    expect(await button(ana.page, 'Start clock').count()).toBe(0);

    await gm.ask('Start clock', { Name: '<b>The watch</b>', Segments: 2 });
    await gm.ask('Start clock', { Name: 'The traitor', Segments: 31, Secret: ['Yes'] });
    await gm.press('Tick', tile(gm, 'The traitor'));
    await shows(tile(gm, 'The traitor'), /Progress 1\/31 Known In secret Started by .?GM.? Pushes None/);
    await gm.press('Tick', tile(gm, '<b>The watch</b>'));
    await shows(tile(ana, '<b>The watch</b>'), 'Progress 1/2');
    const halfway = await table.gm.head();

    await ana.ask('Push', {}, tile(ana, '<b>The watch</b>'));
    await shows(tile(ben, '<b>The watch</b>'), 'Pushes Character Vey Stress 2');
    await shows(ben.panel('Pushes'), /Who Clock Stress Entry Vey <b>The watch<\/b> 2 \d+/);
    await shows(tile(ben, 'Vey'), /^Vey Stress 2\/9 Exposed Yes$/);
    await shows(ana.tabButton(TITLE), /1$/);
    expect(await ben.panel('Waiting for you').count()).toBe(0);

    for (const [who, seat] of Object.entries({ gm, ana })) {
      const inspector = new Inspector(seat.page, who);
      await inspector.check('an outside game');
      if (seat === ana) await inspector.tabThrough('an outside game');
      expect(inspector.faults).toEqual([]);
    }

    await ana.press('Resist', ana.panel('Waiting for you'));
    await isGone(ana.panel('Waiting for you'));
    await shows(ana.feed.first(), /Vey.? resists/);
    await shows(ana.feed.first(), 'Proven');
    // The game follows an event of the table's own.
    await table.ben.send('dice.roll', { formula: '1d4' });
    await shows(ben.panel('Crew'), 'Noise made 2/20 Stress Vey 2/9 Lookout Vey');

    await gm.press('Tick', tile(gm, '<b>The watch</b>'));
    await tile(gm, '<b>The watch</b>').getByTitle('That clock is full.').waitFor();
    await gm.press('Close', tile(gm, '<b>The watch</b>'));
    await shows(ana.panel('Clocks'), 'There is no clock to show.');
    await ana.panel('Clocks').getByText('Finished').click();
    await shows(tile(ana, '<b>The watch</b>'), /Progress 2\/2 .* Stress 2$/);
    await shows(ana.panel('Pushes'), 'Vey <b>The watch</b> 2');

    await gm.panel('Time left').getByLabel('Clock').selectOption({ label: 'The traitor' });
    await gm.panel('Time left').getByLabel('Pace').fill('9');
    await gm.press('Show', gm.panel('Time left'));
    await shows(gm.panel('Time left'), 'Pace must be a whole number from 1 to 4.');
    await gm.panel('Time left').getByLabel('Pace').fill('4');
    await gm.press('Show', gm.panel('Time left'));
    await shows(gm.panel('Time left'), 'Rounds 8');

    expect(await gm.html()).toContain('traitor');
    expect(await ana.html()).not.toMatch(/traitor|of 31/);
    await button(ana.page, 'Checked on this device').waitFor();

    await gm.page.getByRole('slider').fill(String(halfway));
    await shows(tile(gm, '<b>The watch</b>'), /Progress 1\/2 .* Pushes None$/);
    await shows(gm.panel('Pushes'), 'Nothing to list.');
    expect(await gm.panel('Actions').count()).toBe(0);

    await gm.press('Signed in as GM');
    await gm.press('View the table as…');
    await gm.press('ana', gm.dialog);
    await shows(gm.panel('Viewing as a member'), 'You see what');
    await shows(gm.panel('Clocks'), 'There is no clock to show.');
    expect(await gm.html()).not.toContain('traitor');
  });

  it('pages a long collection, filters a projection, and gives a read model its own tab', async () => {
    const table = await running.server.table({ rulesets: ['heist'] });
    const clocks = [];
    for (let number = 1; number <= 13; number++) clocks.push(await startClock(table, `Clock ${number}`));
    for (const name of ['Vey', 'Orlan']) {
      await table.gm.send('character.create', { name });
      await table.gm.send('heist.push', { character: name, clock: clocks[0] });
    }
    for (const formula of ['1d6', '1d8', '1d6']) await table.gm.send('dice.roll', { formula });
    await table.gm.send('dice.roll', { formula: '1d77', visibility: 'private' });

    const gm = await sit(table.gm);
    await tile(gm, 'Clock 12').waitFor();
    expect(await tile(gm, 'Clock 13').count()).toBe(0);
    await gm.press('Show more', gm.panel('Clocks'));
    await tile(gm, 'Clock 13').waitFor();
    // The command names its clock `id`, which a form otherwise leaves out.
    await gm.ask('Close', { Id: 'Clock 13' }, gm.panel('Actions'));
    await isGone(tile(gm, 'Clock 13'));

    await shows(gm.panel('Pushes').getByRole('table'), /Orlan Clock 1 2 \d+ Vey Clock 1/);
    await gm.panel('Pushes').getByText('Filter').click();
    await gm.panel('Pushes').getByLabel('Who').selectOption({ label: 'Vey' });
    await gm.press('Show', gm.panel('Pushes'));
    await shows(gm.panel('Pushes').getByRole('table'), /Entry Vey Clock 1 2 \d+$/);

    const eye = await sit(table.eye);
    await eye.tabButton('Table').first().click();
    await shows(eye.panel('By formula'), /Formula Rolls 1d6 2 1d8 1$/);
    await eye.tabButton('Table').last().click();
    await eye.panel('House rules').waitFor();
  });

  it('is chosen by its title, and shows in the house rules, on a sheet and in a session’s totals', async () => {
    const seat = await visit(`/#key=${ADMIN_KEY}`);
    await seat.page.getByLabel('Name', { exact: true }).fill('The vault');
    await seat.page.getByLabel(TITLE).check();
    expect(await seat.page.getByRole('checkbox').count()).toBe(4);
    await seat.press('Create campaign');
    await seat.press('Sit down as GM');
    await seat.tabButton(TITLE).waitFor();

    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Vey', player: 'ana' });
    const gm = await sit(table.gm);
    expect(await gm.tabButton(TITLE).count()).toBe(0);
    await gm.tabButton('Table').last().click();
    await gm.ask('Change settings', { Rulesets: [TITLE], 'Stress for a push': 3 });
    await shows(
      gm.panel('House rules'),
      /Rules in play Knives & <Shadows> .* KNIVES & <SHADOWS> Stress for a push 3$/,
    );

    await table.gm.send('session.start');
    const clock = await startClock(table, 'The watch');
    await table.gm.send('heist.tick', { clock });
    await gm.tab('Characters');
    const sheet = gm.panel(`${TITLE} sheet`);
    await gm.ask('Push', {}, sheet);
    await shows(sheet, /Stress 3\/9 Exposed Yes STRESS 3 .*1 change/);
    await table.ana.send('heist.push', { character: 'vey', clock });
    await shows(sheet, /Stress 6\/9 Exposed Yes Scars reckless 1 STRESS 6 .*2 changes SCARS: .?RECKLESS.? 1/);
    const inspector = new Inspector(gm.page, 'gm');
    await inspector.check('an outside sheet');
    expect(inspector.faults).toEqual([]);

    await table.gm.send('session.end');
    await gm.tab('Chronicle');
    await shows(gm.panel('Sessions'), 'Clock ticks 1');
  });

  it('waits calmly while the server lacks the game, and comes back by itself', async () => {
    const table = await running.server.table({ name: 'Stranded', rulesets: ['heist'] });
    await startClock(table, 'The watch');
    await startClock(table, 'The traitor', { secret: true });
    const open = await sit(table.ana);
    await button(open.page, 'Checked on this device').waitFor();

    await restart();
    const fresh = await visit(`/#key=${table.ben.key}`);
    for (const seat of [open, fresh]) {
      await shows(seat.page.getByRole('status'), 'This campaign needs the game heist (version 2 or later).');
      expect(await seat.page.getByRole('alert').count()).toBe(0);
    }
    await fresh.page.reload();
    const [file] = await Promise.all([fresh.page.waitForEvent('download'), fresh.press('Export the ledger')]);
    const exported = readFileSync(await file.path(), 'utf8');
    expect([exported.includes('The watch'), exported.includes('traitor')]).toEqual([true, false]);
    const inspector = new Inspector(fresh.page, 'ben');
    await inspector.check('a missing game');
    expect(inspector.faults).toEqual([]);

    const link = `${running.server.url}/#key=${table.ana.key}`;
    expect(await runProgram(['watch', link, '--once'], { cwd: running.server.folder })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('needs the game heist'),
    });

    const admin = await visit(`/#key=${ADMIN_KEY}`);
    await shows(
      admin.page.getByRole('listitem').filter({ hasText: 'Stranded' }),
      'Waiting for a game It needs the game heist (version 2 or later).',
    );

    await restart(...rules('heist.js'));
    for (const seat of [open, fresh]) {
      await seat.tab(TITLE);
      await tile(seat, 'The watch').waitFor();
      await button(seat.page, 'Checked on this device').waitFor();
    }
  });
});
