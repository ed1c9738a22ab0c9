import { type Audience, EVERYONE } from '../audience.js';
import type { CommandContext } from '../deciding/context.js';
import { withChoices } from '../definitions/choices.js';
import type { Names } from '../definitions/event.js';
import { listOf } from '../input/compound-types.js';
import { OptionalField } from '../input/field.js';
import { idIn } from '../input/field-types.js';
import { listed } from '../phrases.js';
import { activeMember, campaign, MAX_MEMBERS } from './state.js';

const otherMember = withChoices(idIn('members'), ({ state, sender }) =>
  Object.values(campaign.of(state).members).flatMap(({ id, label, revoked }) =>
    revoked || id === sender.id ? [] : { value: id, label },
  ),
);

/** The field `to`. An empty list is refused, since it could mean nobody or everyone. */
export const RecipientsField = (about: string): PropertyDecorator =>
  OptionalField(listOf(otherMember, { min: 1, max: MAX_MEMBERS, unique: true }), about);

/** Who sees what is sent to some members: they, its sender and the GM. With no list, it is for everyone. */
export function audienceOfRecipients(
  { state, sender }: Pick<CommandContext, 'state' | 'sender'>,
  to: readonly string[] | undefined,
): Audience {
  if (to === undefined) return EVERYONE;
  return { gm: true, members: [...new Set([sender.id, ...to.map((id) => activeMember(state, id).id)])] };
}

/** "Ana and Ben", or "everyone". */
export const recipientsText = (to: readonly string[] | undefined, names: Names): string =>
  to ? listed(to.map((id) => names.member(id))) : 'everyone';
