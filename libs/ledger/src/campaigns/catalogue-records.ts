import { randomUUID } from 'node:crypto';
import type { Data } from '@ledger/rulebook';
import type { NewRecord, StoredRecord } from '@ledger/store';
import { z } from 'zod';
import { FORMAT, type StoredKey } from '../format/entry.js';
import type { Fingerprint } from '../aggregate/idempotency.js';

export const CAMPAIGN_STREAM = /^campaign-[\da-f-]{36}$/;
const CampaignStream = z.string().regex(CAMPAIGN_STREAM);

const Listing = z.object({
  id: z.string(),
  stream: CampaignStream,
  /** The name it was listed under, for when its own stream cannot be read. */
  name: z.string(),
});
export type Listing = Data<typeof Listing>;

const Deletion = z.object({
  stream: CampaignStream,
  /** An id is usually made from the name, so only its hash is kept. A half-made campaign has none: its id stays free. */
  idHash: z.string().optional(),
  /** For a fork, the hash of its original's id. Its own forks are that campaign's too. */
  originalHash: z.string().optional(),
});
export type Deletion = Data<typeof Deletion>;

/** The request that made a campaign, if it had an Idempotency-Key. It is private, like an entry's private metadata. */
export interface CreationRequest {
  readonly idempotency: Fingerprint;
  readonly key: StoredKey;
}

/** A campaign is listed, then perhaps deleted, and then erased. Only the newest record about it counts. */
export type CatalogueEvent = (
  | {
      readonly type: 'campaign.listed';
      readonly data: Listing;
      readonly request?: CreationRequest | undefined;
    }
  | { readonly type: 'campaign.deleted' | 'campaign.erased'; readonly data: Deletion }
) & {
  /** The revision of the campaign's first record, which keeps its place in lists. That record itself leaves it out. */
  readonly position?: number | undefined;
};

interface Metadata {
  readonly format: number;
  readonly private?: CreationRequest | undefined;
  readonly position?: number | undefined;
}

export function toRecord(event: CatalogueEvent): NewRecord {
  const request = event.type === 'campaign.listed' ? event.request : undefined;
  const metadata: Metadata = { format: FORMAT, private: request, position: event.position };
  const { type, data } = event;
  return { id: randomUUID(), type, data: JSON.stringify(data), metadata: JSON.stringify(metadata) };
}

/** Gives no event for a record that is damaged. */
export function readRecord({ type, data, metadata }: StoredRecord): {
  format: number;
  event?: CatalogueEvent;
} {
  let format = FORMAT;
  try {
    const { private: request, position, ...rest } = JSON.parse(metadata) as Metadata;
    format = rest.format;
    const event: CatalogueEvent =
      type === 'campaign.deleted' || type === 'campaign.erased'
        ? { type, data: Deletion.parse(JSON.parse(data)), position }
        : { type: 'campaign.listed', data: Listing.parse(JSON.parse(data)), request, position };
    return { format, event };
  } catch {
    return { format };
  }
}
