import { adoptErasures, type Erasures, findUnerased, listErasures } from '@ledger/ledger';
import {
  describeError,
  moveIntoPlace,
  openReadOnly,
  openStore,
  StoreFile,
  withPartialFile,
} from '@ledger/store';
import type { BackupFolder } from '../backups/backup-folder.js';
import type { StoreBackups } from '../backups/store-backups.js';
import {
  eraseEndedEndpoints,
  findEndedEndpoints,
  listLiveEndpoints,
  type LiveEndpoints,
} from './ended-webhooks.js';
import { withLedger } from './with-ledger.js';

interface Due extends Erasures {
  readonly endpoints: readonly LiveEndpoints[];
}

/**
 * Erases from each backup what has been erased from its store: deleted campaigns, redacted words and ended webhooks'
 * URLs. It goes by what the files hold, so it is safe to repeat, and reaches a backup that was away the last time.
 * It gives a sentence for each that it could not erase from.
 */
export async function eraseBackups(source: StoreFile, folder: BackupFolder): Promise<string[]> {
  const all = await listAll(source);
  if (isEmpty(all)) return [];
  const failures: string[] = [];
  for (const { file } of folder.backups) {
    try {
      const due = await findDue(file, all);
      if (!isEmpty(due)) await rewrite(file, due);
    } catch (error) {
      failures.push(`Cannot erase from ${file}: ${describeError(error)}. Mend that, or remove the file.`);
    }
  }
  return failures;
}

/** Whether another store's newest backup has a campaign or words that this store has erased. One that is spoilt may have. */
export async function keepsErased({ backups: [newest] }: StoreBackups, source: StoreFile): Promise<boolean> {
  if (!newest) return false;
  const due = await findDue(newest.file, await listAll(source)).catch(() => undefined);
  return !due || due.deletions.length + due.redactions.length > 0;
}

const listAll = (source: StoreFile): Promise<Due> =>
  withLedger(openReadOnly(source.path), async (ledger) => ({
    ...(await listErasures(ledger)),
    endpoints: await listLiveEndpoints(ledger, source),
  }));

const isEmpty = ({ deletions, redactions, endpoints }: Due) =>
  deletions.length + redactions.length + endpoints.length === 0;

function findDue(file: string, all: Due): Promise<Due> {
  return withLedger(openReadOnly(file), async (backup) => ({
    ...(await findUnerased(backup, all)),
    endpoints: await findEndedEndpoints(backup.store, all.endpoints),
  }));
}

/** The erasing is done in a copy, so that a crash cannot spoil the backup. Copying that again leaves no trace. */
function rewrite(file: string, due: Due): Promise<void> {
  return withPartialFile(`${file}.work.db`, async (work) => {
    await StoreFile.reading(file, (backup) => backup.copyInto(work));
    await withLedger(openStore(work), async (ledger) => {
      for (const live of due.endpoints) await eraseEndedEndpoints(ledger.store, live);
      await adoptErasures(ledger, due);
      // The backup may have been made during a purge, whose tables it then has too.
      if (due.endpoints.length > 0) await ledger.store.purge();
    });
    await withPartialFile(file, async (partial) => {
      await StoreFile.reading(work, (erased) => erased.copyInto(partial));
      await StoreFile.reading(partial, (copy) => copy.checkIntegrity());
      moveIntoPlace(partial, file);
    });
  });
}
