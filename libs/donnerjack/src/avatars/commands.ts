import {
  characterId,
  command,
  id,
  listOf,
  name,
  Needs,
  ReasonInput,
  refuse,
  Takes,
  theGm,
} from '@ledger/rulebook';
import { checkControls, controllerOf } from '@ledger/table';
import { actorOf, newActorId } from '../actors.js';
import { livingAion } from '../aions/state.js';
import { avatarId, personaId } from '../inputs.js';
import { dormantPersona, moveInto, primaryForm } from '../personae/moves.js';
import { personaeIn } from '../personae/state.js';
import { checkPeace, PeacetimeInput } from '../ticks/peace.js';
import { avatarManifested, avatarRenamed, avatarWithdrawn } from './events.js';
import { avatarOf, avatarsOf } from './state.js';

const MAX_AVATARS = 50;

class ManifestInput extends PeacetimeInput {
  @Takes(id, 'Derived from the name if left out') id?: string;
  @Needs(characterId, 'The aion') character!: string;
  @Needs(listOf(personaId, { min: 1, max: 50, unique: true }), 'Dormant Personae to put in it')
  personae!: readonly [string, ...string[]];
  @Takes(name, "The avatar's name; that of its first Persona by default") name?: string;
}

export const manifest = command({
  name: 'donnerjack.manifest',
  summary: 'Send out an avatar, with some Personae and only their powers',
  input: ManifestInput,
  sender: controllerOf('character'),
  retractable: true,
  decide(input, play) {
    const { id, character, personae, reason = null } = input;
    livingAion(play.world, character);
    checkPeace(play, input, 'manifest an avatar');
    if (avatarsOf(play.world, character).length >= MAX_AVATARS)
      refuse('too-many-avatars', `An aion has at most ${MAX_AVATARS} avatars. Withdraw one.`);
    const dormant = (persona: string) => dormantPersona(play.world, character, persona);
    const name = input.name ?? dormant(personae[0]).name;
    const avatar = newActorId(play, 'avatar', { id, name });
    play.emit(avatarManifested, { avatar, name, character, reason });
    for (const persona of personae) moveInto(play, dormant(persona), actorOf(play.world, avatar));
  },
});

class WithdrawInput extends PeacetimeInput {
  @Needs(avatarId, 'The avatar') avatar!: string;
}

export const withdraw = command({
  name: 'donnerjack.withdraw',
  summary: 'End an avatar. Its Personae lie dormant again',
  input: WithdrawInput,
  sender: {
    role: 'player',
    check: ({ avatar }, play) => checkControls(play, avatarOf(play.world, avatar).aion),
  },
  retractable: true,
  decide(input, play) {
    const { id, name, aion } = avatarOf(play.world, input.avatar);
    checkPeace(play, input, 'withdraw an avatar');
    play.emit(avatarWithdrawn, { avatar: id, name, character: aion, reason: input.reason ?? null });
    for (const persona of personaeIn(play.world, id)) moveInto(play, persona, primaryForm(aion));
  },
});

class RenameInput extends ReasonInput {
  @Needs(avatarId, 'The avatar') avatar!: string;
  @Needs(name, 'Its new name') name!: string;
}

export const amendAvatar = command({
  name: 'donnerjack.amend-avatar',
  summary: "Correct an avatar's name",
  input: RenameInput,
  sender: theGm,
  decide({ avatar, name, reason = null }, play) {
    play.emit(avatarRenamed, { avatar, name, character: avatarOf(play.world, avatar).aion, reason });
  },
});
