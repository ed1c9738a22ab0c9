import type { Role } from '../audience.js';
import type { State } from '../definitions/event.js';
import { FIRST_RULES } from '../definitions/rule-change.js';
import { slice } from '../definitions/slice.js';
import { type Keyed, lookup } from '../keyed.js';
import { labelAmong, looksOf } from '../labels.js';
import { unknown } from '../refusal.js';

export const MAX_MEMBERS = 500;

export interface Member {
  readonly id: string;
  readonly name: string;
  /** The name, with a number if another member had it first, as in "Ana (2)". */
  readonly label: string;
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

/** The label for a member who takes a name. Members who have left keep theirs, since the feed still shows them. */
export function chooseMemberLabel(members: Keyed<Member>, id: string, name: string): string {
  const counts = { looks: new Map<string, number>(), label: new Map<string, number>() };
  const add = (to: Map<string, number>, text: string) => to.set(text, (to.get(text) ?? 0) + 1);
  for (const other of Object.values(members)) {
    if (other.id === id) continue;
    add(counts.looks, looksOf(other.name));
    add(counts.label, looksOf(other.label));
  }
  return labelAmong({ countWhere: (index, key) => counts[index].get(key) ?? 0 }, name);
}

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
