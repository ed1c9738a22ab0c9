import { isSameSlot, type SavedKey, savedKeys } from './saved-keys.js';

// Each entry of the tab's history notes who was signed in, so that Back returns from a fork or from another link.
// It holds no key: one that the user has told the browser to forget must not come back that way.

export type HistoryState = Pick<SavedKey, 'campaignId' | 'memberId' | 'via'> & {
  /** The fork that they had entered with that key. */
  readonly fork?: string | undefined;
};

export function noteInHistory({ campaignId, memberId, via }: HistoryState): void {
  history.replaceState({ campaignId, memberId, via }, '');
}

export const forkInHistory = (): string | undefined => (history.state as HistoryState | null)?.fork;

/** Notes a step into a fork or out of it, with the same key. */
export function noteForkInHistory(fork: string | undefined, how: 'pushState' | 'replaceState'): void {
  history[how]({ ...(history.state as HistoryState | null), fork }, '');
}

/** The key to use after Back or Forward, unless it has been forgotten since. */
export const keyFromHistory = (state: HistoryState): string | undefined =>
  savedKeys().find((one) => isSameSlot(one, state))?.key;
