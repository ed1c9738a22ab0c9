import type { Role } from '../audience.js';
import type { State } from '../definitions/event.js';
import { FIRST_RULES } from '../definitions/rule-change.js';
import { slice } from '../definitions/slice.js';
import { type Keyed, lookup } from '../keyed.js';
import { unknown } from '../refusal.js';

export interface Member {
  readonly id: string;
  readonly name: string;
  readonly role: Role;
  readonly revoked: boolean;
}

export interface CampaignSlice {
  readonly id: string;
  readonly name: string;
  readonly rulesets: readonly string[];
  /** Only what the table has chosen; the defaults belong to the rules. */
  readonly settings: Keyed<unknown>;
  /** The rules version that the campaign began under, which decides its default house rules. */
  readonly rules: number;
  readonly members: Keyed<Member>;
  readonly session: { readonly number: number; readonly open: boolean };
}

export const campaign = slice<CampaignSlice>('campaign', {
  id: '',
  name: '',
  rulesets: [],
  settings: {},
  rules: FIRST_RULES,
  members: {},
  session: { number: 0, open: false },
});

/** A member, revoked or not. */
export const memberOf = (state: State, id: string): Member =>
  lookup(campaign.of(state).members, id) ?? unknown('member', id);

export function activeMember(state: State, id: string): Member {
  const member = memberOf(state, id);
  return member.revoked ? unknown('member', id) : member;
}

export function openSession(state: State): number | null {
  const { session } = campaign.of(state);
  return session.open ? session.number : null;
}
