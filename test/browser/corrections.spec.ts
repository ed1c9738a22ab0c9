import { readFileSync } from 'node:fs';
import { describeInBrowser } from '@test/browser';
import { sweep } from '@test/sweeps';
import { button, eventually, isGone, PHONE, type Seat, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

describeInBrowser('putting the past right', () => {
  const { running, sit } = withSeats();

  const partyOf = (seat: Seat, expected: number[]) =>
    eventually(async () =>
      expect(
        (await seat.panel('Characters').locator('.hit-points strong').allInnerTexts()).map(Number),
      ).toEqual(expected),
    );

  /** Each line of a character's statement, oldest first, as its changes and then the balance. */
  async function statementOf(seat: Seat, name: string) {
    await seat.press(new RegExp(`^${name}`), seat.panel('Characters'));
    const statement = seat
      .panel(new RegExp(`${name}.*sheet`))
      .getByRole('figure', { name: 'Hit points over time' });
    const lines = await statement
      .locator('.rows > li')
      .evaluateAll((all) =>
        all.map((line) =>
          [...line.querySelectorAll(':scope > strong'), line.lastChild]
            .map((part) => part.textContent)
            .join(', '),
        ),
      );
    return lines.reverse();
  }

  it('voids a first-round fireball in round three, from a preview', async () => {
    const table = await running.server.table({ rulesets: [] });
    const send = (command: string, input: object = {}) => table.gm.send(command, input);
    for (const [name, player] of Object.entries({ Ash: 'ana', Bram: 'ben', Cole: 'cy' }))
      await send('character.create', { name, player, hitPoints: 44 });
    await send('character.damage', { character: 'ash', amount: 4 });
    await send('character.grant-temporary-hit-points', { character: 'bram', amount: 5 });
    await send('encounter.start', {
      characters: ['ash', 'bram', 'cole'],
      initiative: { ash: 18, bram: 12, cole: 5 },
    });
    const burnt = {
      characters: ['ash', 'bram'],
      formula: '2d6',
      rolled: { roll: [6, 4] },
      reason: 'fireball',
    };
    await send('character.damage', burnt);
    await send('encounter.next-round');
    await send('character.heal', { character: 'ash', amount: 8 });
    await send('encounter.next-round');
    await send('character.damage', { characters: ['bram', 'cole'], amount: 9, reason: 'a swing' });
    const [gm, ana] = await Promise.all([sit(table.gm), sit(table.ana, PHONE)]);
    const tour = new Tour(gm, 'voiding');
    for (const seat of [gm, ana]) await seat.tab('Characters');
    await partyOf(ana, [38, 30, 35]);

    await gm.onEntry('fireball', 'Undo this');
    await shows(gm.dialog, /Later play depends on this.*2 later entries/);
    await shows(gm.dialog, /Ash.*: Hit points 38 of 44 44 of 44.*Bram.*: Hit points 30 of 44 40 of 44/);
    await shows(gm.dialog, /Cancel Undo these too Void it, and keep the rest$/);
    expect(await gm.dialog.getByRole('table').innerText()).not.toContain('Cole');
    await tour.dialog();
    await gm.submit();

    for (const seat of [gm, ana]) {
      await partyOf(seat, [44, 40, 35]);
      await shows(seat.panel('The fight'), 'Round 3');
    }
    // Ash's heal is capped at 4. Bram's 5 temporary hit points now take the first 5 of the swing. A line with only a
    // balance is the voiding's.
    const statements = {
      Ash: ['+44, 44', '−4, 40', '+4, 44', '44'],
      Bram: ['+44, 44', '+5 temporary, 44', '−4, −5 temporary, 40', '40'],
      Cole: ['+44, 44', '−9, 35'],
    };
    for (const seat of [gm, ana])
      for (const [name, lines] of Object.entries(statements))
        await eventually(async () => expect(await statementOf(seat, name)).toEqual(lines));
    await shows(gm.feed.filter({ hasText: 'a swing' }).last(), 'Corrected');

    await gm.press('Undo');
    await partyOf(ana, [38, 30, 35]);
    expect(tour.inspector.faults).toEqual([]);
  });

  it('corrects a number in the old form, on a phone, and names what blocks another', async () => {
    const table = await running.server.table({ rulesets: [] });
    const send = (command: string, input: object) =>
      table.gm.send(command, { character: 'corwin', ...input });
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 34 });
    const blow = await send('character.damage', { amount: 17, reason: 'a troll' });
    await send('character.heal', { amount: 15 });
    await send('character.gain', { resource: 'Gold', amount: 500 });
    await send('character.spend', { resource: 'Gold', amount: 300 });
    const gm = await sit(table.gm, PHONE);
    const tour = new Tour(gm, 'correcting');
    const amount = () => gm.dialog.getByLabel('Amount', { exact: true });
    await gm.tab('Feed');

    await gm.onEntry('a troll', 'Correct this');
    expect(await amount().inputValue()).toBe('17');
    await gm.fill({ Amount: 7, Reason: '', 'Why, for the table to read': 'Misread' });
    await shows(gm.dialog, /Corwin.*: Hit points 32 of 34 34 of 34/);
    await tour.dialog();
    await gm.submit();
    expect((await table.gm.get(`/entries/${await table.gm.head()}`)).command.input).toEqual({
      entry: blow.seq,
      input: { amount: 7, reason: null },
      reason: 'Misread',
    });

    await gm.press('All actions');
    await gm.dialog.locator('[data-command="ledger.correct"]').click();
    await gm.fill({ Entry: `#${blow.seq}` });
    await gm.press('Go on');
    expect(await amount().inputValue()).toBe('7');
    await gm.press('Cancel');

    await gm.onEntry('500', 'Correct this');
    await gm.fill({ Amount: 50 });
    await shows(gm.dialog, /would no longer come out the same.*spends 300/);
    await gm.press('Cancel');

    const ana = await sit(table.ana);
    await ana.press(`Entry ${blow.seq}`);
    await ana.offersArrive();
    await isGone(button(ana.page, /^(Correct|Void) this/));
    expect(tour.inspector.faults).toEqual([]);
  });

  it('fills in real dice and initiative, and offers the choices that there were', async () => {
    const table = await running.server.table({ rulesets: [] });
    for (const name of ['Corwin', 'Brand']) await table.gm.send('character.create', { name, hitPoints: 40 });
    await table.gm.send('encounter.start', { characters: ['corwin'], initiative: { corwin: 15 } });
    const fireball = { characters: ['corwin', 'brand'], formula: '2d6', reason: 'a fireball' };
    await table.gm.send('character.damage', { ...fireball, rolled: { roll: [4, 6] } });
    await table.gm.send('character.retire', { character: 'brand' });
    const gm = await sit(table.gm, PHONE);
    await gm.tab('Feed');

    await gm.onEntry(/initiative/i, 'Correct this');
    expect(await gm.dialog.getByLabel('Value 1').inputValue()).toBe('15');
    await gm.press('Cancel');

    await gm.onEntry('a fireball', 'Correct this');
    expect(await gm.dialog.getByLabel(/2d6/).inputValue()).toBe('4, 6');
    await gm.dialog.getByText('More options').click();
    await gm.fill({ 'Half damage': ['Brand'] });
    await shows(gm.dialog, /Brand.*: Hit points 30 of 40 35 of 40/);
    // Playwright's own click would first scroll to the foot of the form, and a thumb does not.
    await gm.dialog.locator('blockquote').scrollIntoViewIfNeeded();
    await button(gm.dialog, 'Correct').dispatchEvent('click');
    await shows(gm.dialog, 'Check the preview, and press again');
    await gm.submit();
    expect((await table.gm.get('/characters/brand')).hitPoints.current).toBe(35);
  });

  sweep('opens the form of every command, in each shape of input that a release has stored', async () => {
    const file = readFileSync(
      new URL('../golden/rules-2/exports/every-command.jsonl', import.meta.url),
      'utf8',
    );
    const caller = running.server.caller((await running.server.admin.ok('POST', '/v1/imports', file)).key);
    const offered = new Set((await caller.all('/commands')).map(({ name }) => name));
    const shapeOf = (command) =>
      command.name +
      JSON.stringify(command.input, (_, part) => (typeof part === 'object' ? part : typeof part));
    const entries = (await caller.all('/entries')).filter(({ command }) => offered.has(command.name));
    const gm = await sit(caller);
    for (const { seq } of new Map(entries.map((entry) => [shapeOf(entry.command), entry])).values()) {
      await gm.press('All actions');
      await gm.dialog.locator('[data-command="ledger.correct"]').click();
      await gm.fill({ Entry: seq });
      await gm.press('Go on');
      await shows(gm.dialog, new RegExp(`(Correct|Void) entry ${seq}`));
      await gm.press('Cancel');
    }
  });
});
