import type { Locator } from 'playwright-core';
import { seatingOf } from '@test/amber';
import { describeInBrowser } from '@test/browser';
import { button, eventually, isGone, PHONE, type Seat, shows, withSeats } from './seat.js';

const isDimmed = (offered: Locator, reason: string) =>
  eventually(async () => {
    expect(await offered.getAttribute('aria-disabled')).toBe('true');
    expect(await offered.getAttribute('title')).toContain(reason);
  });

describeInBrowser('a Trump evening in the dashboard', () => {
  const { gather, running, sit } = withSeats();

  /** The family of test/support/amber.ts, but that Ana plays Fiona too. Only those named sit down at the page. */
  async function amber(changes: object, ...members: string[]) {
    const table = await running.server.table({ rulesets: ['trump'] });
    for (const [command, input] of seatingOf(changes))
      await table.gm.send(command, { ...input, ...(input['player'] === 'cy' && { player: 'ana' }) });
    const rule = (command: string, input = {}) => table.gm.send(`trump.${command}`, input);
    async function link(level = 'surface') {
      await rule('open-contact', { id: 'link', caller: 'corwin', subject: 'eric', level });
    }
    const startFight = () => table.gm.send('encounter.start', { characters: ['corwin', 'eric'] });
    const seats = await Promise.all(members.map((member) => sit(table[member])));
    for (const seat of seats) await seat.tab('Trump');
    return { table, rule, link, startFight, seats };
  }

  const deck = (seat: Seat, holder: string) => seat.page.getByRole('group', { name: `${holder}’s Trumps` });

  async function withCard(seat: Seat, holder: string, subject: string, move: string) {
    await seat.press(`More with the Trump of ${subject}`, deck(seat, holder));
    await seat.press(move);
  }

  it('plays a call and a contest, scrubs back to it, and undoes it', async () => {
    const { gm, ana, ben } = await gather(
      ['trump'],
      [
        ['Corwin', 'ana'],
        ['Eric', 'ben'],
      ],
    );

    await gm.tab('Characters');
    await gm.ask('Edit Trump sheet', { Will: 40 });
    await gm.ask('Take feat', { Feat: 'Basic tricks' });
    await gm.ask('Take feat', { Feat: 'Advanced tricks' });
    await gm.press('Eric’s sheet');
    await gm.ask('Edit Trump sheet', { Will: 2 });
    await gm.tab('Trump');
    await gm.ask('Grant card', { Holder: 'Corwin', Subject: 'Eric' });
    await gm.ask('Grant card', { Holder: 'Corwin', Place: 'Tir-na Nog’th' });

    // The one called learns of the call, and not of the caller or his cards.
    await ana.press('Call Eric');
    await shows(ben.panel('Contacts'), /Someone Ringing Eric/);
    expect(await ben.page.title()).toBe('(1) Test');
    expect(await ben.panel('Contacts').innerHTML()).not.toMatch(/corwin/i);
    expect(await ana.html()).toContain('Tir-na');
    expect(await ben.html()).not.toContain('Tir-na');
    await ben.press('Decline');
    await shows(ana.panel('Contacts'), 'No contact');

    // Will +40 at -5 rolls at least 36, and Will +2 at most 22.
    await ana.press('More with the Trump of Eric');
    await ana.press('Force contact');
    await shows(ana.dialog, /100% to beat Eric, rolling at \+35.*1d8 hit points for forcing contact/);
    await ana.submit();
    await shows(ben.panel('Contests'), 'Corwin tries to force contact on Eric The roll is sealed');
    await shows(gm.panel('Contests'), /Sealed roll: \d\d/);
    await shows(gm.feed.first(), 'rolls 1d20');
    expect(await ben.html()).not.toContain('rolls 1d20');
    await isGone(button(ana.page, 'Resist'));

    await ben.press('Take 10');
    for (const seat of [gm, ana, ben]) {
      await shows(seat.panel('Contacts'), /Corwin Surface Eric.*In conflict/);
      await shows(seat.panel('Latest contests'), 'Succeeded');
      await shows(seat.page.getByRole('list', { name: 'Hit points' }), /Corwin 3[2-9]\/40 Eric 40\/40/);
    }
    await shows(ben.feed, /Corwin rolls 1d20 \(\+40/);

    await ben.press('One entry back');
    await shows(ben.panel('Contests'), 'Corwin tries to force contact on Eric');
    await shows(ben.panel('Contacts'), 'No contact');
    await isGone(button(ben.page, 'Resist'));
    await ben.press('Back to now');

    // The defence depends on the attack.
    await gm.onEntry('Corwin spends', 'Undo this');
    await shows(gm.dialog, /Later play depends on this.*1 later entry.*Eric/);
    await gm.submit();
    for (const seat of [gm, ana, ben]) {
      await shows(seat.panel('Contacts'), 'No contact');
      await shows(seat.page.getByRole('list', { name: 'Hit points' }), 'Corwin 40/40');
      await shows(seat.feed.filter({ hasText: 'Corwin spends' }), 'Undone');
    }
    await gm.press('Redo');
    await shows(ana.panel('Contacts'), 'Corwin Surface Eric');

    await ana.ask('Dominate');
    await ben.press('Resist');
    await shows(
      ben.panel('Contacts'),
      /Corwin dominates Escape .*1d6-1 hit points for struggling to escape Speak$/,
    );
    await ana.press('Pull through');
    await shows(ben.panel('Contacts'), 'No contact');
  });

  it('keeps a trap or a disguise as secret as was chosen', async () => {
    const {
      table,
      seats: [gm, ana],
    } = await amber({}, 'gm', 'ana');
    await withCard(gm, 'Corwin', 'Eric', 'Set a trap as the GM');
    await shows(gm.dialog, 'Only the GM can read this trap');
    await gm.submit({ Effect: 'paralysis' });
    await shows(gm.feed.first(), 'The GM lays a trap on a Trump of Eric: paralysis');
    await withCard(gm, 'Corwin', 'Brand', 'Set a trap as Corwin');
    await shows(gm.dialog, 'whoever plays Corwin can read this trap');
    await gm.submit({ Effect: 'frost' });
    await shows(deck(ana, 'Corwin'), 'Corwin’s trap: frost');
    expect(await ana.html()).not.toContain('paralysis');

    // There is no way to send this but with a mask.
    await withCard(ana, 'Fiona', 'Eric', 'Call in disguise');
    expect(await ana.dialog.getByRole('button').count()).toBe(3);
    await ana.ask('Call as Brand');
    await shows(ana.panel('Contacts'), 'Disguised as Brand');
    expect(await table.gm.all('/trump/contacts')).toMatchObject([{ caller: 'fiona', disguiseAs: 'brand' }]);
  });

  it('gives the GM alone the GM’s fields, and a way to let go for both sides', async () => {
    const {
      table,
      link,
      seats: [gm, ana],
    } = await amber({}, 'gm', 'ana');
    await table.gm.send('campaign.configure', { settings: { trump: { psychicDamage: '2d6' } } });
    await link('deep');
    for (const [seat, count] of [
      [gm, 1],
      [ana, 0],
    ] as const) {
      await withCard(seat, 'Corwin', 'Eric', 'Memorise');
      await shows(seat.dialog, '7 days');
      expect(await seat.dialog.getByText('Known already').count()).toBe(count);
      await seat.press('Cancel');
      await seat.press('More moves for Corwin');
      await seat.press('Psychic attack');
      await shows(seat.dialog, 'to beat Eric');
      expect(await seat.dialog.getByLabel('Damage', { exact: true }).count()).toBe(count);
      await seat.press('Cancel');
    }
    await isGone(button(ana.page, 'Let go, both willing'));
    await gm.press('Let go, both willing');
    await shows(ana.panel('Contacts'), 'No contact');
  });

  it('prepares a hidden NPC, whose card and barrier reach the player at the reveal', async () => {
    const { table, seats } = await amber({}, 'gm', 'ana');
    const [gm, ana] = seats;
    await table.gm.send('character.create', { name: 'Lich', kind: 'npc', hidden: true });
    await gm.tab('Characters');
    await gm.press('Lich’s sheet');
    await gm.ask('Edit Trump sheet', { Will: 12 });
    await gm.ask('Take feat', { Feat: 'Basic tricks' });
    await gm.tab('Trump');
    await gm.ask('Grant card', { Holder: 'Lich', Subject: 'Eric' });
    await gm.ask('Grant card', { Holder: 'Corwin', Subject: 'Lich' });
    await table.gm.send('trump.raise-barrier', { name: 'The crypt', characters: ['lich'], dc: 20 });
    await shows(deck(gm, 'Lich'), 'Eric Secret until Lich is revealed');
    await shows(gm.panel('Barriers and jams'), /The crypt.*Hidden from the players/);
    await table.gm.send('note.add', { text: 'All is ready' });
    await shows(ana.feed.first(), 'All is ready');
    expect(await ana.html()).not.toMatch(/lich|crypt/i);

    await table.gm.send('character.reveal', { character: 'lich' });
    await shows(deck(ana, 'Corwin'), 'Lich');
    await shows(ana.panel('Barriers and jams'), /The crypt.*Covers Lich/);
  });

  it('keeps a jam up, stops just one, and prices its breach', async () => {
    const {
      table,
      rule,
      startFight,
      seats: [ana, ben],
    } = await amber({ corwin: { will: 9 } }, 'ana', 'ben');
    await withCard(ana, 'Corwin', 'Eric', 'Jam');
    await shows(ana.dialog, /the jam will have DC 19.*1d8 hit points for jamming/);
    await ana.press('Cancel');
    await rule('jam', {
      character: 'corwin',
      cards: ['corwin-eric', 'corwin-brand'],
      defense: { willing: true },
    });
    await startFight();
    const jamOn = (seat: Seat, name: string) =>
      seat.page.getByRole('article', { name: `Corwin's jam on ${name}` });
    await ana.press('Stop this jam', jamOn(ana, 'Brand'));
    await isGone(jamOn(ana, 'Brand'));
    await shows(jamOn(ana, 'Eric'), 'Not yet kept up');
    await ana.press('Keep jamming');
    await shows(ana.panel('Round 1'), 'Corwin Maintain');
    await table.gm.send('encounter.next-round');

    // Two cards make DC 10 + 9 - 2, which Will +0 reaches on 4 faces of 20.
    await shows(ben.panel('Round 2'), 'You have seen no action yet');
    await isDimmed(button(ben.page, 'Call Fiona'), "Eric must first breach Corwin's jam on Eric");
    await ben.press('Breach', jamOn(ben, 'Eric'));
    await ben.fill({ Card: 'Trump of Fiona' });
    await shows(ben.dialog, /1d8 hit points.*DC 17.*20% to succeed/);
    await isGone(ben.dialog.getByText('Modifiers'));
  });

  it('forces a ringing call with the Trump that works, and says what a feat or a round forbids', async () => {
    const {
      table,
      rule,
      startFight,
      seats: [ana],
    } = await amber({ corwin: { feats: ['basic-tricks'] } }, 'ana');
    await rule('destroy-card', { card: 'corwin-eric' });
    await rule('grant-card', { holder: 'corwin', subject: 'eric', kind: 'sketch', days: 0 });
    await rule('grant-card', { id: 'good', holder: 'corwin', subject: 'eric' });
    await rule('call', { character: 'corwin', card: 'good' });
    await ana.ask('Force contact', {}, ana.panel('Contacts'));
    const [{ id: contest }] = await table.gm.all('/trump/contests');
    await rule('defend', { character: 'eric', contest, willing: true });
    await startFight();

    await ana.press('Maintain', ana.panel('Contacts'));
    await shows(ana.panel('Round 1'), 'Standard spent');
    await isGone(button(ana.page, 'Maintain'));
    await ana.press('More moves for Corwin');
    await shows(button(ana.page, 'Maintain'), 'Corwin no longer has this round');
    await shows(button(ana.page, 'Dominate'), 'Corwin needs Advanced Trump Tricks to dominate');
  });

  it('lets go of a deep contact by both sides, and steps through to a person', async () => {
    const {
      table,
      startFight,
      rule,
      link,
      seats: [ana, ben],
    } = await amber({}, 'ana', 'ben');
    await link('deep');
    await startFight();
    await ben.press('Maintain');
    await shows(ana.panel('Round 1'), 'Eric Maintain');
    await table.gm.send('encounter.end');
    await isGone(button(ana.page, 'Hang up'));
    await ana.press('Ask to let go');
    await ben.press('Agree');
    await shows(ana.panel('Contacts'), 'No contact');

    await link();
    await shows(button(ana.page, 'Step through'), 'Eric has not agreed. They must offer a hand');
    await ben.press('Offer a hand');
    await shows(ana.panel('Contacts'), 'Eric offers a hand');
    await ana.press('Step through');
    await shows(ben.feed.first(), 'Corwin steps through the Trump to Eric');

    await rule('grant-card', { holder: 'corwin', place: 'Arden' });
    await ana.press('Call Arden');
    await shows(ana.panel('Contacts'), /Arden Step through Hang up/);
    await isGone(button(ana.page, 'Open gate'));
  });

  it('keeps names whole beside a long place name at 320 px', async () => {
    const { table, rule } = await amber({});
    await rule('grant-card', {
      id: 'far',
      holder: 'corwin',
      place: 'The Courts of Chaos, at the very rim of the Abyss',
    });
    await rule('call', { character: 'corwin', card: 'far' });
    const ana = await sit(table.ana, { ...PHONE, viewport: { width: 320, height: 640 } });
    await ana.tab('Trump');
    const { width, height } = await ana.panel('Contacts').getByText('Corwin').first().boundingBox();
    expect(height).toBeLessThan(30);
    expect(width).toBeGreaterThan(40);
    expect(await ana.page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  });

  it('breaks no word on a card, unless it is too long for any card', async () => {
    const { table, rule } = await amber({});
    for (const place of ['Lighthouse of Cabra', 'Gormenghastliness', 'W'.repeat(60)])
      await rule('grant-card', { holder: 'corwin', place });
    const ana = await sit(table.ana, { ...PHONE, viewport: { width: 320, height: 640 } });
    await ana.tab('Trump');
    const countLines = (word: string) =>
      deck(ana, 'Corwin')
        .locator('strong', { hasText: word })
        .evaluate((title, wanted) => {
          const range = title.ownerDocument.createRange();
          const start = title.textContent.indexOf(wanted);
          range.setStart(title.firstChild, start);
          range.setEnd(title.firstChild, start + wanted.length);
          return range.getClientRects().length;
        }, word);
    expect([await countLines('Lighthouse'), await countLines('Gormenghastliness')]).toEqual([1, 1]);
    expect(await ana.page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  });

  it('shows a gate to a third character, whose player steps through', async () => {
    const {
      rule,
      seats: [ana, ben],
    } = await amber({ eric: { will: 19 } }, 'ana', 'ben');
    await rule('open-contact', { caller: 'brand', subject: 'eric' });
    await ben.press('Open gate');
    await shows(ben.dialog, /DC 20.*100% to succeed/);
    await ben.submit();
    await shows(ben.panel('Contacts'), 'Gate open');
    await shows(ana.panel('Contacts'), 'No contact');
    await isGone(ana.panel('Open gates'));
    await ben.ask('Show the gate to someone', { 'Show it to': 'Corwin' });
    await ana.press('Step through to Brand');
    await shows(ben.feed.first(), 'Corwin steps through the Trump to Brand');
    await shows(ana.panel('Open gates'), 'Step through to Eric');
  });

  it('prices a painting, passes its time, shows when a sketch fades, and drops a feat', async () => {
    const artist = { performRanks: 5, perform: 15, character: { xp: 1000 } };
    const {
      table,
      rule,
      link,
      seats: [gm, ben],
    } = await amber({ corwin: artist, eric: { feats: [] } }, 'gm', 'ben');
    await isDimmed(button(ben.page, 'Paint'), 'Eric needs Basic Trump Artist');
    await gm.press('Paint');
    await gm.fill({ Character: 'Corwin', Place: 'Arden', 'Take 10 or 20': '10' });
    await shows(gm.dialog, /100 XP if it succeeds.*DC 25.*100% to succeed, taking 10 for 25.*20 minutes/);
    await gm.submit();
    await gm.press('Pass 20 minutes');
    await isGone(button(gm.page, /^Pass 20/));
    expect((await table.gm.get('')).clock.elapsed).toBe(1200);

    await rule('grant-card', { holder: 'corwin', place: 'Rebma', kind: 'sketch', days: 4 });
    await shows(deck(gm, 'Corwin'), 'Rebma Sketch, fades in 4 days');
    await link();
    await gm.ask('Start a fight', { Characters: ['Corwin', 'Eric'] });
    await gm.press('Next round', gm.panel('Round 1'));
    await shows(gm.dialog, "Corwin's link to Eric will end");
    await gm.press('Cancel');

    await gm.tab('Characters');
    await shows(gm.page.getByRole('main'), /Perform ranks 5.*Rebma \(fades in 4 days\)/);
    await gm.ask('Drop feat', { Feat: 'Advanced artist' });
    await shows(gm.feed.first(), 'Corwin loses Advanced Trump Artist');
  });
});
