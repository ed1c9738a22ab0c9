export * from './errors.js';
export * from './event-store.js';
export { openStore } from './open-store.js';
export { describeStore } from './store-url.js';
