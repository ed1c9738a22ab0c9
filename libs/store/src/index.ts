export * from './errors.js';
export * from './event-store.js';
export { backUpStore } from './back-up.js';
export { openStore } from './open-store.js';
export { describeStore, sqliteFileOf } from './store-url.js';
export { type Cache, NO_CACHE, openCache } from './cache.js';
export { withTemporaryPaths } from './temporary-paths.js';
export { gather } from './gather.js';
