import { badField, command, id, listOf, name, Needs, ReasonInput, Takes, theGm } from '@ledger/rulebook';
import { checkControls, ReasonedInput } from '@ledger/table';
import { newActorId } from '../actors.js';
import { enrol } from '../aions/enrolment.js';
import { livingAion } from '../aions/state.js';
import { type Attribute, attribute } from '../attributes.js';
import { progeId } from '../inputs.js';
import { moveInto, primaryForm } from '../personae/moves.js';
import { personaeIn } from '../personae/state.js';
import { checkPeace, PeacetimeInput } from '../ticks/peace.js';
import { progeAmended, progeCreated, progeDismissed } from './events.js';
import { checkRoomForProge, MAX_EMPOWERMENTS, progeOf } from './state.js';

const attributes = listOf(attribute, { max: MAX_EMPOWERMENTS });

class GrantInput extends ReasonedInput {
  @Takes(id, 'Derived from the name if left out') id?: string;
  @Needs(name, "The proge's name") name!: string;
  @Takes(attributes, 'The Attributes haqued into it; just proge by default')
  empowerments?: readonly Attribute[];
}

export const grantProge = command({
  name: 'donnerjack.grant-proge',
  summary: 'Give an aion a proge that was made off stage',
  input: GrantInput,
  sender: theGm,
  decide({ id, character, name, empowerments = ['proge'] as const, reason = null }, play) {
    enrol(play, character);
    livingAion(play.world, character);
    checkRoomForProge(play.world, character);
    const proge = newActorId(play, 'proge', { id, name });
    play.emit(progeCreated, { proge, name, character, empowerments, reason });
  },
});

class AmendInput extends ReasonInput {
  @Needs(progeId, 'The proge') proge!: string;
  @Takes(name, 'A new name') name?: string;
  @Takes(attributes, 'What should count as haqued into it, in order') empowerments?: readonly Attribute[];
}

export const amendProge = command({
  name: 'donnerjack.amend-proge',
  summary: "Correct a proge's name or empowerments",
  input: AmendInput,
  sender: theGm,
  decide(input, play) {
    if (!(input.name ?? input.empowerments)) badField('name', 'or empowerments must be given');
    const was = progeOf(play.world, input.proge);
    const { proge, name = was.name, empowerments = was.empowerments, reason = null } = input;
    play.emit(progeAmended, { proge, name, character: was.aion, empowerments, reason });
  },
});

class DismissInput extends PeacetimeInput {
  @Needs(progeId, 'The proge') proge!: string;
}

export const dismissProge = command({
  name: 'donnerjack.dismiss-proge',
  summary: 'End a proge of your own. The Personae in it lie dormant again',
  input: DismissInput,
  sender: {
    role: 'player',
    check: ({ proge }, play) => checkControls(play, progeOf(play.world, proge).aion),
  },
  retractable: true,
  decide(input, play) {
    const { id, name, aion } = progeOf(play.world, input.proge);
    checkPeace(play, input, 'dismiss a proge');
    play.emit(progeDismissed, { proge: id, name, character: aion, reason: input.reason ?? null });
    for (const persona of personaeIn(play.world, id)) moveInto(play, persona, primaryForm(aion));
  },
});
