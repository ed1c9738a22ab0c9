import { remembered } from '../storage.js';

export interface Seat {
  readonly key: string;
  readonly campaign: string;
  readonly member: string;
}

/** Each tab has a key of its own, so that one browser can sit in two chairs. */
const held = remembered('sessionStorage', 'key');
const kept = remembered('localStorage', 'seats');

export const currentKey = (): string | undefined => held.get();

export const holdKey = (key: string | undefined): void => held.set(key);

/** Takes a key, or a whole link, as chat programs and careless selections leave them. */
export function keyIn(pasted: string): string {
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
  const key = keyIn(location.hash);
  history.replaceState(null, '', location.pathname);
  holdKey(key || undefined);
  return key || undefined;
}

export function seats(): Seat[] {
  try {
    return (JSON.parse(kept.get() ?? '[]') as Seat[]).filter(({ key }) => typeof key === 'string');
  } catch {
    return [];
  }
}

const others = (key: string) => seats().filter((seat) => seat.key !== key);

export const keepSeat = (seat: Seat): void => kept.set(JSON.stringify([seat, ...others(seat.key)]));

export const forgetSeat = (key: string): void => kept.set(JSON.stringify(others(key)));
