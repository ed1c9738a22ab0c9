import { ADMIN, type Role, ROLES } from '../audience.js';
import { anyPlayer, command, theGm } from '../definitions/command.js';
import { newId } from '../ids.js';
import { Needs, Takes } from '../input/field.js';
import { id, idIn, name, oneOf } from '../input/kinds.js';
import { lookup } from '../keyed.js';
import { forbid, refuse } from '../refusal.js';
import { memberAdded, memberKeyReplaced, memberRevoked } from './events.js';
import { activeMember, campaign } from './state.js';

export const MAX_MEMBERS = 500;

export class NewMemberInput {
  @Takes(id, 'Derived from the name if left out') id?: string;
  @Needs(name, 'What the table calls them') name!: string;
  @Needs(oneOf(ROLES), 'A player acts for their own characters; an observer reads what is public')
  role!: Role;
}

class MemberInput {
  @Needs(idIn('members'), 'The member') member!: string;
}

export const addMember = command({
  name: 'member.add',
  summary: 'Give someone a key',
  input: NewMemberInput,
  sender: theGm,
  permanent: true,
  internal: true,
  decide(input, play) {
    const { members } = campaign.of(play.world);
    if (Object.keys(members).length >= MAX_MEMBERS) {
      refuse('too-many-members', `A campaign has at most ${MAX_MEMBERS} members. Replace a key instead.`);
    }
    const member = newId('member', input, play.seq, (id) => id === ADMIN.id || !!lookup(members, id));
    play.emit(memberAdded, { member, name: input.name, role: input.role });
  },
});

export const revokeMember = command({
  name: 'member.revoke',
  summary: "End a member's access",
  input: MemberInput,
  sender: theGm,
  permanent: true,
  internal: true,
  decide({ member }, play) {
    const leaving = activeMember(play.world, member);
    const others = Object.values(campaign.of(play.world).members).filter((other) => other !== leaving);
    if (!others.some(({ role, revoked }) => role === 'gm' && !revoked)) {
      refuse('last-gm', `${leaving.name} is the only GM. Add another GM first, or replace the key instead.`);
    }
    play.emit(memberRevoked, { member });
  },
});

export const replaceKey = command({
  name: 'member.replace-key',
  summary: 'Give a member a new key, and end the old one',
  input: MemberInput,
  sender: anyPlayer,
  permanent: true,
  internal: true,
  decide({ member }, play) {
    const { sender } = play;
    const { role } = activeMember(play.world, member);
    if (sender.role === 'player' && sender.id !== member)
      forbid('gm-only', "Only the GM replaces another member's key.");
    if (sender.role === 'admin' && role !== 'gm')
      forbid('gm-only', "The admin key replaces only a GM's key. Ask the GM.");
    play.emit(memberKeyReplaced, { member, by: sender.id });
  },
});
