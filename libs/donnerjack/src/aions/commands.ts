import {
  badField,
  characterId,
  characterOf,
  command,
  controllerOf,
  knownCharacter,
  nested,
  OptionalField,
  orNull,
  ReasonedInput,
  RequiredField,
  theGm,
  whole,
} from '@ledger/rules';
import { byAttribute } from '../attributes.js';
import { sealedSheetReason } from '../rule-changes.js';
import { ensureAion } from './enrolment.js';
import { patronNamed, sheetAmended } from './events.js';
import { addToHoard, preparePayment } from './hoard.js';
import { aionFor, livingAionFor, MAX_POINTS, pointsAudience } from './state.js';

const points = whole(0, MAX_POINTS);

class AttributesInput {
  @OptionalField(points, 'Points in Anima') anima?: number;
  @OptionalField(points, 'Points in Genius') genius?: number;
  @OptionalField(points, 'Points in Proge') proge?: number;
  @OptionalField(points, 'Points in Will') will?: number;
}

class SheetInput extends ReasonedInput {
  @OptionalField(nested(AttributesInput), 'Attribute points; those left out stay')
  attributes?: AttributesInput;
  @OptionalField(points, 'Hoarded points') hoard?: number;
  @OptionalField(points, 'Seeds') seeds?: number;
  @OptionalField(orNull(characterId), 'Their Patron, or null') patron?: string | null;
}

const changeTo = (wanted: number | undefined, had: number) => (wanted ?? had) - had;

export const setSheet = command({
  name: 'donnerjack.set-sheet',
  summary: "Make a character an aion, or change an aion's Attributes, hoard, Seeds or Patron",
  audit: 'sheet',
  input: SheetInput,
  sender: theGm,
  decide({ character, attributes, hoard, seeds, patron, reason = null }, context) {
    if (patron === character) badField('patron', 'must be someone else');
    // Everyone knows a god's Patron, so only a hidden god can have a hidden one.
    if (patron && knownCharacter(context, character).hidden) knownCharacter(context, patron);
    else if (patron) characterOf(context.state, patron);
    ensureAion(context, character);
    const had = aionFor(context, character);
    // Always emitted, so that outsiders cannot tell from the stubs whether a number changed.
    context.emit(
      sheetAmended,
      {
        character,
        attributes: byAttribute((one) => changeTo(attributes?.[one], had.attributes[one])),
        hoard: changeTo(hoard, had.hoard),
        seeds: changeTo(seeds, had.seeds),
        reason,
      },
      pointsAudience(context.state, character),
    );
    if (patron === undefined) return;
    const sealed = context.rules.has(sealedSheetReason) && (attributes ?? hoard ?? seeds) !== undefined;
    context.emit(patronNamed, { character, patron, reason: sealed ? null : reason });
  },
});

class PointsInput extends ReasonedInput {
  @RequiredField(whole(1, MAX_POINTS), 'How many points') amount!: number;
}

export const awardPoints = command({
  name: 'donnerjack.award-points',
  summary: "Add points to an aion's hoard",
  audit: 'gain',
  input: PointsInput,
  sender: theGm,
  decide({ character, amount, reason = null }, context) {
    ensureAion(context, character);
    livingAionFor(context, character);
    addToHoard(context, character, amount, reason);
  },
});

export const spendPoints = command({
  name: 'donnerjack.spend-points',
  summary: 'Pay hoarded points for something that the GM has priced',
  input: PointsInput,
  sender: controllerOf('character'),
  decide: ({ character, amount, reason = null }, context) =>
    preparePayment(context, character, amount)(reason),
});
