import type { Role } from '../audience.js';
import type { World } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { type Keyed, lookup } from '../keyed.js';
import { unknown } from '../refusal.js';

export interface Member {
  readonly id: string;
  readonly name: string;
  readonly role: Role;
  readonly revoked: boolean;
}

export interface CampaignState {
  readonly id: string;
  readonly name: string;
  readonly rulesets: readonly string[];
  /** Only what the table has chosen; the defaults belong to the rules. */
  readonly settings: Keyed<unknown>;
  readonly members: Keyed<Member>;
  readonly session: { readonly number: number; readonly open: boolean };
}

export const campaign = slice<CampaignState>('campaign', {
  id: '',
  name: '',
  rulesets: [],
  settings: {},
  members: {},
  session: { number: 0, open: false },
});

export function activeMember(world: World, id: string): Member {
  const member = lookup(campaign.of(world).members, id);
  return member && !member.revoked ? member : unknown('member', id);
}

export function openSession(world: World): number | null {
  const { session } = campaign.of(world);
  return session.open ? session.number : null;
}
