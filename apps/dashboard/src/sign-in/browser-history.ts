import { type SavedKey, savedKeys } from './saved-keys.js';

// Each entry of the tab's history notes who was signed in, so that Back returns from a fork or from another link.
// It holds no key: one that the user has told the browser to forget must not come back that way.

export type HistoryState = Pick<SavedKey, 'campaignId' | 'memberId'>;

export function noteInHistory({ campaignId, memberId }: HistoryState): void {
  history.replaceState({ campaignId, memberId }, '');
}

/** The key to use after Back or Forward, unless it has been forgotten since. */
export const keyFromHistory = ({ campaignId, memberId }: HistoryState): string | undefined =>
  savedKeys().find((one) => one.campaignId === campaignId && one.memberId === memberId)?.key;
