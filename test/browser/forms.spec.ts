import { describeInBrowser } from '@test/browser';
import { button, eventually, isGone, PHONE, shows, withSeats } from './seat.js';

const FOR_SEVERAL = ['character.rest', 'character.reveal', 'encounter.join', 'encounter.leave'];

describeInBrowser('the dashboard’s forms', () => {
  const { running, sit } = withSeats();

  async function seatGm(options?) {
    const table = await running.server.table();
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 10 });
    const lastInput = async () => (await table.gm.get('/entries?order=desc&limit=1')).items[0].command.input;
    return { table, gm: await sit(table.gm, options), lastInput };
  }

  it('give every field of every command a control, and every reference a picker', async () => {
    const { table, gm } = await seatGm();
    // These begin with the choice of an entry or a handout, from which their forms are filled in.
    const chosenFirst = ['ledger.correct', 'handout.show', 'handout.amend'];
    const commands = (await table.gm.all('/commands')).filter(({ name }) => !chosenFirst.includes(name));
    // A hundred and fifty forms by real clicks would take minutes, so this one test clicks from inside the page.
    const forms = await gm.page.evaluate(
      async (names) => {
        const click = async (selector) => {
          document.querySelector(selector).click();
          await new Promise((resolve) => setTimeout(resolve));
        };
        const found = {};
        for (const name of names) {
          await click('[aria-label="All actions"]');
          await click(`[data-command="${name}"]`);
          const fields = [...document.querySelectorAll('dialog :is(form, details) > .fields > .field')];
          found[name] = {
            fields: fields.filter((field) => field.querySelector('input, select, textarea, button, .chips'))
              .length,
            pickers: fields
              .filter((field) => field.querySelector(':scope > select'))
              .map(({ dataset }) => dataset.field),
          };
          await click('dialog [aria-label="Close"]');
        }
        return found;
      },
      commands.map(({ name }) => name),
    );
    expect(commands.length).toBeGreaterThan(100);
    const expectedOf = ({ name, schema: { properties, required = [] } }) => {
      // Real dice get their boxes once the rules have said which there are. Ids and a roll's line are for programs.
      const unasked = ['rolled', 'id', ...(name === 'dice.roll' ? ['line'] : [])];
      // A form asks for one character or for several, and never for both.
      if (properties.character && properties.characters && !required.includes('character'))
        unasked.push(...(FOR_SEVERAL.includes(name) ? ['character'] : ['characters', 'half', 'split']));
      const asked = Object.keys(properties).filter((field) => !unasked.includes(field));
      const references = asked.filter((field) => properties[field]['x-refers-to']);
      return { fields: asked.length, pickers: expect.arrayContaining(references) };
    };
    expect(forms).toEqual(Object.fromEntries(commands.map((one) => [one.name, expectedOf(one)])));
  });

  it('work by keyboard alone, keep what was typed when refused, and hand the focus back', async () => {
    const { gm, lastInput } = await seatGm();
    const { keyboard } = gm.page;
    const hasFocus = (part) =>
      eventually(async () => expect(await part.evaluate((one) => one === document.activeElement)).toBe(true));

    await gm.tabButton('Chronicle').focus();
    await keyboard.press('Control+k');
    await keyboard.type('spend xp');
    await keyboard.press('Enter');
    const amount = gm.dialog.getByLabel('Amount');
    await hasFocus(amount);
    await keyboard.type('lots');
    await keyboard.press('Enter');
    await shows(gm.dialog.getByRole('alert'), 'Amount must be a whole number');
    expect(await amount.getAttribute('aria-invalid')).toBe('true');
    await amount.fill('11');
    await keyboard.press('Enter');
    await shows(gm.dialog.getByRole('alert'), /Corwin.*10/);
    expect(await amount.inputValue()).toBe('11');
    await amount.fill(' 4 ');
    await keyboard.press('Enter');
    await isGone(gm.dialog);
    expect(await lastInput()).toEqual({ character: 'corwin', amount: 4 });
    await hasFocus(gm.tabButton('Chronicle'));

    const menu = button(gm.feed.first(), /^Entry/);
    await shows(gm.feed.first(), 'spends 4 XP');
    await menu.press('Enter');
    await hasFocus(button(gm.page, 'See the table as it was'));
    await keyboard.press('Escape');
    await hasFocus(menu);
  });

  it('start a correction from the sheet and send only what changed, and take real dice', async () => {
    const { gm, lastInput } = await seatGm();
    await gm.press('More for Corwin');
    await gm.press('Correct sheet');
    expect(await gm.dialog.getByLabel('Maximum hit points', { exact: true }).inputValue()).toBe('40');
    await gm.submit({ Level: 3 });
    expect(await lastInput()).toEqual({ character: 'corwin', level: 3 });

    await gm.press('All actions');
    await gm.press(/^Roll dice/, gm.dialog);
    await gm.dialog.getByText('More options').click();
    await gm.submit({ Formula: '2d6+1', 'Roll: 2d6+1': '6, 3' });
    await shows(gm.feed.first(), 'with real dice: 10');
  });

  const open = async (seat, command) => {
    await seat.press('All actions');
    await seat.dialog.locator(`[data-command="${command}"]`).click();
    await seat.offersArrive();
  };

  it('show a player the price and the open choices, say why not the rest, and keep the GM’s fields', async () => {
    const table = await running.server.table({ rulesets: ['trump'] });
    await table.gm.send('character.create', {
      name: 'Corwin',
      player: 'ana',
      hitPoints: 40,
      xp: 5000,
      level: 1,
    });
    await table.gm.send('trump.set-sheet', { character: 'corwin', capable: true });
    const ana = await sit(table.ana, { ...PHONE, viewport: { width: 320, height: 640 } });
    const sent = [];
    ana.page.on('request', (request) => request.url().includes('/commands/') && sent.push(request.url()));
    await ana.tab('Trump');
    await ana.look();
    const paint = button(ana.page, 'Paint');
    expect(await paint.getAttribute('aria-disabled')).toBe('true');
    await paint.press('Enter');
    await shows(ana.page.getByRole('alert'), /Corwin.*Artist/);
    await ana.press('Dismiss');

    for (const feat of ['basic-tricks', 'advanced-tricks', 'sensing', 'basic-artist'])
      await table.gm.send('trump.take-feat', { character: 'corwin', feat });
    await ana.press('Paint');
    await ana.offersArrive();
    expect(await ana.dialog.locator('[data-field="kind"] option').allInnerTexts()).toEqual(['—', 'Sketch']);
    await shows(ana.dialog.locator('[data-field="kind"] li').first(), /^Trump: .*ranks/);
    await ana.fill({ Kind: 'Sketch', Place: 'Arden' });
    await shows(ana.dialog.locator('.quotes'), /Difficulty.*DC \d+.*Time/);
    expect(await ana.dialog.locator('[data-field="modifiers"], [data-field="difficulty"]').count()).toBe(0);
    expect(await ana.dialog.evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
    await ana.submit();
    expect(sent).toHaveLength(1);
  });

  it('warn before an undo that cannot take back a disclosure', async () => {
    const { table, gm } = await seatGm();
    const { seq: entry } = await table.gm.send('note.add', { text: 'Eric did it', visibility: 'private' });
    const { seq: head } = await table.gm.send('ledger.disclose', { entry });
    await shows(button(gm.page, 'Undo').and(gm.page.locator('[title*="Eric did it"]')), 'Undo');
    await gm.press('Undo');
    await shows(gm.dialog, 'What this revealed stays known');
    expect(await table.gm.head()).toBe(head);
    await gm.submit();
    await shows(gm.feed.first(), 'undone');
  });

  it('stay open under the palette, which finds what is no command too', async () => {
    const { gm } = await seatGm();
    const { keyboard } = gm.page;
    await open(gm, 'note.add');
    await keyboard.type('Half a thought');
    await keyboard.press('Control+k');
    for (const [typed, title] of [
      ['invite', 'Invite someone'],
      ['fork', 'Fork'],
      ['export', 'Export'],
      ['hp', 'Heal'],
    ]) {
      await gm.page.getByLabel('Search the actions').fill(typed);
      await shows(gm.page.locator('.palette strong'), title);
    }
    await keyboard.press('Escape');
    await isGone(gm.page.locator('.palette'));
    expect(await gm.dialog.locator('textarea').inputValue()).toBe('Half a thought');
  });

  it('fit a phone, as every tab does, in the dark too', async () => {
    const { table, gm } = await seatGm({ ...PHONE, colorScheme: 'dark' });
    await table.gm.send('character.create', { id: 'long', name: 'W'.repeat(120), hitPoints: 5 });
    await table.gm.send('donnerjack.set-sheet', { character: 'long', hoard: 3 });
    await table.gm.send('trump.open-contact', { caller: 'corwin', subject: 'long' });
    await table.gm.send('ethnis.start-trial', { belligerents: ['corwin', 'long'] });
    await shows(gm.tabButton('Ethnis'), '1');
    const spills = () =>
      gm.page
        .locator('html, main, .feed .scroll, dialog')
        .evaluateAll((parts) =>
          parts.filter((one) => one.scrollWidth > one.clientWidth).map(({ tagName }) => tagName),
        );
    for (const tab of ['Feed', 'Characters', 'Trump', 'Donnerjack', 'Ethnis', 'Chronicle', 'Table']) {
      await gm.tab(tab);
      expect({ tab, spills: await spills() }).toEqual({ tab, spills: [] });
    }
    await gm.press('Change settings');
    expect(await spills()).toEqual([]);
    await gm.press('Cancel');

    const brightness = () =>
      gm.page.evaluate(() =>
        Number(/\d+/.exec(getComputedStyle(document.documentElement).backgroundColor)[0]),
      );
    expect(await brightness()).toBeLessThan(50);
    await gm.press('Signed in as GM');
    await gm.press('Light');
    expect(await brightness()).toBeGreaterThan(200);
  });
});
