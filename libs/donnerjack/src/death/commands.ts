import {
  badField,
  checkGmGives,
  command,
  flag,
  name,
  Needs,
  oneOf,
  refuse,
  Takes,
  theGm,
} from '@ledger/rulebook';
import { controllerOf, ReasonedInput } from '@ledger/table';
import { aionOf, livingAion, nameOf, type Place, PLACES } from '../aions/state.js';
import { avatarsOf } from '../avatars/state.js';
import { lose } from '../personae/moves.js';
import { personaeOf } from '../personae/state.js';
import { progesOf } from '../proges/state.js';
import { destroyAvatar, destroyProge } from './destruction.js';
import { aionClaimed, aionMoved, aionRevived, moireMarked, trespassMarked } from './events.js';

class MoveInput extends ReasonedInput {
  @Needs(oneOf(PLACES), 'Where the god goes') place!: Place;
  @Takes(name, 'The site there, in your own words') site?: string;
  @Takes(flag, 'GM only: Death has asked the god into Deep Fields, so it is no trespass') invited?: boolean;
}

export const move = command({
  name: 'donnerjack.move',
  summary: 'Take a god to Mount Meru, to Deep Fields or elsewhere',
  input: MoveInput,
  sender: controllerOf('character'),
  retractable: true,
  decide({ character, place, site = null, invited = false, reason = null }, play) {
    checkGmGives(play, { invited });
    if (invited && place !== 'deep-fields') badField('invited', 'is only for a move to deep-fields');
    const from = livingAion(play.world, character).place;
    const trespass = place === 'deep-fields' && from !== place && !invited;
    play.emit(aionMoved, { character, place, site, trespass, reason });
  },
});

class TrespassInput extends ReasonedInput {
  @Takes(flag, 'false pardons it') trespassed?: boolean;
}

export const markTrespass = command({
  name: 'donnerjack.mark-trespass',
  summary: 'Record a trespass in Deep Fields, or pardon one',
  input: TrespassInput,
  sender: theGm,
  decide({ character, trespassed = true, reason = null }, play) {
    aionOf(play.world, character);
    play.emit(trespassMarked, { character, trespassed, reason });
  },
});

class MoireInput extends ReasonedInput {
  @Takes(flag, 'false lifts it') marked?: boolean;
}

export const markMoire = command({
  name: 'donnerjack.mark-moire',
  summary: 'Touch a god with the moiré, the sign that true death is near',
  input: MoireInput,
  sender: theGm,
  decide({ character, marked = true, reason = null }, play) {
    livingAion(play.world, character);
    play.emit(moireMarked, { character, marked, reason });
  },
});

export const claim = command({
  name: 'donnerjack.claim',
  summary: 'Let Death claim a god, whose avatars and proges end and whose Personae are lost',
  input: ReasonedInput,
  sender: theGm,
  decide({ character, reason = null }, play) {
    // Ruling: the moiré is a warning, and no condition of the claim.
    const { place, trespassed } = livingAion(play.world, character);
    if (place === 'mount-meru' && !trespassed) {
      refuse(
        'safe-on-mount-meru',
        `${nameOf(play.world, character)} is on Mount Meru and has not trespassed in Deep Fields, so Death's bargain protects them.`,
      );
    }
    play.emit(aionClaimed, { character, reason });
    for (const avatar of avatarsOf(play.world, character)) destroyAvatar(play, avatar, null);
    for (const proge of progesOf(play.world, character)) destroyProge(play, proge, null);
    for (const persona of personaeOf(play.world, character)) lose(play, persona);
  },
});

export const revive = command({
  name: 'donnerjack.revive',
  summary: 'Bring a claimed god back. What they lost stays lost',
  input: ReasonedInput,
  sender: theGm,
  decide({ character, reason = null }, play) {
    if (!aionOf(play.world, character).dead)
      refuse('aion-alive', `Death has not claimed ${nameOf(play.world, character)}.`);
    play.emit(aionRevived, { character, reason });
  },
});
