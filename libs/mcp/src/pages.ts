import type { CampaignClient } from '@ledger/client';
import type { Answer } from './answers.js';

export const PAGE_SIZE = 20;

export type Query = Readonly<Record<string, unknown>>;

export interface Reading {
  readonly path: string;
  readonly query: Query;
  /** Gives what the assistant gets of the view, or of one page of it. */
  readonly show: (view: Record<string, unknown>) => object;
  readonly note?: string | undefined;
}

/** Reads a view. If it is a list, its later pages are read at the same position, so that new play cannot shift them. */
export async function readView(
  campaign: CampaignClient,
  reading: Reading,
  signal: AbortSignal,
): Promise<Answer> {
  const { path, query, show, note } = reading;
  const { view, seq } = await campaign.outside().snapshot(path, query, { signal });
  // The client types a view as an object, and one such as /encounter is null while there is nothing to show.
  if (!(view instanceof Object)) return { data: { value: view } };
  if (!('next' in view && ('items' in view || path === '/diff'))) return { data: show(view), note };
  const { next: after, ...page } = view;
  const position = path === '/diff' ? { to: page.to } : { at: seq };
  const onward = { ...reading, query: { ...query, ...position, after } };
  return {
    data: show(page),
    note,
    more: after === null ? undefined : (later) => readView(campaign, onward, later),
  };
}
