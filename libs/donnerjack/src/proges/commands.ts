import {
  badField,
  checkControls,
  command,
  id,
  listOf,
  name,
  OptionalField,
  ReasonedInput,
  ReasonInput,
  RequiredField,
  theGm,
} from '@ledger/rules';
import { newActorName } from '../actors.js';
import { checkPlayerCanAct } from '../aions/down.js';
import { ensureAion } from '../aions/enrolment.js';
import { livingAionFor } from '../aions/state.js';
import { type Attribute, attribute } from '../attributes.js';
import { progeId } from '../choices.js';
import { labelFor } from '../naming.js';
import { moveInto, primaryForm } from '../personae/moves.js';
import { personaeIn } from '../personae/state.js';
import { checkPeace, PeacetimeInput } from '../ticks/peace.js';
import { progeAmended, progeCreated, progeDismissed } from './events.js';
import { checkRoomForProge, MAX_EMPOWERMENTS, progeOf } from './state.js';

const attributes = listOf(attribute, { max: MAX_EMPOWERMENTS });

class GrantInput extends ReasonedInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @RequiredField(name, "The proge's name") name!: string;
  @OptionalField(attributes, 'The Attributes haqued into it; just proge by default')
  empowerments?: readonly Attribute[];
}

export const grantProge = command({
  name: 'donnerjack.grant-proge',
  summary: 'Give an aion a proge that was made off stage',
  audit: 'gain',
  input: GrantInput,
  sender: theGm,
  decide({ id, name, character, empowerments = ['proge'] as const, reason = null }, context) {
    ensureAion(context, character);
    livingAionFor(context, character);
    checkRoomForProge(context.state, character);
    const { id: proge, alias } = newActorName(context, 'proge', character, { id, name });
    const label = labelFor(context.state, character, proge, name);
    context.emit(progeCreated, { proge, alias, name, label, character, empowerments, reason });
  },
});

class AmendInput extends ReasonInput {
  @RequiredField(progeId, 'The proge') proge!: string;
  @OptionalField(name, 'A new name') name?: string;
  @OptionalField(attributes, 'What should count as haqued into it, in order')
  empowerments?: readonly Attribute[];
}

export const amendProge = command({
  name: 'donnerjack.amend-proge',
  summary: "Correct a proge's name or empowerments",
  audit: 'correction',
  input: AmendInput,
  sender: theGm,
  decide(input, context) {
    if (!(input.name ?? input.empowerments)) badField('name', 'or empowerments must be given');
    const was = progeOf(context.state, input.proge);
    const { proge, name = was.givenName, empowerments = was.empowerments, reason = null } = input;
    const keepsItsLabel = name === was.givenName && was.name !== name;
    const label = keepsItsLabel ? was.name : labelFor(context.state, was.aion, proge, name);
    context.emit(progeAmended, { proge, name, label, character: was.aion, empowerments, reason });
  },
});

class DismissInput extends PeacetimeInput {
  @RequiredField(progeId, 'The proge') proge!: string;
}

export const dismissProge = command({
  name: 'donnerjack.dismiss-proge',
  summary: 'End a proge of your own. The Personae in it lie dormant again',
  input: DismissInput,
  sender: {
    role: 'player',
    check: ({ proge }, context) => checkControls(context, progeOf(context.state, proge).aion),
  },
  retractable: true,
  decide(input, context) {
    const { id, name, aion } = progeOf(context.state, input.proge);
    checkPlayerCanAct(context, aion);
    checkPeace(context, input, 'dismiss a proge');
    context.emit(progeDismissed, { proge: id, name, character: aion, reason: input.reason ?? null });
    for (const persona of personaeIn(context.state, id)) moveInto(context, persona, primaryForm(aion));
  },
});
