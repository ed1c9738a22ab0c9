import type { CampaignClient, Schemas } from '@ledger/client';

export type Point = Schemas['SeriesPoint'];

/** This is more points than a chart has pixels. */
export const MOST_POINTS = 1000;

/**
 * Reads a balance over the whole campaign, oldest first. In a long campaign the series `isThinned`: before the latest
 * changes it has only the first balance and the end of each session.
 */
export async function readWholeSeries(
  api: CampaignClient,
  query: { readonly character: string; readonly of: string; readonly at: number | undefined },
) {
  const { view, seq: at } = await api.snapshot('/series', { ...query, order: 'desc', limit: MOST_POINTS });
  const latest = view.items.toReversed();
  if (view.next === null) return { points: latest, isThinned: false };
  const [first, sessions] = await Promise.all([
    api.get('/series', { ...query, at, limit: 1 }),
    api.all('/series', { ...query, at, per: 'session', limit: MOST_POINTS }),
  ]);
  const earlier = [...first.items, ...sessions].filter(({ seq }) => seq < (latest[0]?.seq ?? 0));
  return { points: [...earlier, ...latest], isThinned: true };
}
