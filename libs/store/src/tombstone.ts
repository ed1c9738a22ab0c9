/**
 * What stays of a deleted stream in SQLite and PostgreSQL. As in EventStoreDB, it is a record at a revision that no
 * stream reaches. So no append finds the revision that it expects.
 */
export const TOMBSTONE = { revision: Number.MAX_SAFE_INTEGER, type: '$streamDeleted' } as const;

/** Sorts after every character that a stream's name may hold. */
export const AFTER_ANY_NAME = '~';
