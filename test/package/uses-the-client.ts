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
