import { ADMIN, importCampaign, Refusal, type Rulebook, rulesMissing } from '@ledger/rulebook';
import { appendSize } from '@ledger/store';
import type { CreatedCampaign, NewCampaign } from '../campaigns/campaign-factory.js';
import type { Idempotency } from '../campaigns/keys.js';
import type { Ledger } from '../campaigns/ledger.js';
import { ENTRY_LIMITS, toRecords } from '../format/records.js';
import type { ExportedEntry } from '../format/shapes.js';
import { isWhole } from '../proof/verifier.js';
import { type Line, Unreadable } from '../proof/lines.js';
import { Spool } from './spool.js';
import { type OpenedExport, openExport, verifyExport } from '../proof/verify-export.js';

function checkImportable(entry: ExportedEntry, { number, text }: Line, rulebook: Rulebook): void {
  if (!isWhole(entry)) {
    const detail = `entry ${entry.seq} is sealed, so this is one member's view. Export with the admin key to get all of it.`;
    throw new Unreadable(number, detail, 'partial-export');
  }
  if (entry.rules > rulebook.version) {
    const detail = `entry ${entry.seq} has rules version ${entry.rules}, and this release has ${rulebook.version}. Upgrade.`;
    throw new Unreadable(number, detail, 'newer-format');
  }
  const mayBeTooLarge = text.length > ENTRY_LIMITS.bytes / 4;
  if (
    entry.events.length > ENTRY_LIMITS.events ||
    (mayBeTooLarge && appendSize(toRecords(entry)) > ENTRY_LIMITS.bytes)
  ) {
    throw new Unreadable(number, `entry ${entry.seq} is larger than any that a ledger writes.`);
  }
}

/** Verifies all of an export into the spool, so that nothing reaches the store unless all of it is sound. */
async function prepareImport(
  { rulebook, factory }: Ledger,
  file: OpenedExport,
  spool: Spool,
  id: string | undefined,
): Promise<NewCampaign> {
  if (id !== undefined) await factory.checkFree(id);
  const { report, line } = await verifyExport(file, rulebook, (entry, line) => {
    checkImportable(entry, line, rulebook);
    return spool.add(line.text);
  });
  if (report.fault) {
    const { entry, check, detail } = report.fault;
    const message = `Line ${line}: entry ${entry} fails the ${check} check. ${detail}`;
    throw new Refusal('malformed', 'unsound-export', message, { line, entry });
  }
  if (report.missingRules) throw rulesMissing(report.missingRules);
  const { campaign } = file.header;
  return {
    wanted: { id: id ?? ((await factory.isFree(campaign)) ? campaign : undefined), name: campaign },
    history: spool.entries(),
    command: importCampaign,
    input: (id) => ({ id }),
    sender: () => ADMIN,
  };
}

export interface ImportOptions {
  readonly id?: string | undefined;
  readonly idempotency?: Idempotency | undefined;
}

/** Makes a campaign from an export. */
export async function importLedger(
  ledger: Ledger,
  bytes: AsyncIterable<Uint8Array>,
  { id, idempotency }: ImportOptions = {},
): Promise<CreatedCampaign> {
  const spool = new Spool();
  try {
    const file = await openExport(bytes);
    return await ledger.factory
      .createOnce({
        scope: importCampaign.name,
        // The header names the last entry's hash, which stands for the whole file.
        content: { id, header: file.header },
        idempotency,
        prepare: () => prepareImport(ledger, file, spool, id),
      })
      .finally(() => file.lines.return());
  } catch (error) {
    if (error instanceof Unreadable)
      throw new Refusal('malformed', error.code, error.message, { line: error.line });
    throw error;
  } finally {
    await spool.close();
  }
}
