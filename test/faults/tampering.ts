import { query } from '@test/postgres';
import type { RunningStore } from '@test/stores';
import { Database } from '@test/sqlite';

export interface Stored {
  type: string;
  data: string;
  metadata: string;
}

const inMetadata = (edit: (metadata) => unknown) => (record: Stored) => {
  const metadata = JSON.parse(record.metadata);
  edit(metadata);
  return { ...record, metadata: JSON.stringify(metadata) };
};

/** Each is done to an entry of one event, in which the troll loses 7 hit points. */
export const HARMS: Record<string, (record: Stored) => Stored | undefined> = {
  'an edited amount': (record) => ({ ...record, data: record.data.replace('"amount":7', '"amount":1') }),
  'an edited type': (record) => ({ ...record, type: 'hit-points.healed' }),
  'an unknown type': (record) => ({ ...record, type: 'nonsense' }),
  'an edited time': inMetadata(({ entry }) => (entry.at = '2001-01-01T00:00:00.000Z')),
  'an edited hash': inMetadata(({ entry }) => (entry.hash = 'f'.repeat(64))),
  'an edited sender': inMetadata(({ entry }) => (entry.command.by = 'ana')),
  'data cut short': (record) => ({ ...record, data: record.data.slice(0, 9) }),
  'data of another shape': (record) => ({ ...record, data: 'null' }),
  'blank metadata': (record) => ({ ...record, metadata: '' }),
  'no audience': inMetadata((metadata) => delete metadata.audience),
  'no command': inMetadata(({ entry }) => delete entry.command),
  'no seeds': inMetadata(({ entry }) => delete entry.seeds),
  'a missing event': () => undefined,
};

/** Replaces one record behind the ledger's back, as the database's owner could, or removes it if given none. */
export async function overwrite(store: RunningStore, stream: string, revision: number, record?: Stored) {
  if (store.double) {
    const events = store.double.log.events(stream);
    const index = events.findIndex((event) => event.revision === revision);
    if (!record) events.splice(index, 1);
    else
      Object.assign(events[index], {
        type: record.type,
        data: Buffer.from(record.data),
        metadata: Buffer.from(record.metadata),
      });
  } else if (store.url.startsWith('postgres')) {
    await query(store.url, 'DROP TRIGGER IF EXISTS events_refuse_change ON campaign_ledger.events');
    const change = record
      ? 'UPDATE campaign_ledger.events SET type = $3, data = $4, metadata = $5'
      : 'DELETE FROM campaign_ledger.events';
    const values = record ? [record.type, record.data, record.metadata] : [];
    await query(store.url, `${change} WHERE stream = $1 AND revision = $2`, [stream, revision, ...values]);
  } else {
    const db = new Database(store.url, { lockWaitMs: 5000 });
    db.exec('DROP TRIGGER IF EXISTS events_refuse_update; DROP TRIGGER IF EXISTS events_refuse_delete');
    const change = record
      ? 'UPDATE events SET type = :type, data = :data, metadata = :metadata'
      : 'DELETE FROM events';
    const place = 'stream = (SELECT id FROM streams WHERE name = :stream) AND revision = :revision';
    db.prepare(`${change} WHERE ${place}`).run({ ...record, stream, revision });
    db.close();
  }
}
