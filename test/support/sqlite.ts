// Tests open SQLite files with the store's own driver. Two copies of SQLite in one process do not see each other's locks.
export { Database } from '../../libs/store/src/sqlite/database.js';
export { backup, DatabaseSync } from '@photostructure/sqlite';
