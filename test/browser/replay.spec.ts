import { describeInBrowser } from '@test/browser';
import { sweep } from '@test/sweeps';
import { Inspector } from './inspector.js';
import { button, eventually, isGone, PHONE, type Seat, shows, withSeats } from './seat.js';

const TELEVISION = { viewport: { width: 1920, height: 1080 } };
const SECRETS = /butler|Ogre|Assassin/;

describeInBrowser('retelling on the dashboard', () => {
  const { running, sit } = withSeats();
  const corwin = { character: 'corwin' };

  async function playEvening() {
    const table = await running.server.table({ rulesets: [] });
    const { gm } = table;
    await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
    await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
    await gm.send('character.create', { name: 'Assassin', kind: 'npc', hidden: true });
    await gm.send('session.start', { title: 'Kolvir' });
    const roll = await gm.send('dice.roll', { ...corwin, formula: '1d20+5', rolled: { roll: [20] } });
    await gm.send('clock.advance', { minutes: 5 });
    await gm.send('character.damage', { character: 'ogre', amount: 9 });
    await gm.send('note.add', { text: 'The butler did it.', visibility: 'blind' });
    const blow = await gm.send('character.damage', { ...corwin, formula: '2d6', rolled: { roll: [6, 4] } });
    await gm.send('session.end');
    return { table, roll, blow };
  }

  const stage = ({ page }: Seat) => page.getByRole('main');

  async function chooseOption(seat: Seat, name: string) {
    await seat.press('Replay options');
    await seat.press(name);
  }

  it("plays the table's story on a GM's screen, with no secret anywhere until asked", async () => {
    const { table } = await playEvening();
    const gm = await sit(table.gm, TELEVISION);
    await gm.look();
    expect(await gm.html()).toMatch(SECRETS);
    await gm.page.clock.install();
    await gm.page.clock.pauseAt(Date.now() + 60_000);
    const steps = [];
    const runsTo = (text) =>
      eventually(async () => {
        await gm.page.clock.runFor(500);
        expect(await gm.html()).not.toMatch(SECRETS);
        const [shown] = await stage(gm).allInnerTexts();
        if (shown && shown !== steps.at(-1)) steps.push(shown);
        expect(shown).toContain(text);
      });

    await button(gm.page, 'Replay the latest session').click();
    await runsTo('Kolvir');
    await runsTo('Corwin rolls 1d20+5');
    await stage(gm).getByRole('img', { name: 'd20: 20' }).waitFor();
    await shows(gm.panel('The party'), 'Corwin 40/40');
    await gm.press('Pause');
    await gm.page.clock.runFor(30_000);
    await shows(stage(gm), 'Corwin rolls 1d20+5');
    await gm.press('Play');
    await runsTo('Corwin loses 10');
    await shows(stage(gm), 'Corwin · Hit points 40 → 30/40 −10');
    await shows(gm.panel('The party'), 'Corwin 30/40');
    await runsTo('The end');
    expect(steps).toHaveLength(4);
    await gm.page.clock.resume();

    await chooseOption(gm, 'Show the secrets that I can see');
    await shows(stage(gm), 'The end');
    await gm.page.getByRole('slider').fill('2');
    await shows(stage(gm), /Secret Ogre loses 9 .* 90 → 81/);
    await gm.page.route('**/moments*', () => undefined);
    await gm.press('Hide them');
    await isGone(gm.panel('Secrets'));
    expect(await gm.html()).not.toMatch(SECRETS);

    await gm.page.unroute('**/moments*');
    await gm.page.reload();
    await shows(stage(gm), 'Kolvir');
    expect(await gm.html()).not.toMatch(SECRETS);
    await gm.press('Leave the replay');
    await shows(gm.panel('Characters'), 'Ogre');
  });

  it('stars a moment and sums a session up, for its recap and its highlights', async () => {
    const { table, blow } = await playEvening();
    const [gm, ana] = [await sit(table.gm), await sit(table.ana, PHONE)];
    await ana.tab('Feed');
    await ana.press(`Star entry ${blow.seq}`);
    await gm.page.getByRole('button', { name: `Star entry ${blow.seq}`, pressed: true }).waitFor();
    await shows(gm.feed.first(), 'Session 1 ends');

    await gm.tab('Chronicle');
    await gm.press('More for session 1');
    await gm.ask('Change the title or summary', { Summary: 'Corwin <b>fell</b>.' });
    await shows(gm.panel('Sessions'), /Kolvir .* Corwin <b>fell<\/b>\./);
    await shows(button(gm.page, 'Undo'), `#${blow.seq}`);
    await gm.press('Recap');
    await shows(
      gm.dialog.getByRole('article'),
      /^Corwin <b>fell<\/b>\. Highlights Corwin rolls 2d6 .* What happened/i,
    );
    await gm.press('Close');

    await ana.tab('Chronicle');
    await ana.press('Highlights');
    await shows(stage(ana), 'Kolvir Corwin <b>fell</b>.');
    await ana.page.keyboard.press('ArrowRight');
    await shows(stage(ana), /Starred Corwin rolls 2d6/);
    await gm.press('Undo');
    await shows(stage(ana), 'Nothing here is starred');

    await gm.press('More for session 1');
    await gm.ask('Change the title or summary', { Summary: '' });
    expect(await table.eye.get('/sessions/1')).toMatchObject({ title: 'Kolvir', summary: null });
  });

  sweep('replays from the moment on the slider, and play outside any session', async () => {
    const { table, roll } = await playEvening();
    const gm = await sit(table.gm);
    await gm.page.getByRole('slider').fill(String(roll.seq));
    await gm.press('Replay from here');
    await shows(stage(gm), 'Kolvir');
    await gm.press('One moment on');
    await shows(stage(gm), 'Corwin loses 10');

    const other = await running.server.table({ rulesets: [] });
    await other.ana.send('note.add', { text: 'We set out.' });
    const eye = await sit(other.eye);
    await eye.press('Replay the latest session');
    await shows(stage(eye), 'We set out.');
  });

  sweep("holds back a late error from the GM's page until the replay ends", async () => {
    const { table, blow } = await playEvening();
    const gm = await sit(table.gm);
    const held = new Promise((resolve) => void gm.page.route('**/commands/ledger.star', resolve));
    await gm.press(`Star entry ${blow.seq}`);
    const route = await held;
    await gm.press('Replay the latest session');
    const json = { status: 409, code: 'nothing-to-star', title: 'Conflict', detail: 'The butler did it.' };
    await route.fulfill({ status: 409, contentType: 'application/problem+json', json });
    await shows(stage(gm), 'Corwin rolls 1d20+5');
    expect(await gm.html()).not.toMatch(SECRETS);
    await gm.press('Leave the replay');
    await shows(gm.page.getByRole('alert'), 'The butler did it.');
  });

  sweep('fits a fireball on a television without scrolling', async () => {
    const { gm: api } = await running.server.table({ rulesets: [] });
    const characters = ['ann', 'bo', 'cal', 'di', 'ed', 'flo'];
    for (const name of characters) await api.send('character.create', { name, hitPoints: 60 });
    await api.send('session.start');
    await api.send('character.damage', { characters, formula: '8d6', reason: 'a fireball' });
    const gm = await sit(api, TELEVISION);
    await gm.press('Replay the latest session');
    await shows(stage(gm), 'flo · Hit points');
    expect(await stage(gm).evaluate((main) => main.scrollHeight - main.clientHeight)).toBe(0);
  });

  sweep('can be read, and worked by keyboard, at each step', async () => {
    const { table, blow } = await playEvening();
    await table.gm.send('ledger.star', { entry: blow.seq });
    const gm = await sit(table.gm);
    const inspector = new Inspector(gm.page, 'gm');
    await gm.press('Replay the latest session');
    await chooseOption(gm, 'Show the secrets that I can see');
    await shows(stage(gm), /./);
    for (const step of ['4', '0', '2', '5']) {
      await gm.page.getByRole('slider').fill(step);
      await inspector.check(`replay, step ${step}`);
    }
    await inspector.tabThrough('replay');
    expect(inspector.faults).toEqual([]);
  });
});
