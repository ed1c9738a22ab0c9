import { type Ledger, recordsFrom, sideStream } from '@ledger/ledger';
import { type Keyed, webhookAdded } from '@ledger/rulebook';
import { type EventStore, ignoreDeleted, type StoredRecord, type StoreFile } from '@ledger/store';
import { tryParseJson } from '@ledger/witness';
import { z } from 'zod';
import { EndpointStream } from '../webhooks/endpoints/endpoint-stream.js';

const Metadata = z.object({
  entry: z.object({ hash: z.string() }),
  private: z.object({ webhook: z.unknown().optional() }).optional(),
});

const Endpoints = z.object({ byId: z.record(z.string(), z.unknown()) });

/** Which of a campaign's webhook URLs the store still has. */
export interface LiveEndpoints {
  readonly stream: string;
  readonly byId: Keyed<unknown>;
  /** The records of earlier releases' webhooks that have ended, whose URLs were inside them. */
  readonly emptied: readonly StoredRecord[];
}

const metadataOf = (record: StoredRecord | undefined) =>
  Metadata.safeParse(tryParseJson(record?.metadata ?? '')).data;

/** For each campaign that has had a webhook. */
export async function listLiveEndpoints(ledger: Ledger, file: StoreFile): Promise<LiveEndpoints[]> {
  const live: LiveEndpoints[] = [];
  for (const { stream } of await ledger.listings()) {
    const saved = await new EndpointStream(ledger.store, stream).read().catch(ignoreDeleted);
    if (!saved || saved.revision < 0) continue;
    const added = file.recordsOfType(stream, webhookAdded.type);
    const emptied = added.filter((record) => metadataOf(record)?.private?.webhook === undefined);
    live.push({ stream, byId: saved.byId, emptied });
  }
  return live;
}

/** Those of the campaigns for which a copy of the store has a URL that the store has not. It only reads. */
export async function findEndedEndpoints(
  copy: EventStore,
  campaigns: readonly LiveEndpoints[],
): Promise<LiveEndpoints[]> {
  const found: LiveEndpoints[] = [];
  for (const live of campaigns)
    if ((await hasEnded(copy, live)) || (await stillHolding(copy, live)).length > 0) found.push(live);
  return found;
}

export async function eraseEndedEndpoints(copy: EventStore, live: LiveEndpoints): Promise<void> {
  const holding = await stillHolding(copy, live);
  if (holding.length > 0) await copy.redact(live.stream, holding);
  const endpoints = new EndpointStream(copy, live.stream);
  const { byId, revision } = await endpoints.read();
  const kept = Object.entries(byId).filter(([id]) => id in live.byId);
  await endpoints.write({ byId: Object.fromEntries(kept) }, revision);
  await endpoints.removeRecordsBefore(revision + 1);
}

async function hasEnded(copy: EventStore, { stream, byId }: LiveEndpoints): Promise<boolean> {
  try {
    for await (const records of recordsFrom(copy, sideStream(stream, 'endpoints'), 0)) {
      const ids = records.flatMap(({ data }) =>
        Object.keys(Endpoints.safeParse(tryParseJson(data)).data?.byId ?? {}),
      );
      if (ids.some((id) => !(id in byId))) return true;
    }
  } catch (error) {
    ignoreDeleted(error);
  }
  return false;
}

/** The store's records, for those that the copy has with a URL inside. */
async function stillHolding(copy: EventStore, { stream, emptied }: LiveEndpoints): Promise<StoredRecord[]> {
  const holding: StoredRecord[] = [];
  for (const record of emptied) {
    const read = await copy.read(stream, record.revision, { count: 1 }).catch(ignoreDeleted);
    const there = metadataOf(read?.records[0]);
    if (there?.private?.webhook && there.entry.hash === metadataOf(record)?.entry.hash) holding.push(record);
  }
  return holding;
}
