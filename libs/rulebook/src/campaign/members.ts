import { ADMIN, type Role, ROLES } from '../audience.js';
import { withChoices } from '../definitions/choices.js';
import { anyPlayer, command, theGm } from '../definitions/command.js';
import { newId } from '../ids.js';
import { CommandInput } from '../input/command-input.js';
import { RequiredField, OptionalField } from '../input/field.js';
import { id, idIn, name, oneOf } from '../input/field-types.js';
import { lookup } from '../keyed.js';
import { forbid, refuse } from '../refusal.js';
import { endWhatMemberMade, keysEndingWith } from './ending-keys.js';
import { checkManagesKeysOf } from './extra-key-commands.js';
import { hasFirstKeyEnded, makingWith } from './first-keys.js';
import { memberAdded, memberKeyReplaced, memberRenamed, memberRevoked } from './events.js';
import { activeMember, campaign, MAX_MEMBERS, memberOf } from './state.js';

export class NewMemberInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @RequiredField(name, 'What the table calls them') name!: string;
  @RequiredField(oneOf(ROLES), 'A player acts for their own characters; an observer reads what is public')
  role!: Role;
}

class MemberInput {
  @RequiredField(idIn('members'), 'The member') member!: string;
}

export const addMember = command({
  name: 'member.add',
  summary: 'Give someone a key',
  input: NewMemberInput,
  sender: theGm,
  permanent: true,
  internal: true,
  decide(input, context) {
    const { members } = campaign.of(context.state);
    if (Object.keys(members).length >= MAX_MEMBERS) {
      refuse('too-many-members', `A campaign has at most ${MAX_MEMBERS} members. Replace a key instead.`);
    }
    const member = newId('member', input, context.seq, (id) => id === ADMIN.id || !!lookup(members, id));
    context.emit(memberAdded, { member, name: input.name, role: input.role, madeWith: makingWith(context) });
  },
});

const anyMember = withChoices(idIn('members'), ({ state }) =>
  Object.values(campaign.of(state).members).map(({ id, label }) => ({ value: id, label })),
);

class RenameInput extends CommandInput {
  @RequiredField(anyMember, 'The member') member!: string;
  @RequiredField(name, 'What the table calls them from now on') name!: string;
}

export const renameMember = command({
  name: 'member.rename',
  summary: "Correct a member's name; their id and keys stay",
  audit: 'correction',
  input: RenameInput,
  sender: theGm,
  decide({ member, name }, context) {
    const { name: from } = memberOf(context.state, member);
    if (from === name) refuse('nothing-to-change', `${from} already has that name.`);
    context.emit(memberRenamed, { member, from, name });
  },
});

export const revokeMember = command({
  name: 'member.revoke',
  summary: "End a member's access",
  input: MemberInput,
  sender: { role: 'player', check: () => forbid('gm-only', 'Only the GM removes a member.') },
  permanent: true,
  internal: true,
  decide({ member }, context) {
    const leaving = activeMember(context.state, member);
    checkManagesKeysOf(context.state, member, context.sender);
    endWhatMemberMade(context, member);
    const { state } = context;
    const others = Object.values(campaign.of(state).members).filter(
      ({ id, role, revoked }) => role === 'gm' && !revoked && id !== member,
    );
    if (others.length === 0)
      refuse('last-gm', `${leaving.label} is the only GM. Add another GM first, or replace the key instead.`);
    if (others.every(({ id }) => hasFirstKeyEnded(state, id)))
      refuse(
        'last-gm',
        `No other GM would have a key that works. Give one a new key first, with a GM's first key.`,
      );
    context.emit(memberRevoked, { member });
  },
});

export const replaceKey = command({
  name: 'member.replace-key',
  summary: 'Give a member a new key, and end the old one',
  input: MemberInput,
  sender: anyPlayer,
  permanent: true,
  internal: true,
  decide({ member }, context) {
    const { state, sender } = context;
    const { label } = activeMember(state, member);
    checkManagesKeysOf(state, member, sender);
    const madeWith = makingWith(context);
    // An extra key may not replace the key that it came from. If it leaked, its thief could lock the member out.
    if (madeWith !== undefined && keysEndingWith(state, member).has(madeWith))
      forbid(
        'key-made-by-member',
        `This key came from ${label}'s own, and cannot replace it. Use that key, or ask a GM or the admin who can.`,
      );
    endWhatMemberMade(context, member);
    context.emit(memberKeyReplaced, { member, by: sender.id, madeWith });
  },
});
