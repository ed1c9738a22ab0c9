import {
  badField,
  CharacterInput,
  command,
  controllerOf,
  flag,
  id,
  listOf,
  name,
  nested,
  oneOf,
  OptionalField,
  ReasonInput,
  refuse,
  RequiredField,
  theGm,
  unknown,
} from '@ledger/rules';
import { addToHoard, preparePayment } from '../aions/hoard.js';
import { pointsAudience } from '../aions/state.js';
import { type Attribute, attribute } from '../attributes.js';
import { algorithmId } from '../choices.js';
import { newName } from '../naming.js';
import { checkMayBuy } from '../ticks/peace.js';
import {
  algorithmBought,
  algorithmRemoved,
  algorithmsOf,
  findAlgorithm,
  MAX_STEPS,
  STEP_ACTIONS,
  type StepAction,
} from './state.js';

export const REFUSALS = ['too-many-algorithms', 'unknown-algorithm'] as const;

const MAX_ALGORITHMS = 100;

/** One point, doubled for each Attack, Defend or Disrupt. */
const costOf = (steps: readonly StepInput[]) => 2 ** steps.filter(({ action }) => action !== 'haque').length;

class StepInput {
  @RequiredField(oneOf(STEP_ACTIONS), 'What the step does') action!: StepAction;
  @OptionalField(attribute, 'Its Attribute; only a Core step may leave it to the GM') attribute?: Attribute;
  @OptionalField(flag, 'Whether it draws on a Persona, which is named each time the algorithm is declared')
  core?: boolean;
}

class BuyInput extends CharacterInput {
  @OptionalField(id, 'Its alias, which commands take in place of its id. Derived from the name if left out')
  id?: string;
  @RequiredField(name, "The algorithm's name") name!: string;
  @RequiredField(listOf(nested(StepInput), { min: 2, max: MAX_STEPS }), 'One a tick')
  steps!: readonly StepInput[];
}

export const buyAlgorithm = command({
  name: 'donnerjack.buy-algorithm',
  summary: 'Buy an algorithm: 1 point, doubled for each Attack, Defend or Disrupt in it',
  input: BuyInput,
  sender: controllerOf('character'),
  decide(input, context) {
    checkMayBuy(context, 'An algorithm');
    const { character, name } = input;
    const steps = input.steps.map(({ action, attribute = null, core = false }, index) => {
      if (attribute === null && !core)
        badField(`steps[${index}].attribute`, 'is required unless the step is Core');
      return { action, attribute, core };
    });
    const known = algorithmsOf(context.state, character);
    if (known.length >= MAX_ALGORITHMS)
      refuse('too-many-algorithms', `An aion knows at most ${MAX_ALGORITHMS} algorithms.`);
    const cost = costOf(input.steps);
    const pay = preparePayment(context, character, cost);
    context.quote('time', `${steps.length} ticks each time it runs`);
    const { id: algorithm, alias } = newName(context, 'algorithm', {
      wanted: input,
      isTaken: (id) => !!findAlgorithm(context.state, id),
      secretAmong: known,
    });
    context.emit(
      algorithmBought,
      { algorithm, alias, character, name, steps, cost },
      pointsAudience(context.state, character),
    );
    pay(`the algorithm ${name}`);
  },
});

class RemoveInput extends ReasonInput {
  @RequiredField(algorithmId, 'The algorithm') algorithm!: string;
  @OptionalField(flag, 'Whether its cost goes back into the hoard') refund?: boolean;
}

export const removeAlgorithm = command({
  name: 'donnerjack.remove-algorithm',
  summary: 'Take an algorithm off a sheet. A run that has begun goes on',
  audit: 'correction',
  input: RemoveInput,
  sender: theGm,
  decide({ algorithm, refund, reason = null }, context) {
    const { character, name, cost } =
      findAlgorithm(context.state, algorithm) ?? unknown('algorithm', algorithm);
    context.emit(
      algorithmRemoved,
      { algorithm, character, name, reason },
      pointsAudience(context.state, character),
    );
    if (refund) addToHoard(context, character, cost, `a refund for ${name}`);
  },
});
