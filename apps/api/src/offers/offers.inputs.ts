import {
  anyObject,
  flag,
  type Keyed,
  listOf,
  mapOf,
  MOST_CANDIDATES,
  name,
  nested,
  OptionalField,
  RequiredField,
} from '@ledger/rulebook';

const MOST_INTENTS = 100;
const MOST_FIELDS = 30;

class IntentInput {
  @RequiredField(name, "The command's name") command!: string;
  @OptionalField(anyObject, 'Its input, or as much of it as you have') input?: Keyed<unknown>;
  @OptionalField(flag, 'The input is only a start: call it refused only if no way is found to complete it')
  partial?: boolean;
  @OptionalField(
    listOf(name, { max: MOST_FIELDS, unique: true }),
    'Fields whose candidates are to be judged, each beside the rest of the input. It implies `partial`',
  )
  choices?: readonly string[];
  @OptionalField(flag, 'Take the choices that fields declare, in place of all that their schemas allow')
  declared?: boolean;
  @OptionalField(
    mapOf(name, listOf(name, { max: MOST_CANDIDATES }), { max: MOST_FIELDS }),
    "Candidates of your own, by field: in place of a field's usual ones, or for a field that has none",
  )
  candidates?: Keyed<readonly string[]>;
}

export class OffersInput {
  @RequiredField(listOf(nested(IntentInput), { max: MOST_INTENTS }), 'What you think of sending')
  intents!: readonly IntentInput[];
}
