/** Why a store cannot be opened, as the end of a sentence. `openStore` adds which store it was. */
export const NOT_A_LEDGER = 'it holds data that is not a campaign ledger';

export const IS_A_FOLDER = 'it is a folder, so add a file name such as ledger.db';

export function newerFormat(found: number, known: number): string {
  return `its format (${found}) is newer than this version reads (${known}), so upgrade campaign-ledger`;
}

/** A driver's failure in one line. */
export function describeError(error: unknown): string {
  // Node reports a host with several addresses as an AggregateError with no message.
  if (error instanceof AggregateError) return describeError(error.errors[0]);
  const message =
    typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
  return message.replace(/\s+/g, ' ').replace(/[. ]+$/, '');
}
