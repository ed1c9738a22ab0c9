import {
  CharacterId,
  characterOf,
  command,
  type CommandContext,
  controllerOf,
  event,
  gmAndPlayersOf,
  Id,
  type Input,
  type InputContext,
  listed,
  mayReadSheet,
  OptionalField,
  refuse,
  RequiredField,
  type State,
  Title,
  z,
} from '@ledger/rules';
import { cardName, type Picture, placeKey, Target, targetText } from '../cards/state.js';
import { trumpDistraction } from '../contacts/distraction.js';
import { contacts } from '../contacts/state.js';
import { askCheck } from '../d20/rolls.js';
import { cardIds, RollingInput, tenOrTwenty } from '../inputs.js';
import { checkPercent, type Roll, rollText } from '../odds/chance.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { scanDc } from '../rule-changes.js';
import { bonusOf, intelligenceOf, sheetOf } from '../sheets/state.js';

export const REFUSALS = ['cannot-take-20'] as const;

const BASE_DC = 15;
export const MAX_SCANNED = 100;

export const scanned = event({
  type: 'trump.scanned',
  summary: 'What a scan tells of each Trump',
  shape: z.strictObject({
    character: CharacterId,
    results: z.array(
      z.strictObject({
        card: Id,
        ...Target.shape,
        success: z.boolean(),
        inUse: z.boolean().nullable().describe('null where the check failed'),
      }),
    ),
  }),
  text: ({ character, results }, names) =>
    `${names.character(character)} scans the Trumps: ${listed(
      results.map(
        (one) =>
          `${targetText(one, names)} is ${one.success ? (one.inUse ? 'in use' : 'still') : 'unreadable'}`,
      ),
    )}`,
});

function dcOf({ state, rules }: CommandContext, { subject }: Target): number {
  if (subject === null) return BASE_DC;
  const [intelligence, { scry }] = [intelligenceOf(state, subject), sheetOf(state, subject)];
  if (!rules.has(scanDc)) return BASE_DC + Math.max(intelligence, scry);
  return BASE_DC + (scry === 0 ? intelligence : scry);
}

/** A card's DC comes from its subject's sheet, so it is stated only where the sender may read that. */
function quoteScan(context: CommandContext, pictures: readonly Picture[], roll: Roll) {
  for (const picture of pictures) {
    context.quote('difficulty', () => {
      const { state } = context;
      const isKnown = picture.subject === null || mayReadSheet(context, characterOf(state, picture.subject));
      if (!isKnown) return `DC ${BASE_DC} plus their Scry or Intelligence for ${cardName(state, picture)}`;
      const dc = dcOf(context, picture);
      return `DC ${dc} (${checkPercent(roll, dc)}) for ${cardName(state, picture)}`;
    });
  }
  context.quote('odds', () => rollText(roll));
}

/** A Trump is in use while its subject calls, is called or is in contact. */
function isInUse(state: State, { subject, place }: Target): boolean {
  const all = contacts.of(state);
  if (subject !== null) return all.countWhere('party', subject) > 0;
  return all.countWhere('place', placeKey(place ?? '')) > 0;
}

class ScanInput extends RollingInput {
  @RequiredField(cardIds(MAX_SCANNED), 'The Trumps to scan, on one roll') cards!: readonly string[];
  @Title('Take 10') @OptionalField(tenOrTwenty, '10 to Take 10; a scan cannot Take 20') take?: number;
}

export function planScan(context: InputContext, input: Input<ScanInput>) {
  const { state } = context;
  const { character, cards, take, modifiers = [] } = input;
  const action = planAction(context, character, {
    name: 'scan',
    kind: 'full-round',
    needs: ['sensing', 'scan Trumps'],
    cards,
  });
  if (take === 20) refuse('cannot-take-20', 'A scan may Take 10, but not 20.');
  const scry = bonusOf(state, character, 'scry');
  return { action, modifiers: [scry, ...trumpDistraction(state, character), ...modifiers] };
}

export const scan = command({
  name: 'trump.scan',
  summary: 'Feel which of your Trumps are in use, with a Scry check',
  input: ScanInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character } = input;
    const { action, modifiers } = planScan(context, input);
    const check = askCheck(context, 'check', input.take);
    const audience = gmAndPlayersOf(character);
    quoteAction(context, action);
    quoteScan(context, action.images, { modifiers, take: input.take });
    takeAction(context, action);
    const total = check({ character, modifiers, audience, label: 'a scan' });
    const results = action.images.map((image) => {
      const { id: card, subject, place } = image;
      const success = total >= dcOf(context, image);
      return { card, subject, place, success, inUse: success ? isInUse(context.state, image) : null };
    });
    context.emit(scanned, { character, results }, audience);
  },
});
