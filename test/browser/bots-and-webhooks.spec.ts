import { describeInBrowser } from '@test/browser';
import { ALLOW_RECEIVER, inTurn, withReceiver } from '@test/receiver';
import { Bot } from '../discord/bot.js';
import { button, eventually, isGone, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

describeInBrowser("the Table tab's keys and webhooks", () => {
  const { running, sit } = withSeats({ args: ALLOW_RECEIVER });
  const listening = withReceiver();

  it('gives a player a key for a bot, and takes it away', async () => {
    const table = await running.server.table({ rulesets: [] });
    const ana = await sit(table.ana);
    const tour = new Tour(ana, 'keys');
    const panel = ana.panel('Bots and second devices');
    await ana.tab('Table');
    await ana.press('Make a key');
    await ana.fill({ 'What it is for': 'Scribe' });
    await ana.dialog.getByLabel('What it may do').selectOption('some');
    await ana.fill({ Commands: 'dice.rol' });
    await tour.dialog();
    await ana.press('Make the key');
    await shows(ana.dialog, '"dice.rol", which is no command');
    await ana.fill({ Commands: '"dice.roll", note.*' });
    await ana.press('Make the key');
    const bot = running.server.caller(await ana.dialog.getByLabel('The key', { exact: true }).inputValue());
    await tour.anyDialog('Make a key');

    await bot.send('note.add', { text: 'Written by a bot' });
    expect((await bot.refused('ledger.undo')).code).toBe('out-of-scope');
    await shows(panel, 'Scribe reads what is public, and sends dice.roll and note.*');
    await shows(ana.feed, /Written by a bot.*ana · by the key Scribe/);
    expect(await ana.panel('Webhooks').count()).toBe(0);
    await ana.ask('Delete', {}, panel);
    await shows(panel, 'No extra keys');
    expect((await bot.request('GET', '')).status).toBe(401);
    expect(tour.inspector.faults).toEqual([]);
  });

  it('gives a player a code for the Discord bot, and shows when it has been used', async () => {
    const table = await running.server.table({ rulesets: [] });
    const bot = await Bot.start(running.server.url);
    const ana = await sit(table.ana);
    const tour = new Tour(ana, 'discord');
    const keys = ana.panel('Bots and second devices');
    await ana.tab('Table');
    await ana.press('Link Discord');
    await tour.dialog();
    await ana.press('Get a code');
    const code = await ana.dialog.getByLabel('The code', { exact: true }).inputValue();
    await tour.anyDialog('Get a code');
    await shows(keys, /Discord reads what is public and its own rolls.*Its code has not been used/);

    const inDiscord = bot.user('1');
    expect(await inDiscord.ask('link', { code })).toMatch(/^You are linked as ana/);
    await inDiscord.post('note', { text: 'Written in Discord' });
    await shows(ana.feed, /Written in Discord.*ana · by the key Discord/);
    await isGone(keys.getByText('Its code has not been used'));
    expect(tour.inspector.faults).toEqual([]);
  });

  it("shows who made the key that sent an entry, whom deleting a key shuts out, and the founder's standing", async () => {
    const table = await running.server.table({ rulesets: [] });
    const keyFrom = async (by, path, body) => running.server.caller((await by.ok('POST', path, body)).key);
    const spy = await keyFrom(table.gm, '/members/ana/keys', { name: 'Spare' });
    const tablet = await keyFrom(table.gm, '/members/gm/keys', { name: 'Tablet' });
    const second = await keyFrom(tablet, '/members', { name: 'Dee', role: 'gm' });
    await running.server.restart();
    await spy.send('dice.roll', { formula: 'd6' });
    const [gm, dee] = await Promise.all([sit(table.gm), sit(second)]);
    await shows(dee.feed, /^Ana rolls 1d6.*by the key Spare, made by GM.*Dee joins/);
    expect(await dee.html()).not.toContain('seed of the dice');

    await dee.tab('Table');
    await dee.press('More for GM');
    await shows(dee.panel('At the table'), /Founder.*Change the name/);
    expect(await button(dee.page, /^(Make a new link|Remove from the table)$/).count()).toBe(0);

    await gm.tab('Table');
    await gm.press('Delete', gm.panel('Bots and second devices'));
    await shows(gm.dialog, 'Dee will need a new link');
    await gm.submit();
    await shows(gm.panel('At the table'), /Dee.*Needs a new link/);
  });

  it('lets the GM add a webhook, test it, see it pause, resume it and delete it', async () => {
    const table = await running.server.table({ rulesets: [] });
    const inbox = listening.receiver.inbox(inTurn(204, 404));
    const gm = await sit(table.gm);
    const tour = new Tour(gm, 'webhooks');
    const panel = gm.panel('Webhooks');
    await gm.tab('Table');
    await gm.press('Add a webhook');
    await tour.dialog();
    await gm.dialog.getByLabel('Send to').selectOption('standard');
    await gm.fill({ URL: inbox.url });
    await gm.press('Add', gm.dialog);
    inbox.secret = await gm.dialog.getByLabel('The secret', { exact: true }).inputValue();
    await tour.anyDialog('Add a webhook');

    await gm.press('Test', panel);
    await shows(panel, 'The test arrived.');
    await table.ana.send('dice.roll', { formula: 'd6' });
    await shows(panel, /Paused.*The receiver answered 404/i);
    await tour.screen('a paused webhook');
    await gm.press('Resume', panel);
    await shows(panel, 'Delivered up to #9.');
    await eventually(async () => expect(inbox.entries.map(({ seq }) => seq)).toEqual([undefined, 8, 9]));
    expect(await gm.html()).not.toContain('password-');

    await gm.ask('Delete', {}, panel);
    await isGone(button(panel, 'Test'));
    expect(await table.gm.all('/webhooks')).toEqual([]);
    expect(tour.inspector.faults).toEqual([]);
  });
});
