import { READS, type Reads, type Viewer } from '../audience.js';
import { anyPlayer, command } from '../definitions/command.js';
import type { State } from '../definitions/event.js';
import { OptionalField, RequiredField } from '../input/field.js';
import { flag, id, idIn, name, oneOf } from '../input/field-types.js';
import { namePatterns } from '../name-patterns.js';
import { badField, forbid, refuse, unknown } from '../refusal.js';
import { endWhatKeyMade } from './ending-keys.js';
import {
  codeRedeemed,
  defaultReads,
  extraKeyDeleted,
  extraKeyIdAt,
  extraKeyIssued,
  extraKeysOf,
  findExtraKey,
  outOfScope,
} from './extra-keys.js';
import { makingWith } from './first-keys.js';
import { activeMember } from './state.js';

export const MAX_EXTRA_KEYS = 20;

/** A GM manages anyone's keys, a player their own, and the admin a GM's. */
export function checkManagesKeysOf(state: State, member: string, { id, role }: Viewer): void {
  if (role === 'admin') {
    if (activeMember(state, member).role !== 'gm')
      forbid('gm-only', "The admin key manages only a GM's keys. Ask the GM.");
  } else if (role !== 'gm' && id !== member) forbid('gm-only', "Only the GM manages another member's keys.");
}

export class NewExtraKeyInput {
  @RequiredField(name, 'What the key is for, such as "Dice bot". Everyone sees it') name!: string;
  @OptionalField(
    namePatterns(),
    'The only commands that it may send: names, and families such as `character.*`. `[]` only reads. Left out, it may do all that the member may',
  )
  commands?: readonly string[];
  @OptionalField(
    oneOf(READS),
    "`public` sees what an observer does, and `all` the member's secrets too. Left out, it is `public` for a key with `commands`",
  )
  reads?: Reads;
  @OptionalField(
    flag,
    "For a key that reads what is public: the answer to its own `dice.roll` shows a secret roll, if the member may see it. It then cannot roll with anything on a closed sheet, and rolls a secret saved roll only by `line`, for its member's own character",
  )
  seesOwnRolls?: boolean;
  @OptionalField(
    flag,
    "For a key that reads what is public: give a code in its place, which `POST /key` exchanges for it once. The member's earlier code ends, if it is unused",
  )
  code?: boolean;
}

class IssueInput extends NewExtraKeyInput {
  @RequiredField(idIn('members'), 'The member') member!: string;
}

class DeleteInput {
  @RequiredField(idIn('members'), 'The member') member!: string;
  @RequiredField(id, "The key's id") key!: string;
}

export const issueExtraKey = command({
  name: 'member.issue-key',
  summary: 'Give a member an extra key, for a bot or a second device',
  input: IssueInput,
  sender: anyPlayer,
  permanent: true,
  internal: true,
  decide({ member, name, commands = null, reads = defaultReads(commands), seesOwnRolls, code }, context) {
    const { state, sender, seq } = context;
    checkManagesKeysOf(state, member, sender);
    const holder = activeMember(state, member);
    if (reads !== 'public' && (code || seesOwnRolls))
      badField(code ? 'code' : 'seesOwnRolls', 'is only for a key that reads what is public');
    const keys = extraKeysOf(state, member);
    // Whoever asks for another code has lost the last one, or has shown it to the wrong people.
    const replaced = code ? keys.find((key) => key.code === 'unused') : undefined;
    if (!replaced && keys.length >= MAX_EXTRA_KEYS)
      refuse(
        'too-many-keys',
        `${holder.label} has ${MAX_EXTRA_KEYS} extra keys, the most. Delete one first.`,
      );
    if (replaced)
      context.emit(extraKeyDeleted, { member, key: replaced.id, name: replaced.name, by: sender.id });
    context.emit(extraKeyIssued, {
      member,
      key: extraKeyIdAt(seq),
      name,
      commands,
      reads,
      ...(seesOwnRolls && { seesOwnRolls }),
      ...(code && { code }),
      by: sender.id,
      madeWith: makingWith(context),
    });
  },
});

class RedeemInput {}

export function notACode(): never {
  forbid('not-a-code', 'This is a key, and not a code. If others have seen it, replace it.');
}

/** A code's holder sends it as the extra key that the code is for. */
export const redeemCode = command({
  name: 'member.redeem-code',
  summary: 'Exchange a code for its extra key',
  input: RedeemInput,
  sender: anyPlayer,
  permanent: true,
  internal: true,
  aboutOwnKey: true,
  decide(_, context) {
    const { id, member, name, code } = findExtraKey(context.state, context.sender.via ?? '') ?? notACode();
    if (code !== 'unused')
      forbid('code-spent', 'This code has been used already. If that was not you, delete its key.');
    context.emit(codeRedeemed, { member, key: id, name });
  },
});

export const deleteExtraKey = command({
  name: 'member.delete-key',
  summary: "End one of a member's extra keys, and all that was made with it",
  input: DeleteInput,
  sender: anyPlayer,
  permanent: true,
  internal: true,
  aboutOwnKey: true,
  decide({ member, key }, context) {
    const { state, sender } = context;
    // Strangers may hold a key that only reads, since it can go in a link.
    if (sender.commands && (key !== sender.via || sender.commands.length === 0)) outOfScope(sender.commands);
    checkManagesKeysOf(state, member, sender);
    const found = findExtraKey(state, key);
    if (found?.member !== member) unknown('extra-key', key);
    endWhatKeyMade(context, key);
    context.emit(extraKeyDeleted, { member, key, name: found.name, by: sender.id });
  },
});
