import { dataOf, GodsTable } from '@test/donnerjack-table';

const SENDERS = { seaga: 'ana', skyga: 'ben', earthma: 'gm' };
const auction = 'sale';

function afterBids(bids: object, { rules = {}, means = {}, favors = [], seedsFirst = false } = {}) {
  const table = new GodsTable(rules).storm();
  table.gm('set-sheet', { character: 'seaga', ...means });
  for (const points of favors) table.gm('grant-favor', { debtor: 'earthma', creditor: 'seaga', points });
  table.gm('destroy', { target: 'storm' });
  table.gm('open-auction', { id: auction, persona: 'weather', bidders: Object.keys(SENDERS) });
  for (const [character, amount] of Object.entries(bids))
    table.play(SENDERS[character], 'bid', { auction, character, amount, seedsFirst });
  return table;
}

const close = (table) => table.gm('close-auction', { auction });
const hoards = (table) => Object.keys(SENDERS).map((god) => table.sheet(god).hoard);

it('suggests the last owner and his Patron', () => {
  expect(afterBids({}).one('personae', 'weather', 'eye')).toMatchObject({
    suggestedBidders: ['skyga', 'earthma'],
    auction,
  });
});

it('destroys the Persona on bids of 10, 10 and 4, and nobody pays', () => {
  const table = afterBids({ seaga: 10, skyga: 10, earthma: 4 });
  close(table);
  expect(table.one('personae', 'weather')).toMatchObject({ status: 'destroyed', owner: null });
  expect(hoards(table)).toEqual([30, 30, 30]);
});

it.each([[{}], [{ seaga: 0, skyga: 0 }]])('leaves the Persona lost on bids of %j', (bids) => {
  const table = afterBids(bids);
  close(table);
  expect(table.one('auctions', auction)).toMatchObject({ status: 'closed', outcome: 'unclaimed' });
  expect(table.one('personae', 'weather').status).toBe('lost');
});

it('leaves a bid of 20 from 8 points, a 3-point Favor and a Seed owing 4 to the runner-up', () => {
  const table = afterBids({ seaga: 20, skyga: 12 }, { means: { hoard: 8, seeds: 1 }, favors: [3] });
  close(table);
  expect(table.sheet('seaga')).toMatchObject({ hoard: 0, seeds: 0 });
  expect(table.view('ben', 'donnerjack/favors')).toMatchObject([
    { debtor: 'seaga', creditor: 'skyga', points: 4 },
  ]);
  expect(table.one('personae', 'weather').provenance).toMatchObject([
    { owner: 'skyga', how: 'granted', price: null },
    { owner: 'seaga', how: 'auction', price: 20 },
  ]);
});

it.each([
  [{}, { hoard: 5, seeds: 2, favors: [4] }],
  [{ seedsFirst: true }, { hoard: 1, seeds: 1, favors: [2, 7, 4] }],
  [
    { seedsFirst: true, rules: { seedValue: 1 } },
    { hoard: 0, seeds: 0, favors: [7, 4] },
  ],
])('pays 12 from 8 points, Favors of 2, 7 and 4 and two Seeds, given %j', (options, left) => {
  const table = afterBids({ seaga: 12 }, { means: { hoard: 8, seeds: 2 }, favors: [2, 7, 4], ...options });
  close(table);
  const { hoard, seeds, favors } = table.sheet('seaga');
  expect({ hoard, seeds, favors: favors.map(({ points }) => points) }).toEqual(left);
});

it.each([[{ skyga: 0 }], [{ skyga: 5, earthma: 5 }]])(
  'waits for a creditor when the others bid %j',
  (others) => {
    const table = afterBids({ seaga: 45, ...others });
    close(table);
    expect(table.sheet('seaga').favors).toMatchObject([{ creditor: null, points: 15, auction }]);
    expect(table.refused('gm', 'name-creditor', { auction, creditor: 'seaga' }).code).toBe('own-creditor');
    table.gm('name-creditor', { auction, creditor: 'skyga' });
    expect(table.sheet('skyga', 'ben').favors).toMatchObject([{ debtor: 'seaga', points: 15 }]);
    expect(table.refused('gm', 'name-creditor', { auction, creditor: 'skyga' }).code).toBe('no-waiting-debt');
  },
);

it.each(['close-auction', 'cancel-auction'])('shows a bid only to its sender until %s', (ending) => {
  const table = afterBids({ seaga: 9, earthma: 3 });
  table.play('ana', 'bid', { auction, character: 'seaga', amount: 2 });
  const amounts = (by) => {
    const { bids, replacedBids } = table.one('auctions', auction, by);
    return [...bids, ...replacedBids].map(({ amount }) => amount ?? 'sealed');
  };
  expect(amounts('ana')).toEqual([2, 'sealed', 9]);
  expect(amounts('gm')).toEqual(['sealed', 3, 'sealed']);
  table.gm(ending, { auction });
  expect(amounts('eye')).toEqual([2, 3, 9]);
  expect(table.one('personae', 'weather').owner).toBe(ending === 'close-auction' ? 'earthma' : null);
});

it('lets the bids of the retired and the uninvited lapse', () => {
  const table = afterBids({ seaga: 9, skyga: 8, earthma: 3 });
  table.send('gm', 'character.retire', { character: 'seaga' });
  table.gm('set-bidders', { auction, bidders: ['earthma'] });
  expect(dataOf(close(table), 'auction-closed')).toMatchObject([
    { winner: 'earthma', price: 3, runnerUp: null },
  ]);
});

it('names the rule that a bad bid or auction breaks', () => {
  const table = afterBids({});
  const bid = (by, more) =>
    table.refused(by, 'bid', { auction, character: 'seaga', amount: 1, ...more }).code;
  const open = (persona) => table.refused('gm', 'open-auction', { persona, bidders: ['seaga'] }).code;
  expect([-1, 1.5, '3', 1e9].map((amount) => bid('ana', { amount }))).toEqual(Array(4).fill('invalid-input'));
  expect(bid('ben', {})).toBe('not-your-character');
  expect([open('tides'), open('weather')]).toEqual(['persona-not-lost', 'persona-at-auction']);
  table.gm('set-bidders', { auction, bidders: ['skyga'] });
  expect(bid('ana', {})).toBe('not-eligible');
  close(table);
  expect(bid('ana', {})).toBe('no-auction');
});

it('suggests only the last owner, if he has no Patron', () => {
  const table = new GodsTable();
  table.gm('place-persona', { persona: 'tides', status: 'lost' });
  expect(table.one('personae', 'tides').suggestedBidders).toEqual(['seaga']);
});

it.each([
  [{ seaga: 11, skyga: 10 }, 'Seaga wins Weather with a bid of 11'],
  [{}, 'Nobody bids for Weather, which stays lost'],
  [
    { seaga: 10, skyga: 10, earthma: 4 },
    'Seaga and Skyga each bid 10, and tear Weather to pieces between them',
  ],
])('tells how bids of %j came out', (bids, text) => {
  const table = afterBids(bids);
  close(table);
  expect(table.feed('eye')).toContainEqual(expect.objectContaining({ text }));
});
