export const LOG_LIMITS = {
  bytes: 256 * 1024 ** 2,
  messages: 1_000_000,
  rolls: 1_000_000,
  rollsInMessage: 100,
  /** All the rolls as JSON, which stay in memory until the whole file has been read. */
  rollBytes: 160 * 1024 ** 2,
  rollBytesInMessage: 64 * 1024,
  skipsListed: 100,
  speakersListed: 200,
  /** The messages of one upload that get an entry each, when a log is followed. */
  followed: 200,
} as const;

export const PARTY_LIMITS = {
  bytes: 64 * 1024 ** 2,
  spreadsheetBytes: 256 * 1024,
  /** An .xlsx file, and also its cells once they are unpacked. */
  workbookBytes: 16 * 1024 ** 2,
  /** The filled cells of a workbook's tables. */
  cells: 100_000,
  characters: 5000,
  skipsListed: 500,
  /** Files that are sent together. */
  files: 100,
  filesBytes: 32 * 1024 ** 2,
} as const;
