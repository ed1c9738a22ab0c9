// Compiled, never run: against the built package it shows that the types are there and that they refuse mistakes.
import { type Character, type EventOf, LedgerClient, type View } from 'campaign-ledger/client';

const campaign = new LedgerClient({ url: 'http://127.0.0.1:3000', key: 'amber.00' }).campaign();

export async function accepted(id: string): Promise<unknown[]> {
  const entry = await campaign.send('dice.roll', { formula: '1d20', visibility: 'private' });
  const totals: number[] = entry.events.flatMap((event) =>
    'type' in event && event.type === 'dice.rolled' ? event.data.total : [],
  );
  await campaign.send('session.start');
  await campaign.send('custom.record', { type: 'clock.ticked', text: 'Tick', data: { filled: [3, null] } });
  const head: number = (await campaign.get('/')).head.seq;
  const one: Character = await campaign.get(`/characters/${id}`, { at: head });
  const every: Character[] = await campaign.all('/characters', { at: undefined });
  const balances: number[] = (await campaign.all(`/characters/${id}/statement`, { of: 'xp' })).map(
    ({ balance }) => balance,
  );
  const stats: View<'/stats/dice'> = await campaign.get('/stats/dice', { source: 'table' });
  const faces = (rolled: EventOf<'dice.rolled'>): number[] => rolled.data.faces;
  const sealed: number = (await campaign.get(`/entries/${head}`)).events.filter((e) => 'sealed' in e).length;
  for await (const { items } of campaign.live('/series', { per: 'session' }))
    balances.push(...items.map(({ value }) => value));
  return [totals, one, every, balances, stats.rolls, faces, sealed];
}

export async function refused(): Promise<unknown[]> {
  return [
    // @ts-expect-error There is no such command.
    await campaign.send('dice.throw', { formula: '1d20' }),
    // @ts-expect-error A note needs its text.
    await campaign.send('note.add'),
    // @ts-expect-error A roll has no such visibility.
    await campaign.send('dice.roll', { formula: '1d20', visibility: 'loud' }),
    // @ts-expect-error There is no such view.
    await campaign.get('/dragons'),
    // @ts-expect-error A diff needs its start.
    await campaign.get('/diff'),
    // @ts-expect-error A character has no such field.
    (await campaign.get('/characters/corwin')).mana,
    // @ts-expect-error The statistics are not a list.
    await campaign.all('/stats/dice'),
  ];
}

interface Heist {
  commands: { 'heist.tick': { clock: string }; 'heist.regroup': { note?: string } };
  views: { '/heist/crew': { lookout: string | null } };
  lists: { '/heist/clocks': { id: string; filled: number } };
  events: { 'heist.clock-ticked': { ticks: number } };
}

export async function outside(id: string): Promise<unknown[]> {
  await campaign.send('campaign.configure', {
    rulesets: ['trump', 'heist'],
    settings: { heist: { pushCost: 3 } },
  });
  const any = campaign.outside();
  const types: string[] = (await any.send('heist.tick', { clock: id })).events.flatMap((event) =>
    'type' in event ? event.type : [],
  );
  const unknowns: unknown[] = [
    (await any.get('/heist/crew')).lookout,
    (await any.all('/heist/clocks'))[0]?.filled,
  ];

  const heist = campaign.outside<Heist>();
  await heist.send('heist.regroup');
  const ticks: number[] = (await heist.send('heist.tick', { clock: id })).events.flatMap((event) =>
    'type' in event && event.type === 'heist.clock-ticked' ? event.data.ticks : [],
  );
  const lookout: string | null = (await heist.get('/heist/crew', { at: 7 })).lookout;
  const filled: number[] = [
    (await heist.get(`/heist/clocks/${id}`)).filled,
    ...(await heist.get('/heist/clocks')).items.map((clock) => clock.filled),
    ...(await heist.all('/heist/clocks', { only: 'current' })).map((clock) => clock.filled),
  ];
  // @ts-expect-error A tick needs its clock.
  await heist.send('heist.tick');
  // @ts-expect-error There is no such command.
  await heist.send('heist.tock', { clock: id });
  // @ts-expect-error The crew is not a list.
  await heist.all('/heist/crew');
  // @ts-expect-error A field of unknown type must be checked before it is used.
  const unchecked: number = (await any.get('/heist/crew')).noise;
  // @ts-expect-error One of our own games still has its house rules checked.
  await campaign.send('campaign.configure', { settings: { tableDice: 'loud' } });
  return [types, unknowns, ticks, lookout, filled, unchecked];
}
