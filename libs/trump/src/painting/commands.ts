import {
  CharacterId,
  command,
  controllerOf,
  durationText,
  gmAndPlayersOf,
  Id,
  sheetAudience,
  xpSpent,
  z,
} from '@ledger/rules';
import { SKETCH_DAYS } from '../cards/commands.js';
import { cardGained, fadingTime, sketchCharged } from '../cards/events.js';
import { checkReach } from '../cards/reach.js';
import { deckOf, KIND_NAMES, memoriesOf, newCardId, Picture, pictured, pictureText } from '../cards/state.js';
import { askCheck } from '../d20/rolls.js';
import { houseRules } from '../house-rules.js';
import { quoteCheck } from '../odds/chance.js';
import { quietCosts, repairsNeverShorten, sketchesStartFinished } from '../rule-changes.js';
import { idOrAlias, padded } from '../secrecy.js';
import {
  addSitting,
  finishingTimes,
  PaintInput,
  paintingSeconds,
  planPainting,
  planRepair,
  RepairInput,
} from './works.js';

/** A success emits the card, and for a sketch the roll of its days. */
const RESULT_EVENTS = 2;

const sitting = {
  character: CharacterId,
  ...Picture.shape,
  dc: z.int(),
  seconds: z.int().describe('The game time it took; the GM moves the clock'),
  success: z.boolean(),
};

export const painted = finishingTimes.event({
  type: 'trump.painted',
  summary: 'An artist finishes a picture, which is a Trump or just a picture',
  shape: z.strictObject({ ...sitting, fromMemory: z.boolean() }),
  text: (data, names) =>
    `After ${durationText(data.seconds)}, ${names.character(data.character)} ${
      data.success ? 'finishes' : 'gives up on'
    } ${pictureText(data, names)}${data.fromMemory ? ', from memory' : ''}`,
  tally: ({ success }) => ({ trumpsPainted: success ? 1 : 0 }),
  evolve: addSitting,
});

export const repairTried = finishingTimes.event({
  type: 'trump.repair-tried',
  summary: 'A character works over a sketch',
  shape: z.strictObject({ ...sitting, card: Id }),
  text: (data, names) =>
    `After ${durationText(data.seconds)}, ${names.character(data.character)} ${
      data.success ? 'restores' : 'fails to restore'
    } ${pictureText(data, names)}`,
  evolve: addSitting,
});

export const paint = command({
  name: 'trump.paint',
  summary: 'Paint a Trump or a sketch, with a Perform check',
  input: PaintInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character, fromMemory = false } = input;
    const { artist, picture, xp, dc, seconds, modifiers } = planPainting(context, input);
    checkReach(context, [picture]);
    const check = askCheck(context, 'check', input.take);
    const duration = picture.kind === 'sketch' ? context.dice('duration', SKETCH_DAYS) : undefined;
    const { xpOnFailure } = houseRules.of(context.state);
    if (xp > 0) context.quote('cost', `${xp} XP${xpOnFailure ? ', even if it fails' : ' if it succeeds'}`);
    quoteCheck(context, { modifiers, take: input.take }, dc);
    context.quote('time', () => durationText(seconds));
    const own = [
      ...deckOf(context.state, character),
      ...memoriesOf(context.state, character).map(({ card }) => ({ id: card })),
    ];
    const { id, alias } = idOrAlias(context, input.id, own, context.sender.role === 'gm');
    const card = newCardId(context, id, character);
    const audience = gmAndPlayersOf(character);

    const success = check({ character, modifiers, audience, label: 'painting' }) >= dc;
    context.emit(painted, { character, ...picture, fromMemory, dc, seconds, success }, audience);
    if (xp > 0 && (success || xpOnFailure)) {
      const reason = context.rules.has(quietCosts) ? null : `painting ${KIND_NAMES[picture.kind]}`;
      context.emit(xpSpent, { character, amount: xp, reason }, sheetAudience(artist));
    }
    padded(context, RESULT_EVENTS, audience, () => {
      if (!success) return;
      const days = duration?.roll({ character, audience }).total ?? null;
      const startsIn = duration && paintingSeconds(context.state, character);
      context.emit(
        cardGained,
        { card, alias, ...picture, holder: character, days, startsIn, reason: null },
        audience,
      );
    });
  },
});

export const repair = command({
  name: 'trump.repair',
  summary: 'Recharge a sketch for at least 2d6 days, with a Perform check against DC 15',
  input: RepairInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character } = input;
    const { card, dc, seconds, modifiers } = planRepair(context, input);
    const check = askCheck(context, 'check', input.take);
    const duration = context.dice('duration', SKETCH_DAYS);
    const audience = gmAndPlayersOf(character);
    quoteCheck(context, { modifiers, take: input.take }, dc);
    context.quote('time', () => durationText(seconds));
    const sketch = pictured(card);

    const success = check({ character, modifiers, audience, label: 'a repair' }) >= dc;
    context.emit(repairTried, { character, ...sketch, dc, seconds, success }, audience);
    padded(context, RESULT_EVENTS, audience, () => {
      if (!success) return;
      const days = duration.roll({ character, audience }).total;
      const startsIn = context.rules.has(sketchesStartFinished)
        ? paintingSeconds(context.state, character)
        : 0;
      const outlastsRepair = (card.fadesAt ?? 0) > fadingTime(context.state, days, startsIn);
      if (outlastsRepair && context.rules.has(repairsNeverShorten)) context.pad(1, audience);
      else
        context.emit(sketchCharged, { ...sketch, holder: character, days, startsIn, reason: null }, audience);
    });
  },
});
