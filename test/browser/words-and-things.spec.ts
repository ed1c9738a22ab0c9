import { seatingOf } from '@test/amber';
import { describeInBrowser } from '@test/browser';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { button, eventually, isGone, PHONE, type Seat, shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

const MEMBERS = ['gm', 'ana', 'ben', 'cy'];

const LETTER = `# Brother

Come to **Cabra**. <script>document.title = 'hacked'</script>

![a map](https://maps.example/cabra.png) [home](#key=stolen)

| Tide | Hour |
| :-: | --: |
| Low | 4 |`;

describeInBrowser('whispers, handouts and items', () => {
  const { running, sit } = withSeats({ args: ALLOW_RECEIVER });
  const listening = withReceiver();

  /** The GM at a desk, and Corwin (ana), Eric (ben) and Fiona (cy) on phones. One webhook has the GM's view, and one the table's. */
  async function gather() {
    const table = await running.server.table({ rulesets: ['trump'], settings: { tableDice: 'all' } });
    for (const [command, input] of seatingOf({ fiona: { intelligence: 20 } }))
      await table.gm.send(command, input);
    await table.gm.send('session.start');
    const { receiver } = listening;
    const inboxes = {
      gm: await receiver.webhook(table.gm, { member: 'gm' }),
      eye: await receiver.webhook(table.gm),
    };
    const [gm, ana, ben, cy] = await Promise.all(
      MEMBERS.map((one) => sit(table[one], one === 'gm' ? {} : PHONE)),
    );
    const seats: Record<string, Seat> = { gm, ana, ben, cy };

    /** Who finds some words on their page, by a search, in their recap and among their webhook's messages. */
    async function whoFinds(words: string) {
      const head = await table.gm.head();
      const found = { page: [], search: [], recap: [], webhook: [] };
      for (const member of [...MEMBERS, 'eye']) {
        const [caller, inbox] = [table[member], inboxes[member]];
        await seats[member]?.look();
        if (inbox) await eventually(async () => expect(inbox.seqs).toContain(head));
        const texts = {
          page: await seats[member]?.html(),
          search: JSON.stringify(await caller.all(`/events?q=${encodeURIComponent(words)}`)),
          recap: await caller.get('/sessions/1/recap?secrets=true'),
          webhook: inbox?.taken.map(({ text }) => text).join(),
        };
        for (const [where, text] of Object.entries(texts))
          if (text?.includes(words)) found[where].push(member);
      }
      return found;
    }

    /** What every step so far has let out, and to whom. Each later step checks it all again. A recap has no handout's text. */
    const known = new Map<string, object>();
    async function expectKnown(secrets: Record<string, string[]>, except: object = {}) {
      for (const [words, who] of Object.entries(secrets))
        known.set(words, {
          page: who.filter((one) => one in seats),
          search: who,
          recap: words === 'Cabra' ? [] : who,
          webhook: who.filter((one) => one in inboxes),
          ...except,
        });
      for (const [words, expected] of known)
        expect([words, await whoFinds(words)]).toEqual([words, expected]);
    }
    return { table, gm, ana, ben, cy, expectKnown };
  }

  async function expectProvenance(seat: Seat, expected: RegExp, truth = false) {
    await seat.tab('Characters');
    await seat.press('All items');
    await seat.press(/^.?Ring.?$/, seat.dialog);
    await shows(seat.dialog.getByRole('region', { name: 'Provenance' }).getByRole('list'), expected);
    expect((await seat.dialog.innerText()).includes('wearer')).toBe(truth);
    await seat.page.keyboard.press('Escape');
  }

  it('hold for each viewer exactly what they may know, through an evening', async () => {
    const { table, gm, ana, ben, cy, expectKnown } = await gather();
    const tours = {
      gm: new Tour(gm, 'words-gm'),
      ana: new Tour(ana, 'words-ana'),
      ben: new Tour(ben, 'words-ben'),
    };

    // The GM prepares a letter, which is no part of the story until it is shown.
    await gm.tab('Journal');
    await gm.ask('New handout', { Title: 'Salt-stained', Text: LETTER });
    await expectKnown({ 'Salt-stained': ['gm'], Cabra: ['gm'] }, { recap: [] });
    await gm.press('Show');
    await gm.fill({ To: ['ana'] });
    await shows(gm.dialog, 'Seen by the GM and ana');
    await gm.submit();
    await tours.gm.screen('Journal');
    await expectKnown({ 'Salt-stained': ['gm', 'ana'], Cabra: ['gm', 'ana'] });

    await ana.tab('Journal');
    await ana.press(/^.?Salt-stained/, ana.panel('Journal'));
    const text = ana.dialog.getByRole('article');
    await shows(text.locator('strong'), 'Cabra');
    await shows(text, /<script>.*\[home]\(#key=stolen\).*Tide Hour/);
    await isGone(text.locator('img, script'));
    await tours.ana.dialog();
    await tours.ana.close();
    await ana.page.setViewportSize(PHONE.viewport);
    await ben.tab('Journal');
    await shows(ben.panel('Journal'), 'Letters, clues');

    // Corwin's player whispers about it, and Eric's replies.
    await ana.tab('Feed');
    await ana.press('Note');
    await ana.fill({ Text: 'Our brother writes', 'Whisper to': ['ben'], 'Speak as': 'Corwin' });
    await shows(ana.dialog, 'Seen by the GM, ana and ben');
    await ana.submit();
    await shows(ben.tabButton('Feed'), /Feed ?1/);
    await ben.tab('Feed');
    await shows(ben.feed.first(), 'Corwin whispers to ben: Our brother writes');
    await ben.ask('Reply', { Text: 'Trump me tonight' });
    await expectKnown({
      'Our brother writes': ['gm', 'ana', 'ben'],
      'Trump me tonight': ['gm', 'ana', 'ben'],
    });
    await ana.page.getByLabel('Who sees the roll').selectOption({ label: 'Whisper to cy' });
    await shows(ana.page.getByRole('form', { name: 'Roll dice' }), 'Seen by the GM, ana and cy');
    await ana.page.getByLabel('Dice formula').fill('1d6 # sleight');
    await ana.press('Roll');
    await shows(cy.ticker, 'sleight');
    await expectKnown({ sleight: ['gm', 'ana', 'cy'] });

    // They speak through a Trump, before and after Fiona listens in.
    await ana.tab('Trump');
    await ana.press('Call Eric');
    await ben.tab('Trump');
    await ben.press('Answer');
    await ana.ask('Speak', { Text: 'Are you alone' });
    await table.cy.send('trump.eavesdrop', {
      character: 'fiona',
      card: 'fiona-eric',
      rolled: { check: [20] },
    });
    await ben.tab('Feed');
    await ben.ask('Reply', { Text: 'Quite alone, at Kolvir' });
    await shows(cy.ticker, 'Eric is overheard saying to Corwin: Quite alone');
    await shows(
      gm.feed.first(),
      /^Eric says to Corwin through the Trump: Quite alone, at Kolvir.*Fiona overhears it/,
    );
    await expectKnown({ 'Are you alone': ['gm', 'ana', 'ben'], Kolvir: MEMBERS, overhears: ['gm'] });
    await tours.ben.screen('Feed', { desktop: false });

    // The party splits a hoard: 100 gold makes 33 each, and leaves 1.
    await gm.tab('Characters');
    await gm.ask('Add gold or the like', { Resource: 'Gold', Amount: 100 });
    await gm.ask('Add an item', { Name: 'Rubies', Quantity: 6 });
    await gm.ask('Add an item', { Name: 'Ring', Truth: 'It withers its wearer' });
    await expectKnown({ withers: ['gm'] }, { recap: [] });
    await cy.tab('Characters');
    const stashOf = (seat: Seat) => seat.panel('The party’s stash');
    const rowOf = (seat: Seat, name: string) => stashOf(seat).getByRole('listitem').filter({ hasText: name });
    await cy.ask('Split');
    await cy.ask('Take', { Quantity: 2 }, rowOf(cy, 'Rubies'));
    await shows(stashOf(gm), /Gold 1 .*4 × .?Rubies/);
    await shows(cy.panel(/Fiona.?’s sheet/), /Gold.*33.*2 × .?Rubies/);
    await expectKnown({ '33 Gold each': [...MEMBERS, 'eye'] });

    // Eric steals the ring, and later learns of the curse.
    await ben.tab('Characters');
    await ben.ask('Take', { Secret: ['Yes'] }, rowOf(ben, 'Ring'));
    await isGone(rowOf(ben, 'Ring'));
    await tours.ben.screen('Characters', { desktop: false });
    await expectKnown({ 'secretly takes': ['gm', 'ben'] });
    const [unmoved, stolen] = [
      /^The stash from #\d+, in session 1$/,
      /^The stash from.*Eric.*Known to the GM and .?ben/,
    ];
    await expectProvenance(gm, stolen, true);
    await expectProvenance(ben, stolen);
    for (const seat of [ana, cy]) await expectProvenance(seat, unmoved);
    await ana.press('Take', rowOf(ana, 'Ring'));
    await ana.offersArrive();
    await ana.dialog.locator('footer .primary').click();
    await shows(ana.dialog, 'Ring is not where you last saw it');
    await ana.press('Cancel');

    await gm.press(/Eric.?’s sheet/);
    await gm.press(/More for .?Ring/);
    await gm.ask(/Identify .?Ring/, { To: ['ben'] });
    await expectKnown({ withers: ['gm', 'ben'] });
    await expectProvenance(ben, stolen, true);

    // The GM undoes the theft. Those who saw it can still read it, struck out, and the curse stays known.
    await gm.onEntry('secretly takes', 'Undo this');
    await rowOf(ben, 'Ring').waitFor();
    await expectKnown({ 'secretly takes': ['gm', 'ben'] }, { search: [], recap: [] });
    for (const seat of [gm, ana, ben, cy]) await expectProvenance(seat, unmoved, [gm, ben].includes(seat));

    await gm.tab('Journal');
    await gm.ask('Show');
    await expectKnown({ 'Salt-stained': [...MEMBERS, 'eye'], Cabra: [...MEMBERS, 'eye'] });
    await ana.tab('Chronicle');
    await ana.page.getByLabel('Words to find').fill('cabra');
    await ana.press(/^Read .?Salt-stained/, ana.panel('Search'));
    await shows(ana.dialog, 'Come to Cabra');
    await cy.tab('Chronicle');
    await cy.page.getByLabel('Words to find').fill('withers');
    await shows(cy.panel('Search'), 'Nothing that you can see matches');
    expect(Object.values(tours).flatMap(({ inspector }) => inspector.faults)).toEqual([]);
  });

  it('let the GM show a secret to some, and never to everyone by leaving them out', async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('note.add', { text: 'Fiona is the traitor', visibility: 'private' });
    const gm = await sit(table.gm);
    await gm.onEntry('traitor', 'Show to some');
    await gm.offersArrive();
    await gm.dialog.locator('footer .primary').click();
    await shows(gm.dialog.getByRole('alert'), 'Choose at least one under “To”');
    await gm.submit({ To: ['ana'] });
    const found = await Promise.all([table.ana, table.ben].map((caller) => caller.all('/events?q=traitor')));
    expect(found.map(({ length }) => length)).toEqual([1, 0]);
  });

  it('keep a long draft through an Escape', async () => {
    const gm = await sit((await running.server.table({ rulesets: [] })).gm);
    const text = 'The rocks drift like clouds. '.repeat(5);
    await gm.tab('Journal');
    await gm.press('New handout');
    await gm.fill({ Text: text });
    await gm.page.keyboard.press('Escape');
    await gm.press('New handout');
    expect(await gm.dialog.getByLabel('Text', { exact: true }).inputValue()).toBe(text);
  });

  it("let a player keep a journal, gear and a description, and erase a handout's every edition", async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Corwin', player: 'ana' });
    const [ana, ben] = await Promise.all([sit(table.ana, PHONE), sit(table.ben)]);
    await ana.ask('Note down gear', { Name: 'Rope' });
    await ana.press('Edit description');
    await ana.press('Add to Fields');
    await ana.submit({ 'Name 1': 'Class', 'Value 1': 'Fighter' });
    await shows(ben.panel(/Corwin.?’s sheet/), /Rope.*noted by ana.*class Fighter/i);

    await ana.tab('Journal');
    await ana.ask('New handout', { Title: 'Diary', Text: 'I live on Quince Lane' });
    await ana.ask('Show', { To: ['ben'] });
    await ana.press(/More for .?Diary/);
    await ana.ask('Edit handout', { Text: 'Quince Lane, by the church' });
    await ben.tab('Journal');
    await ben.press(/^.?Diary/, ben.panel('Journal'));
    await shows(ben.dialog, 'by the church');
    await ben.fill({ Edition: 'Edition 1' });
    await shows(ben.dialog, 'I live on');
    await isGone(button(ben.panel('Journal'), 'Show'));

    await ana.press(/More for .?Diary/);
    await ana.ask('Redact every edition');
    for (const seat of [ana, ben])
      await eventually(async () => expect(await seat.html()).not.toMatch(/Quince|Diary/));
    await ben.page.reload();
    await button(ben.page, /Checked on this device/).waitFor();
  });
});
