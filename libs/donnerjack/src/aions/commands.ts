import { badField, characterId, command, Needs, nested, orNull, Takes, theGm, whole } from '@ledger/rulebook';
import { characterOf, controllerOf, ReasonedInput } from '@ledger/table';
import { byAttribute } from '../attributes.js';
import { enrol } from './enrolment.js';
import { patronNamed, sheetAmended } from './events.js';
import { addToHoard, payFromHoard } from './hoard.js';
import { aionOf, confidantsOf, livingAion, MAX_POINTS } from './state.js';

const points = whole(0, MAX_POINTS);

class AttributesInput {
  @Takes(points, 'Points in Anima') anima?: number;
  @Takes(points, 'Points in Genius') genius?: number;
  @Takes(points, 'Points in Proge') proge?: number;
  @Takes(points, 'Points in Will') will?: number;
}

class SheetInput extends ReasonedInput {
  @Takes(nested(AttributesInput), 'Attribute points; those left out stay') attributes?: AttributesInput;
  @Takes(points, 'Hoarded points') hoard?: number;
  @Takes(points, 'Seeds') seeds?: number;
  @Takes(orNull(characterId), 'Their Patron, or null for none') patron?: string | null;
}

const changeTo = (wanted: number | undefined, had: number) => (wanted ?? had) - had;

export const setSheet = command({
  name: 'donnerjack.set-sheet',
  summary: "Make a character an aion, or change an aion's Attributes, hoard, Seeds or Patron",
  input: SheetInput,
  sender: theGm,
  decide({ character, attributes, hoard, seeds, patron, reason = null }, play) {
    if (patron === character) badField('patron', 'must be someone else');
    if (patron) characterOf(play.world, patron);
    enrol(play, character);
    const had = aionOf(play.world, character);
    // Always emitted, so that outsiders cannot tell from the stubs whether a number changed.
    play.emit(
      sheetAmended,
      {
        character,
        attributes: byAttribute((one) => changeTo(attributes?.[one], had.attributes[one])),
        hoard: changeTo(hoard, had.hoard),
        seeds: changeTo(seeds, had.seeds),
        reason,
      },
      confidantsOf(play.world, character),
    );
    if (patron !== undefined) play.emit(patronNamed, { character, patron, reason });
  },
});

class PointsInput extends ReasonedInput {
  @Needs(whole(1, MAX_POINTS), 'How many points') amount!: number;
}

export const awardPoints = command({
  name: 'donnerjack.award-points',
  summary: "Add points to an aion's hoard",
  input: PointsInput,
  sender: theGm,
  decide({ character, amount, reason = null }, play) {
    enrol(play, character);
    livingAion(play.world, character);
    addToHoard(play, character, amount, reason);
  },
});

export const spendPoints = command({
  name: 'donnerjack.spend-points',
  summary: 'Pay hoarded points for something that the GM has priced',
  input: PointsInput,
  sender: controllerOf('character'),
  decide: ({ character, amount, reason = null }, play) => payFromHoard(play, character, amount, reason),
});
