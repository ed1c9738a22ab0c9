import {
  characterId,
  checkControls,
  command,
  controllerOf,
  id,
  listOf,
  name,
  OptionalField,
  ReasonInput,
  RequiredField,
  theGm,
} from '@ledger/rules';
import { checkCanAct, checkPlayerCanAct } from '../aions/down.js';
import { livingAionFor } from '../aions/state.js';
import { avatarId, personaId } from '../choices.js';
import { labelFor } from '../naming.js';
import { moveInto, primaryForm } from '../personae/moves.js';
import { personaeIn } from '../personae/state.js';
import { checkPeace, PeacetimeInput } from '../ticks/peace.js';
import { avatarRenamed, avatarWithdrawn } from './events.js';
import { checkRoomForAvatar, manifestAvatar } from './manifesting.js';
import { avatarOf } from './state.js';

class ManifestInput extends PeacetimeInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @RequiredField(characterId, 'The aion') character!: string;
  @RequiredField(listOf(personaId, { min: 1, max: 50, unique: true }), 'Dormant Personae to put in it')
  personae!: readonly [string, ...string[]];
  @OptionalField(name, "The avatar's name; that of its first Persona by default") name?: string;
}

export const manifest = command({
  name: 'donnerjack.manifest',
  summary: 'Send out an avatar, with some Personae and only their powers',
  input: ManifestInput,
  sender: controllerOf('character'),
  retractable: true,
  decide(input, context) {
    livingAionFor(context, input.character);
    checkCanAct(context, input.character);
    checkPeace(context, input, 'manifest an avatar');
    checkRoomForAvatar(context.state, input.character);
    manifestAvatar(context, input);
  },
});

class WithdrawInput extends PeacetimeInput {
  @RequiredField(avatarId, 'The avatar') avatar!: string;
}

export const withdraw = command({
  name: 'donnerjack.withdraw',
  summary: 'End an avatar. Its Personae lie dormant again',
  input: WithdrawInput,
  sender: {
    role: 'player',
    check: ({ avatar }, context) => checkControls(context, avatarOf(context.state, avatar).aion),
  },
  retractable: true,
  decide(input, context) {
    const { id, name, aion } = avatarOf(context.state, input.avatar);
    checkPlayerCanAct(context, aion);
    checkPeace(context, input, 'withdraw an avatar');
    context.emit(avatarWithdrawn, { avatar: id, name, character: aion, reason: input.reason ?? null });
    for (const persona of personaeIn(context.state, id)) moveInto(context, persona, primaryForm(aion));
  },
});

class RenameInput extends ReasonInput {
  @RequiredField(avatarId, 'The avatar') avatar!: string;
  @RequiredField(name, 'Its new name') name!: string;
}

export const amendAvatar = command({
  name: 'donnerjack.amend-avatar',
  summary: "Correct an avatar's name",
  audit: 'correction',
  input: RenameInput,
  sender: theGm,
  decide({ avatar, name, reason = null }, context) {
    const { aion: character } = avatarOf(context.state, avatar);
    const label = labelFor(context.state, character, avatar, name);
    context.emit(avatarRenamed, { avatar, name, label, character, reason });
  },
});
