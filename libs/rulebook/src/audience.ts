import { type Audience, EVERYONE } from '@ledger/witness';

export { Audience, EVERYONE } from '@ledger/witness';

export const ROLES = ['gm', 'player', 'observer'] as const;
export type Role = (typeof ROLES)[number];

/** Whoever is asking: a member, or the holder of the admin key. */
export interface Viewer {
  readonly id: string;
  readonly role: Role | 'admin';
  /** The GM who is reading as this member. The viewer filter then shows only what both of them may see. */
  readonly readBy?: Viewer;
  /** The only commands that the viewer's key may send, if it is limited to some: names, and families such as `dice.*`. */
  readonly commands?: readonly string[];
  /** The id of the extra key that the member is using, if it is not their first. */
  readonly via?: string;
  readonly reads?: Reads;
  /** The key reads only what is public, but the answer to its own roll is shown as the member would see it. */
  readonly seesOwnRolls?: true;
  /** In a fork that is open to the table: the original, if the key is of that, and the member's name there. */
  readonly keyOf?: { readonly campaign: string; readonly name: string };
  /** For a webhook, which posts to people away from the table: unsealing shows it nothing more. */
  readonly staysSealed?: true;
}

/** What a key is shown: all that its member may see, or only what an observer does. */
export const READS = ['all', 'public'] as const;
export type Reads = (typeof READS)[number];

export const ADMIN: Viewer = { id: 'admin', role: 'admin' };

/** Someone with no rights at all. No member has an empty id. */
export const THE_PUBLIC: Viewer = { id: '', role: 'observer' };

/** The viewer whose rights apply to what a key reads. A key may act for a member and still read only what is public. */
export const sightOf = (viewer: Viewer): Viewer => (viewer.reads === 'public' ? THE_PUBLIC : viewer);

export const GM_ONLY: Audience = { gm: true };

/** The GM, and whoever plays any of these characters. */
export function gmAndPlayersOf(...characters: string[]): Audience {
  return { gm: true, characters };
}

export function gmAndMember(member: string): Audience {
  return { gm: true, members: [member] };
}

/** The GM, and everyone in any of some audiences that the GM is in. */
export function gmAndAllOf(audiences: readonly Audience[]): Audience {
  const secret = audiences.filter((audience) => audience !== EVERYONE);
  if (secret.length < audiences.length) return EVERYONE;
  const lists = (['members', 'characters', 'sheets'] as const)
    .map((list) => [list, [...new Set(secret.flatMap((one) => one[list] ?? []))]] as const)
    .filter(([, ids]) => ids.length > 0);
  return { gm: true, ...Object.fromEntries(lists) };
}

/** One member, and not even the GM. A GM is handed the players' keys, so the member is shown it only as they send it. */
export function memberOnly(member: string): Audience {
  return { members: [member] };
}

/** What audiences and sentences need to know about characters. */
export interface Cast {
  nameOf(character: string): string | undefined;
  playerOf(character: string): string | undefined;
  hasOpenSheet(character: string): boolean;
}

export function admits(audience: Audience, viewer: Viewer, cast: Cast): boolean {
  if (audience === EVERYONE || viewer.role === 'admin') return true;
  const plays = (character: string) => cast.playerOf(character) === viewer.id;
  return (
    (audience.gm === true && viewer.role === 'gm') ||
    (audience.members?.includes(viewer.id) ?? false) ||
    (audience.characters?.some(plays) ?? false) ||
    (audience.sheets?.some((character) => plays(character) || cast.hasOpenSheet(character)) ?? false)
  );
}
