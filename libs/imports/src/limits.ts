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
} as const;

export const PARTY_LIMITS = {
  bytes: 64 * 1024 ** 2,
  spreadsheetBytes: 256 * 1024,
  characters: 5000,
} as const;
