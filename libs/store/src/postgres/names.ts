export const CHANNEL = 'campaign_ledger';

/** "CLgr". The advisory lock that lets one server migrate at a time. */
export const MIGRATION_LOCK = 0x434c6772;

/** The advisory lock that appends and the steps of a purge take shared, and each step of a deletion takes exclusively. */
export const APPEND_LOCK = MIGRATION_LOCK + 1;

/** The setting with which a transaction tells the trigger that it means to delete. */
export const DELETING = 'campaign_ledger.deleting';
