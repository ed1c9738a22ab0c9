import { actor } from '@test/actors';
import { describeInBrowser } from '@test/browser';
import { foundryLines, manyRolls, renderedArchive, TWO_YEARS } from '@test/chat-logs';
import { button, isGone, type Seat, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

/** Drops files together, each given under its name. They are saved in UTF-8, unless they are given as bytes. */
const drop = ({ page }: Seat, files: Record<string, string | number[]>) =>
  page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(files))
      dataTransfer.items.add(
        new File([typeof content === 'string' ? content : new Uint8Array(content)], name),
      );
    document
      .querySelector('main')
      .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);

const PARTY = 'Name,Kind,Player,HP\nMirela,PC,ana,20\nТор,PC,,20\nLich,NPC,,135';

describeInBrowser('moving in', () => {
  const { running, sit } = withSeats();

  it("takes pasted cells and a dropped archive, and shows each player's luck over the years", async () => {
    const table = await running.server.table({ rulesets: [] });
    const gm = await sit(table.gm);
    const { inspector } = new Tour(gm, 'GM');

    await gm.press('Choose a file');
    await gm.dialog
      .getByLabel('Or paste its cells')
      .fill('Name\tPlayer\tHP\tClass\nMirela\tana\t27/40\tBard\nTor\t\t30\t\nLich\t\t135\t');
    await inspector.checkDialog('choosing a file');
    await gm.press('Preview the cells');
    await shows(
      gm.dialog,
      /kind of 2 characters.*Mirela ana .*27\/40 hit points.*class.?: Bard.*Tor A guess/,
    );
    await gm.dialog.getByLabel(/^Kind of .?Tor/).selectOption('pc');
    await shows(gm.dialog, 'kind of 1 character.');
    await inspector.checkDialog('a party');
    await gm.press('Import 3 characters');
    await isGone(gm.dialog);
    await shows(gm.panel('Characters'), /27\/40.*Tor/);
    await shows(gm.panel('Hidden from the players'), 'Lich');

    await drop(gm, { 'Chat Log.html': renderedArchive(TWO_YEARS) });
    await shows(gm.dialog, /New rolls 5 For you alone 1/);
    expect(await gm.dialog.getByLabel('Mirela').inputValue()).toBe('mirela');
    await gm.fill({ 'Tobin R.': 'ben' });
    await inspector.checkDialog('a log');
    await inspector.tabThrough('a log', 'dialog');
    await gm.press('Import 5 rolls');
    await shows(gm.dialog.getByRole('table', { name: 'ana, by year' }), '2019 2 19.0 2020 1 1.0');
    await inspector.checkDialog('luck');
    await gm.press('Done');
    await shows(gm.feed.first(), /^5 past rolls are brought in from Roll20 #/);
    expect(inspector.faults).toEqual([]);

    const ana = await sit(table.ana);
    await ana.tab('Chronicle');
    await shows(ana.panel('Luck over the years'), /ana Ordinary 3 rolls.* ben Ordinary 1 roll/);
    await ana.page.getByLabel('Words to find').fill('tobin');
    await shows(ana.panel('Imported rolls'), 'ben (as Tobin R.) rolled 2d6 in Roll20 on 2019-03-02: 7');
    expect(await ana.html()).not.toMatch(/Keeper|Lich/);
    expect(await button(ana.page, /^Import/).count()).toBe(0);
  });

  it('previews and imports all the files that are dropped together, with notes beside their characters', async () => {
    const table = await running.server.table({ rulesets: [] });
    const gm = await sit(table.gm);
    const { inspector } = new Tour(gm, 'GM');
    await drop(gm, {
      'Chat Log.html': renderedArchive(TWO_YEARS),
      'mirela.json': JSON.stringify(actor()),
      'party.csv': 'Name,Kind,HP,Temp HP,Dex,Gold,Motto\nFay,PC,27/40,3,16,12.5,Onward',
    });
    const fay = gm.dialog.getByRole('listitem').filter({ hasText: 'Fay' });
    await shows(fay, '27/40 hit points · 3 temporary · level 1 · 0 XP · dex +3 · initiative +3 · 12 gold');
    await shows(fay, /dex 16 is \+3.*"12.5" is rounded down to 12/);
    await shows(gm.dialog, /Mirela .*17\/24 hit points.*motto.?: Onward.*New rolls 5/);
    await inspector.checkDialog('several files');
    await gm.press('Import 2 characters and 5 rolls');
    await gm.press('Done', gm.page.getByRole('dialog', { name: '5 rolls imported' }));
    await shows(gm.panel('Characters'), /Mirela.*Fay|Fay.*Mirela/);
    const rolls = await table.gm.all('/events?type=roll.imported');
    expect(rolls.filter(({ data }) => data.character === 'mirela')).toHaveLength(3);
    expect(inspector.faults).toEqual([]);
  });

  it('asks for the alphabet of a spreadsheet that Windows Excel saved', async () => {
    const gm = await sit((await running.server.table({ rulesets: [] })).gm);
    await gm.press('Choose a file');
    const buffer = Buffer.from('Name;Kind;HP\r\nZo\xeb d\x92Arc;PC;27\r\n', 'latin1');
    await gm.dialog.locator('[type=file]').setInputFiles({ name: 'party.csv', mimeType: 'text/csv', buffer });
    await shows(gm.dialog.getByRole('alert'), 'does not say which alphabet');
    await gm.dialog.getByLabel('Alphabet').selectOption({ label: 'Western European' });
    await gm.press('Import 1 character');
    await shows(gm.panel('Characters'), 'Zoë d’Arc');
  });

  it('asks for the alphabet of an actor, alone or among other files', async () => {
    const gm = await sit((await running.server.table({ rulesets: [] })).gm);
    const zoe = [...Buffer.from(JSON.stringify(actor({ name: 'Zoë' })), 'latin1')];
    await drop(gm, { 'zoe.json': zoe });
    await shows(gm.dialog.getByRole('alert'), 'This file does not say which alphabet');
    await gm.page.keyboard.press('Escape');
    await isGone(gm.dialog);
    await drop(gm, { 'zoe.json': zoe, 'party.csv': PARTY });
    await shows(gm.dialog.getByRole('alert'), 'One of these files does not say which alphabet');
    await gm.dialog.getByLabel('Alphabet').selectOption({ label: 'Western European' });
    await gm.press('Import 4 characters');
    await shows(gm.panel('Characters'), 'Zoë');
    await shows(gm.panel('Characters'), 'Тор');
  });

  it('names the file that is refused among several', async () => {
    const gm = await sit((await running.server.table({ rulesets: [] })).gm);
    const log = foundryLines(TWO_YEARS);
    const inCodePage = [...Buffer.from(log.replace('Mirela', 'Zoë'), 'latin1')];
    for (const [files, refusal] of [
      [
        { 'bad.json': '{\n"name":"x",,\n}', 'party.csv': PARTY },
        /bad\.json.?": In line 2, the JSON is broken/,
      ],
      [{ 'cut.db': log.slice(0, -20), 'party.csv': PARTY }, /cut\.db.?": The file is cut off/],
      [{ 'old.db': inCodePage, 'party.csv': PARTY }, /old\.db.?": The file is not valid UTF-8/],
      [
        { 'fvtt-log.txt': '[3/1/2019] Mirela', 'party.csv': PARTY },
        /fvtt-log\.txt.?": .*leaves out the dice/,
      ],
      [{ 'messages.db': log, 'party.csv': 'Name,HP\nFay,#REF!' }, /party\.csv.?": In row 2/],
    ] as const) {
      await drop(gm, files);
      await shows(gm.dialog.getByRole('alert'), refusal);
      await gm.page.keyboard.press('Escape');
      await isGone(gm.dialog);
    }
  });

  it('offers a party to the speakers of the log that comes with it, and imports what it shows', async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.ok('POST', '/imports/characters', 'Name,Kind\nSpy,NPC');
    const gm = await sit(table.gm);
    const speakers = ['Mirela', 'Tor (Ben)', 'Ben', 'Guard', 'Lich', 'Keeper'];
    const log = foundryLines(speakers.map((who, number) => ({ ...TWO_YEARS[0], who, number })));
    await drop(gm, { 'party.csv': `${PARTY}\nBen,PC,,9\nGuard,PC,,9\nGuard,PC,,9`, 'messages.db': log });
    const select = (speaker: string) => gm.panel(/^Who is who/).getByLabel(speaker, { exact: true });
    await shows(select('Mirela'), /^Keep this name Mirela Тор Ben Guard Guard (?!.*(Spy|Lich))/);

    await gm.dialog.getByLabel(/^Kind of .?Lich/).selectOption('pc');
    await gm.fill({ 'Tor (Ben)': 'Тор', Keeper: 'Lich' });
    await gm.dialog.getByLabel(/^Kind of .?Lich/).selectOption('npc');
    await isGone(select('Keeper').locator('option', { hasText: 'Lich' }));
    const shown = await Promise.all(speakers.map((who) => select(who).locator(':checked').textContent()));
    expect(shown).toEqual(['Mirela', 'Тор', 'Ben', ...Array(3).fill('Keep this name')]);

    // An id for a name with no Latin letters depends on the length of the history.
    await table.gm.send('character.create', { name: 'Late', kind: 'pc' });
    await gm.press('Import 6 characters and 6 rolls');
    await gm.press('Done', gm.page.getByRole('dialog', { name: '6 rolls imported' }));
    const names = new Map((await table.gm.all('/characters')).map(({ id, name }) => [id, name]));
    const rolls = await table.gm.all('/events?type=roll.imported');
    const done = new Map(
      rolls.map(({ data }) => [data.speaker, names.get(data.character) ?? 'Keep this name']),
    );
    expect(speakers.map((who) => done.get(who))).toEqual(shown);
  });

  it("shows an actor's slots and hit dice with their maxima, and its notes", async () => {
    const table = await running.server.table({ rulesets: [] });
    const gm = await sit(table.gm);
    // A wizard of level 3 has 3 hit dice, 4 slots of level 1 and 2 of level 2.
    const wizard = {
      type: 'class',
      system: { levels: 3, hitDiceUsed: 1, spellcasting: { progression: 'full' } },
    };
    const file = JSON.stringify(
      actor({ items: [wizard] }, { spells: { spell1: { value: 1 }, spell2: { value: 5 } } }),
    );
    const { sheets } = await table.gm.ok('POST', '/imports/characters?dryRun=true', file);
    expect(sheets[0].maxima).toEqual({ 'hit-dice': 3, 'level-1-slots': 4, 'level-2-slots': 2 });
    expect(sheets[0].notes).toEqual([
      { about: 'Level 2 slots', text: 'The file has 5, which is above the maximum of 2.' },
    ]);

    await drop(gm, { 'mirela.json': file });
    const mirela = gm.dialog.getByRole('listitem').filter({ hasText: 'Mirela' });
    for (const text of ['hit-dice 2/3', 'level-1-slots 1/4', 'level-2-slots 2/2', '35 gp'])
      await shows(mirela, text);
    await shows(mirela, /Level 2 slots.?: The file has 5, which is above the maximum of 2/);
  });

  it('says what to export in place of a file that it cannot read, and gives a long log one line of the feed', async () => {
    const table = await running.server.table({ rulesets: [] });
    const gm = await sit(table.gm);
    const entries = await gm.feed.count();
    await drop(gm, { 'fvtt-log.txt': '[3/1/2019, 8:15:00 PM] Mirela\n1d20 = 20' });
    await shows(gm.dialog.getByRole('alert'), 'leaves out the dice');

    const buffer = Buffer.from(foundryLines(manyRolls(700)));
    await gm.dialog
      .locator('[type=file]')
      .setInputFiles({ name: 'messages.db', mimeType: 'text/plain', buffer });
    await gm.press('Import 700 rolls');
    await gm.press('Done', gm.page.getByRole('dialog', { name: '700 rolls imported' }));
    await gm.look();
    expect(await gm.feed.count()).toBe(entries + 1);
    await gm.page.reload();
    await shows(gm.feed.first(), 'An import of 700 past rolls from Foundry begins');

    await gm.press('Undo');
    await gm.press('Undo these too');
    await isGone(gm.dialog);
    await gm.tab('Chronicle');
    await shows(gm.panel('Luck over the years'), 'Nobody has rolled');
  });

  it('shows a followed roll in the feed at once, with its dice', async () => {
    const table = await running.server.table({ rulesets: [] });
    const ana = await sit(table.ana);
    await table.gm.ok('POST', '/imports/log?follow=changes', foundryLines([TWO_YEARS[1]]));
    await shows(ana.feed.first(), 'Tobin R. rolls 2d6 in Foundry: 7');
    expect(
      await ana.feed
        .first()
        .getByRole('img', { name: /^d6: [34]$/ })
        .count(),
    ).toBe(2);
  });
});
