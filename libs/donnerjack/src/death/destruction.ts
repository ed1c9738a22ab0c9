import { command, id, Needs, type Play, ReasonInput, refuse, theGm, unknown } from '@ledger/rulebook';
import { findCharacter } from '@ledger/table';
import { avatarDestroyed } from '../avatars/events.js';
import { type Avatar, findAvatar } from '../avatars/state.js';
import { lose } from '../personae/moves.js';
import { personaeIn } from '../personae/state.js';
import { progeDestroyed } from '../proges/events.js';
import { findProge, type Proge } from '../proges/state.js';

export function destroyAvatar(play: Play, { id, name, aion }: Avatar, reason: string | null): void {
  play.emit(avatarDestroyed, { avatar: id, name, character: aion, reason });
  for (const persona of personaeIn(play.world, id)) lose(play, persona);
}

export function destroyProge(play: Play, { id, name, aion }: Proge, reason: string | null): void {
  play.emit(progeDestroyed, { proge: id, name, character: aion, reason });
  for (const persona of personaeIn(play.world, id)) lose(play, persona);
}

class DestroyInput extends ReasonInput {
  @Needs(id, 'An avatar or a proge') target!: string;
}

export const destroy = command({
  name: 'donnerjack.destroy',
  summary: 'Destroy an avatar or a proge. The Personae in it are lost',
  input: DestroyInput,
  sender: theGm,
  decide({ target, reason = null }, play) {
    const avatar = findAvatar(play.world, target);
    const proge = findProge(play.world, target);
    if (avatar) destroyAvatar(play, avatar, reason);
    else if (proge) destroyProge(play, proge, reason);
    else {
      const { name } = findCharacter(play.world, target) ?? unknown('target', target);
      refuse('only-death-takes-a-god', `${name} is no avatar or proge. A god dies by donnerjack.claim.`);
    }
  },
});
