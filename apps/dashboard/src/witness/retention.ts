import { isOnHomeScreen, isSafari } from '../device.js';
import { storedValue } from '../storage.js';

/** How long the browser keeps what it has stored: until the user clears it, while it has room, or for a week's absence. */
export type Retention = 'lasting' | 'while-room' | 'seven-days';

/** Where the page was running when it last asked by itself. */
const asked = storedValue('localStorage', 'asked-to-keep');

/** A page that is served over plain HTTP has no way to ask. */
export const canAskToKeep = (): boolean => 'storage' in navigator;

export async function readRetention(): Promise<Retention> {
  if (canAskToKeep() && (await navigator.storage.persisted().catch(() => false))) return 'lasting';
  return isSafari() && !isOnHomeScreen() ? 'seven-days' : 'while-room';
}

/** Most browsers decide by themselves. Firefox asks the user, who may never answer. */
export async function askToKeep(): Promise<void> {
  if (canAskToKeep()) await navigator.storage.persist().catch(() => false);
}

/** Asks once, and again from a home screen, where a browser is likelier to agree. */
export async function askToKeepOnce(): Promise<void> {
  const place = isOnHomeScreen() ? 'home-screen' : 'browser';
  if ([place, 'home-screen'].includes(asked.get() ?? '')) return;
  asked.set(place);
  if (!asked.whyUnsaved()) await askToKeep();
}
