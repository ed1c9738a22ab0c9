import { type EventStore, ignoreDeleted, type StoredRecord } from '@ledger/store';
import { isBeforePlay } from '../format/records.js';
import { CAMPAIGN_STREAM } from './catalogue-records.js';
import type { Catalogue } from './catalogue.js';

/** A copy is written without a pause, but is then folded before it is listed, which takes longer the longer it is. */
const QUIET = { ms: 5000, msPerRecord: 0.5 };

/**
 * Marks as deleted what is left of creations, forks and imports that were cut off. Such a stream is not in the
 * catalogue, has never been played in, and has stopped growing. If its maker was only slow, the catalogue refuses it
 * afterwards, so a sweep never takes a campaign whose key anyone was given. Says whether it found any.
 */
export async function sweep(
  store: EventStore,
  catalogue: Catalogue,
  wait: (ms: number) => Promise<void>,
): Promise<boolean> {
  const streams = await store.list('campaign-');
  await catalogue.refresh();
  // A listing that cannot be read may be any stream's.
  if (!catalogue.known.isWhole) return false;

  const lastOf = (stream: string) => store.readLast(stream).catch(ignoreDeleted);
  const suspects: { stream: string; last: StoredRecord }[] = [];
  for (const stream of streams.filter((name) => CAMPAIGN_STREAM.test(name))) {
    const last = catalogue.known.findLatest(stream) ? undefined : await lastOf(stream);
    if (last && isBeforePlay(last)) suspects.push({ stream, last });
  }

  let waited = 0;
  for (const { stream, last } of suspects.sort((a, b) => a.last.revision - b.last.revision)) {
    const quiet = QUIET.ms + QUIET.msPerRecord * last.revision;
    await wait(quiet - waited);
    waited = quiet;
    if ((await lastOf(stream))?.revision === last.revision) await catalogue.abandon(stream);
  }
  return suspects.length > 0;
}
