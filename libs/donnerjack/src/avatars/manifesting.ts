import { type CommandContext, refuse, type State } from '@ledger/rules';
import { newActorName } from '../actors.js';
import { labelFor } from '../naming.js';
import { dormantPersona, moveInto } from '../personae/moves.js';
import { avatarManifested } from './events.js';
import { avatarOf, avatars } from './state.js';

export const REFUSALS = ['too-many-avatars'] as const;

const MAX_AVATARS = 50;

export function checkRoomForAvatar(state: State, aion: string): void {
  if (avatars.of(state).countWhere('aion', aion) >= MAX_AVATARS)
    refuse('too-many-avatars', `An aion has at most ${MAX_AVATARS} avatars. Withdraw one.`);
}

interface NewAvatar {
  readonly character: string;
  readonly personae: readonly [string, ...string[]];
  readonly id?: string;
  readonly name?: string;
  readonly reason?: string | null;
}

export function manifestAvatar(context: CommandContext, wanted: NewAvatar): void {
  const { id, character, personae, reason = null } = wanted;
  const dormant = (persona: string) => dormantPersona(context.state, character, persona);
  const name = wanted.name ?? dormant(personae[0]).name;
  const { id: avatar, alias } = newActorName(context, 'avatar', character, { id, name });
  const label = labelFor(context.state, character, avatar, name);
  context.emit(avatarManifested, { avatar, alias, name, label, character, reason });
  const form = { kind: 'avatar', aion: character, name: avatarOf(context.state, avatar).name } as const;
  for (const persona of personae) moveInto(context, dormant(persona), { id: avatar, form });
}
