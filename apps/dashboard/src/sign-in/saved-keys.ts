import { isOnHomeScreen } from '../device.js';
import type { CopyOrigin } from '../ledger/index.js';
import { storedJson, storedValue } from '../storage.js';

/** A key that this browser has signed in with, and the names to list it under on the sign-in page. */
export interface SavedKey {
  readonly key: string;
  readonly campaign: string;
  readonly member: string;
  /** A key that an earlier release saved has none of these. */
  readonly campaignId?: string;
  readonly memberId?: string;
  readonly restoredAt?: string;
  /** The id of an extra key, such as a second device's. A member's main key has none. */
  readonly via?: string;
  /** Whether the server did not know it the last time. */
  readonly wasRefused?: boolean;
  readonly isLastUsed?: boolean;
}

interface Named {
  readonly id: string;
  readonly name: string;
}

export const savedKeyFor = (
  key: string,
  campaign: Named,
  member: Named & { readonly via?: string },
  origin?: CopyOrigin,
): SavedKey => ({
  key,
  campaign: campaign.name,
  member: member.name,
  campaignId: campaign.id,
  memberId: member.id,
  via: member.via,
  restoredAt: origin?.kind === 'restored' ? origin.at : undefined,
});

/** Each tab has its own key, so that one browser can be signed in as two members at once. */
export const keyOfThisTab = storedValue('sessionStorage', 'key');
/** Browsers already hold their keys under the name `seats`, so that name must not change. */
const savedKeysItem = storedJson<SavedKey[]>('seats');

/** Finds the key in pasted text: a key or a whole link, perhaps with quotes or other words around it. */
export function parseKey(pasted: string): string {
  const bare = pasted.trim().replace(/^["'<`]+|["'>`]+$/g, '');
  const linked = /#key=([^&\s]*)/.exec(bare)?.[1];
  try {
    return linked === undefined ? bare : decodeURIComponent(linked);
  } catch {
    return bare;
  }
}

/** Takes the key out of the address, where a shared screen or a copied link would give it away. */
export function keyInAddress(): string | undefined {
  if (!location.hash.startsWith('#key=')) return undefined;
  const key = parseKey(location.hash);
  history.replaceState(null, '', location.pathname);
  keyOfThisTab.set(key || undefined);
  return key || undefined;
}

export function savedKeys(): SavedKey[] {
  try {
    return (savedKeysItem.get() ?? []).filter(({ key }) => typeof key === 'string');
  } catch {
    return [];
  }
}

/** An icon on a home screen starts a new tab each time, so it opens the table where the user last sat, unless they signed out. */
export function keyAtStart(): string | undefined {
  const last = isOnHomeScreen() ? savedKeys().find((saved) => saved.isLastUsed) : undefined;
  const key = keyInAddress() ?? keyOfThisTab.get() ?? last?.key;
  keyOfThisTab.set(key);
  return key;
}

/** What to tell someone who is shown a new key of their own, which may be the only copy. */
export const whereKeyIsSaved = (): string =>
  savedKeysItem.whyUnsaved()
    ? 'This browser could not save it, so copy it now.'
    : 'This browser has saved it, but keep a copy of your own.';

const others = (key: string) => savedKeys().filter((saved) => saved.key !== key);

type Slot = Pick<SavedKey, 'campaignId' | 'memberId' | 'via'>;

const isSameMember = (one: Slot, other: Slot) =>
  one.memberId !== undefined && one.campaignId === other.campaignId && one.memberId === other.memberId;

/** Whether both are one member's main key, or the same extra key of theirs. */
export const isSameSlot = (one: Slot, other: Slot): boolean =>
  isSameMember(one, other) && one.via === other.via;

/** A member has one main key at a time, so a new one takes the place of their last. Extra keys are kept beside it. */
export function saveKey(saved: SavedKey): void {
  const rest = others(saved.key).filter((one) => !isSameSlot(one, saved));
  savedKeysItem.set([{ ...saved, isLastUsed: true }, ...rest.map(({ isLastUsed: _was, ...one }) => one)]);
}

/** A key that is refused is kept, since the server may only have been started on the wrong store. */
export function markRefused(key: string): void {
  const refused = savedKeys().filter((saved) => saved.key === key);
  if (refused.length > 0)
    savedKeysItem.set([...others(key), ...refused.map((saved) => ({ ...saved, wasRefused: true }))]);
}

export const forgetKey = (key: string): void => savedKeysItem.set(others(key));

/** Forgets a key, and every other key of the same member. */
export function forgetMemberWithKey(key: string): void {
  const saved = savedKeys().find((one) => one.key === key) ?? {};
  savedKeysItem.set(others(key).filter((one) => !isSameMember(one, saved)));
}
