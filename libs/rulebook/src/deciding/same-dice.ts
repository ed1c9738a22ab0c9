import { BadFaces, enterFaces, type Formula, type Roll } from '@ledger/dice';
import { drawnByServer } from '@ledger/witness';
import { type Audience, EVERYONE } from '../audience.js';
import { isEventOf, type RecordedEvent } from '../definitions/event.js';
import { Decision, type DecisionHost, type DecisionInputs, type ServerDraw } from './decision.js';
import { pickEntered, type Picked } from './draws.js';
import { cardsDrawn, type CardsDrawn, diceRolled, type DiceRolled } from './events.js';

/** A command that is decided again asks for dice or cards that were never drawn for it. */
export class DrawsDifferently extends Error {
  constructor(
    what: string,
    /** How the command could be put right all the same. */
    readonly advice: string,
  ) {
    super(`It needs ${what}, which the server never drew for it.`);
  }
}

function rollWith({ faces, dice }: DiceRolled, formula: Formula): Roll | undefined {
  try {
    const roll = enterFaces(formula, faces);
    return roll.dice.every(({ sides }, index) => sides === dice[index]?.sides) ? roll : undefined;
  } catch (error) {
    if (error instanceof BadFaces) return undefined;
    throw error;
  }
}

/**
 * A command being decided again, with the faces and cards that the server drew for it the first time. Its seeds would
 * give other faces to a formula with another bonus. They are public by now, too, so they must draw nothing new.
 */
export class DecisionWithSameDice extends Decision {
  private readonly rolls: DiceRolled[] = [];
  private readonly picks: CardsDrawn[] = [];

  constructor(
    inputs: DecisionInputs,
    input: object,
    host: DecisionHost,
    private readonly stored: readonly RecordedEvent[],
  ) {
    super(inputs, input, host);
    for (const event of stored.filter(drawnByServer)) {
      if (isEventOf(diceRolled, event)) this.rolls.push(event.data);
      else if (isEventOf(cardsDrawn, event)) this.picks.push(event.data);
    }
  }

  /** Where an event no longer happens, those after it keep their numbers, since later play may refer to them. */
  protected override nextSeq(type: string, audience: Audience): number {
    const next = super.nextSeq(type, audience);
    const isSecret = audience !== EVERYONE;
    for (let place = next - this.seq; place < this.stored.length; place++) {
      const was = this.stored[place];
      if (was?.type === type && (was.audience !== EVERYONE) === isSecret) return was.seq;
    }
    return next;
  }

  protected override rollByServer(asked: ServerDraw, formula: Formula): Roll {
    const drawn = take(this.rolls, asked);
    const roll = formula.diceCount === 0 ? enterFaces(formula, []) : drawn && rollWith(drawn, formula);
    if (!roll)
      throw new DrawsDifferently(formula.text, 'Enter the faces as real dice, or void it and roll again.');
    return roll;
  }

  protected override pickByServer(asked: ServerDraw, pile: readonly string[], count: number): Picked {
    const drawn = take(this.picks, asked);
    const isSamePile = drawn?.from.length === pile.length && pile.every((card) => drawn.from.includes(card));
    if (!isSamePile || drawn.cards.length !== count)
      throw new DrawsDifferently('other cards', 'Enter them as real cards, or void it and draw again.');
    return pickEntered(pile, drawn.cards);
  }
}

/** Takes out the first draw for a purpose: the character's own if they have one, or else that of whoever they replace. */
function take<Drawn extends DiceRolled | CardsDrawn>(left: Drawn[], { purpose, character }: ServerDraw) {
  const like = left.filter((one) => one.purpose === purpose);
  const drawn = like.find((one) => one.character === character) ?? like[0];
  if (drawn) left.splice(left.indexOf(drawn), 1);
  return drawn;
}
