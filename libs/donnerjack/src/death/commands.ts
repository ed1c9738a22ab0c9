import {
  command,
  type CommandContext,
  controllerOf,
  fits,
  flag,
  GmField,
  name,
  oneOf,
  OptionalField,
  ReasonedInput,
  refuse,
  RequiredField,
  theGm,
  Title,
  unusedIf,
} from '@ledger/rules';
import { checkPlayerCanAct } from '../aions/down.js';
import { aionFor, aionOf, livingAion, livingAionFor, nameOf, type Place, PLACES } from '../aions/state.js';
import { avatarsOf } from '../avatars/state.js';
import { lose } from '../personae/moves.js';
import { personaeOf } from '../personae/state.js';
import { progesOf } from '../proges/state.js';
import { moveTakesATick } from '../rule-changes.js';
import { checkPlayerAtPeace } from '../ticks/peace.js';
import { destroyAvatar, destroyProge, warnOfLosing } from './destruction.js';
import { aionClaimed, aionMoved, aionRevived, moireMarked, type Move, trespassMarked } from './events.js';

export const REFUSALS = ['aion-alive', 'safe-on-mount-meru'] as const;

/** Ruling: to enter Deep Fields is to trespass, unless Death has invited the god. */
const entersDeepFields = (context: CommandContext, character: string, place: Place) =>
  livingAionFor(context, character).place !== place && place === 'deep-fields';

export function warnOfTrespass(context: CommandContext, character: string, place: Place): void {
  if (entersDeepFields(context, character, place))
    context.quote(
      'warning',
      `This is a trespass: Death could then claim ${nameOf(context.state, character)} even on Mount Meru`,
    );
}

export function moveGod(context: CommandContext, move: Omit<Move, 'trespass'>, invited = false): void {
  const trespass = entersDeepFields(context, move.character, move.place) && !invited;
  context.emit(aionMoved, { ...move, trespass });
}

class MoveInput extends ReasonedInput {
  @RequiredField(oneOf(PLACES), 'Where the god goes') place!: Place;
  @OptionalField(name, 'The site there, in your own words') site?: string;
  @Title('Invited by Death')
  @GmField(
    unusedIf(flag, ({ place }) => !fits(place, 'deep-fields') && 'is only for a move to Deep Fields'),
    'Death has asked the god into Deep Fields, so it is no trespass',
  )
  invited?: boolean;
}

export const move = command({
  name: 'donnerjack.move',
  summary: 'Take a god to Mount Meru, to Deep Fields or elsewhere',
  input: MoveInput,
  sender: controllerOf('character'),
  retractable: true,
  decide({ character, place, site = null, invited = false, reason = null }, context) {
    checkPlayerCanAct(context, character);
    if (context.rules.has(moveTakesATick))
      checkPlayerAtPeace(
        context,
        "Inside a conflict a move takes a tick. Choose it as the god's action, with donnerjack.declare.",
      );
    if (!invited) warnOfTrespass(context, character, place);
    moveGod(context, { character, place, site, reason }, invited);
  },
});

class TrespassInput extends ReasonedInput {
  @OptionalField(flag, 'false pardons it') trespassed?: boolean;
}

export const markTrespass = command({
  name: 'donnerjack.mark-trespass',
  summary: 'Record a trespass in Deep Fields, or pardon one',
  input: TrespassInput,
  sender: theGm,
  decide({ character, trespassed = true, reason = null }, context) {
    aionFor(context, character);
    context.emit(trespassMarked, { character, trespassed, reason });
  },
});

class MoireInput extends ReasonedInput {
  @OptionalField(flag, 'false lifts it') marked?: boolean;
}

export const markMoire = command({
  name: 'donnerjack.mark-moire',
  summary: 'Touch a god with the moiré, the sign that true death is near',
  input: MoireInput,
  sender: theGm,
  decide({ character, marked = true, reason = null }, context) {
    livingAionFor(context, character);
    context.emit(moireMarked, { character, marked, reason });
  },
});

export const claim = command({
  name: 'donnerjack.claim',
  summary: 'Let Death claim a god, whose avatars and proges end and whose Personae are lost',
  input: ReasonedInput,
  sender: theGm,
  decide({ character, reason = null }, context) {
    // Ruling: the moiré is a warning, and no condition of the claim.
    const { place, trespassed } = livingAion(context.state, character);
    if (place === 'mount-meru' && !trespassed) {
      refuse(
        'safe-on-mount-meru',
        `${nameOf(context.state, character)} is on Mount Meru and has not trespassed in Deep Fields, so Death's bargain protects them.`,
      );
    }
    warnOfLosing(context, personaeOf(context.state, character));
    context.emit(aionClaimed, { character, reason });
    for (const avatar of avatarsOf(context.state, character)) destroyAvatar(context, avatar, null);
    for (const proge of progesOf(context.state, character)) destroyProge(context, proge, null);
    for (const persona of personaeOf(context.state, character)) lose(context, persona);
  },
});

export const revive = command({
  name: 'donnerjack.revive',
  summary: 'Bring a claimed god back. What they lost stays lost',
  audit: 'correction',
  input: ReasonedInput,
  sender: theGm,
  decide({ character, reason = null }, context) {
    if (!aionOf(context.state, character).dead)
      refuse('aion-alive', `Death has not claimed ${nameOf(context.state, character)}.`);
    context.emit(aionRevived, { character, reason });
  },
});
