import { LedgerClient } from '@ledger/client';
import { everythingFetchedBy } from '@test/outsider';
import { withSharedServer } from '@test/server';
import { Caller } from '@test/table';

const held = withSharedServer();

/** A GM's key that adds `as` to every request about the campaign. */
class ReadingAs extends Caller {
  constructor(
    gm: Caller,
    private readonly member: string,
  ) {
    super(gm.server, gm.key);
  }

  urlOf(path: string) {
    const url = new URL(super.urlOf(path));
    if (url.pathname.startsWith('/v1/campaigns/') && path !== '/offers')
      url.searchParams.set('as', this.member);
    return url.href;
  }
}

/** Offers are left out, since they are always the key's own. */
const everythingReadBy = async (caller) => ({ ...(await everythingFetchedBy(caller)), '/offers': undefined });

/** Ana plays Seaga and has a secret with the GM. The GM has one alone. If she bids, it is sealed from the GM. */
async function evening({ bid = undefined, plan = 'an ambush' }) {
  const table = await held.server.table({ rulesets: ['donnerjack'] });
  await table.gm.send('session.start');
  await table.gm.send('character.create', { name: 'Seaga', player: 'ana' });
  await table.ana.send('note.add', { text: 'I pocket the ring.', visibility: 'private' });
  await table.gm.send('note.add', { text: plan, visibility: 'blind' });
  await table.gm.send('donnerjack.grant-persona', { character: 'seaga', name: 'Tide' });
  await table.gm.send('donnerjack.place-persona', { persona: 'tide', status: 'lost' });
  await table.gm.send('donnerjack.open-auction', { id: 'the-sea', persona: 'tide', bidders: ['seaga'] });
  if (bid) await table.ana.send('donnerjack.bid', { auction: 'the-sea', character: 'seaga', amount: bid });
  return table;
}

const seenBy = async (caller, seq) => (await caller.get(`/entries/${seq}`)).events.at(-1).seenBy;

describe('reading as a member', () => {
  it('gives the GM exactly what the member gets, on every route, while nothing is sealed from the GM', async () => {
    const { gm, ana } = await evening({});
    expect(await everythingReadBy(new ReadingAs(gm, 'ana'))).toEqual(await everythingReadBy(ana));
  });

  it("tells neither the member's sealed bid nor the GM's own secret", async () => {
    const [one, other] = [await evening({ bid: 3 }), await evening({ bid: 7, plan: 'a feast' })];
    expect(await everythingReadBy(new ReadingAs(one.gm, 'ana'))).toEqual(
      await everythingReadBy(new ReadingAs(other.gm, 'ana')),
    );
    expect(await one.admin.get('/export')).toContain('"amount":3');
  });

  it('is for a GM, of a present member, and only to read', async () => {
    const { gm, ana, admin } = await held.server.table({ rulesets: [] });
    await gm.ok('DELETE', '/members/cy');
    const answer = async (caller, method, path, body?) => {
      const { status, body: problem } = await caller.request(method, path, body);
      return `${status} ${problem.code ?? problem.you?.id}`;
    };
    expect(await answer(gm, 'GET', '?as=Ana')).toBe('200 ana');
    expect(await answer(ana, 'GET', '?as=gm')).toBe('403 gm-only');
    expect(await answer(ana, 'GET', '/stream?as=ben')).toBe('403 gm-only');
    expect(await answer(admin, 'GET', '?as=ana')).toBe('403 gm-only');
    expect(await answer(gm, 'GET', '?as=cy')).toBe('404 unknown-member');
    expect(await answer(gm, 'GET', '?as=ana&as=ben')).toMatch(/^400 /);
    expect(await answer(gm, 'POST', '/commands/note.add?as=ana', { text: 'x' })).toMatch(/^400 /);
    const intents = [{ command: 'note.add' }];
    expect(await answer(gm, 'POST', '/offers', { intents })).toMatch(/^200 /);
    expect(await answer(gm, 'POST', '/offers?as=ana', { intents })).toMatch(/^400 /);
    expect(await answer(gm, 'POST', '/members/ana/key?as=ana')).toMatch(/^400 /);
  });

  it('works through the client, whose stream ends when the member leaves', async () => {
    const { gm } = await held.server.table({ rulesets: [] });
    const asBen = new LedgerClient({ url: held.server.url, key: gm.key }).campaign().as('ben');
    const { view, seq } = await asBen.snapshot('/');
    expect(view.you.id).toBe('ben');
    await expect(asBen.send('note.add', { text: 'x' })).rejects.toMatchObject({ status: 400 });

    await gm.send('note.add', { text: 'a secret', visibility: 'blind' });
    const stream = asBen.stream({ after: seq });
    expect((await stream.next()).value).toMatchObject({ events: [{ sealed: true }] });
    await gm.ok('DELETE', '/members/ben');
    await expect(stream.next()).rejects.toMatchObject({ code: 'unknown-member' });
  });
});

describe('who can see an event today', () => {
  it('follows the sheet, its player and a disclosure', async () => {
    const { gm, ana } = await held.server.table({ rulesets: [] });
    await gm.send('character.create', { name: 'Ogre', kind: 'npc' });
    const { seq } = await gm.send('dice.roll', { character: 'ogre', formula: '1d6' });
    expect(await seenBy(gm, seq)).toEqual({ gm: true, members: [] });
    await gm.send('character.assign', { character: 'ogre', player: 'ben' });
    expect(await seenBy(gm, seq)).toEqual({ gm: true, members: ['ben'] });
    expect(await seenBy(ana, seq)).toBeUndefined();
    await gm.ok('DELETE', '/members/ben');
    expect(await seenBy(gm, seq)).toEqual({ gm: true, members: [] });
    await gm.send('character.open-sheet', { character: 'ogre' });
    expect(await seenBy(ana, seq)).toBe('everyone');
    await gm.send('character.open-sheet', { character: 'ogre', open: false });
    expect(await seenBy(gm, seq)).toEqual({ gm: true, members: [] });
    await gm.send('ledger.disclose', { entry: seq });
    expect(await seenBy(gm, seq)).toBe('everyone');
  });

  it('says that a sealed bid is kept from the GM', async () => {
    const { ana } = await evening({});
    const { events } = await ana.send('donnerjack.bid', {
      auction: 'the-sea',
      character: 'seaga',
      amount: 3,
    });
    expect(events.flatMap((event) => event.seenBy ?? [])).toEqual([{ gm: false, members: ['ana'] }]);
  });
});
