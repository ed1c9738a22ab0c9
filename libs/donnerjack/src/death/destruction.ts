import {
  characterOf,
  command,
  type CommandContext,
  findCharacter,
  listed,
  ReasonInput,
  refuse,
  RequiredField,
  theGm,
  unknown,
} from '@ledger/rules';
import { avatarDestroyed } from '../avatars/events.js';
import { type Avatar, findAvatar } from '../avatars/state.js';
import { avatarOrProgeId } from '../choices.js';
import { lose } from '../personae/moves.js';
import { type Persona, personaeIn } from '../personae/state.js';
import { progeDestroyed } from '../proges/events.js';
import { findProge, type Proge } from '../proges/state.js';

export const REFUSALS = ['only-death-takes-a-god', 'unknown-target'] as const;

export function warnOfLosing(context: CommandContext, lost: readonly Persona[]): void {
  if (lost.length > 0)
    context.quote('warning', () => `${listed(lost.map(({ name }) => name))} would be lost`);
}

export function destroyAvatar(
  context: CommandContext,
  { id, name, aion }: Avatar,
  reason: string | null,
): void {
  context.emit(avatarDestroyed, { avatar: id, name, character: aion, reason });
  for (const persona of personaeIn(context.state, id)) lose(context, persona);
}

export function destroyProge(
  context: CommandContext,
  { id, name, aion }: Proge,
  reason: string | null,
): void {
  context.emit(progeDestroyed, { proge: id, name, character: aion, reason });
  for (const persona of personaeIn(context.state, id)) lose(context, persona);
}

class DestroyInput extends ReasonInput {
  @RequiredField(avatarOrProgeId, 'An avatar or a proge') target!: string;
}

export const destroy = command({
  name: 'donnerjack.destroy',
  summary: 'Destroy an avatar or a proge. The Personae in it are lost',
  input: DestroyInput,
  sender: theGm,
  decide({ target, reason = null }, context) {
    const avatar = findAvatar(context.state, target);
    const proge = findProge(context.state, target);
    const owner = (avatar ?? proge)?.aion;
    // This refuses a hidden god's avatar or proge, since losing its Personae would be public.
    if (owner !== undefined) characterOf(context.state, owner);
    warnOfLosing(context, personaeIn(context.state, target));
    if (avatar) destroyAvatar(context, avatar, reason);
    else if (proge) destroyProge(context, proge, reason);
    else {
      const { label } = findCharacter(context.state, target) ?? unknown('target', target);
      refuse('only-death-takes-a-god', `${label} is no avatar or proge. A god dies by donnerjack.claim.`);
    }
  },
});
