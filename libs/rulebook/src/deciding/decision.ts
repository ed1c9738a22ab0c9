import { enterFaces, type Formula, parseFormula, type Roll, sha256 } from '@ledger/dice';
import { type Audience, EVERYONE, GM_ONLY, type Viewer } from '../audience.js';
import type { EventType, RecordedEvent, State } from '../definitions/event.js';
import type { Rules } from '../definitions/rule-change.js';
import type { DrawingInput } from '../input/command-input.js';
import type { InputContext } from '../input/field.js';
import { lookup } from '../keyed.js';
import { sumOf } from '../shapes.js';
import { storedUnder } from '../upcasting.js';
import {
  type Draw,
  type Picked,
  pickEntered,
  pickFromSeed,
  rollFromSeed,
  seedFor,
  type Seeds,
} from './draws.js';
import { blank, cardsDrawn, type CardsDrawn, diceRolled, type DiceRolled, disclosed } from './events.js';
import type { Dice, Pile, CommandContext, QuoteKind, QuoteText } from './context.js';
import { rollableFormula } from './formulas.js';
import { jsonCopy } from './json-copy.js';
import { type AskedDice, checkEnteredFaces, checkMayEnter } from './table-dice.js';

/** Everything besides a command and its input that a decision follows from. */
export interface DecisionInputs {
  readonly state: State;
  readonly rules: Rules;
  readonly sender: Viewer;
  /** Who entered its real dice or cards, if that was not the sender. */
  readonly enteredBy?: Pick<Viewer, 'role'> | undefined;
  readonly seq: number;
  readonly seeds: Seeds;
}

/** What a decision needs of the rulebook. */
export interface DecisionHost {
  evolve(state: State, event: RecordedEvent): State;
  namesHidden(context: InputContext, event: Pick<RecordedEvent, 'type' | 'data'>): boolean;
}

/** Dice or cards that the server is to draw. */
export interface ServerDraw {
  readonly purpose: string;
  readonly character: string | undefined;
  readonly audience: Audience;
  readonly draw: Draw;
}

const OPAQUE_ID_LENGTH = 8;

/** One command being decided: the {@link CommandContext} that rules are handed. */
export class Decision implements CommandContext {
  state: State;
  readonly rules: Rules;
  readonly sender: Viewer;
  readonly seq: number;
  readonly events: RecordedEvent[] = [];
  /** Whether the first draw has been made. Nothing may be refused after it. */
  drawing = false;

  private readonly seeds: Seeds;
  private readonly enteredBy: Pick<Viewer, 'role'>;
  protected readonly asked = new Map<string, AskedDice>();
  private readonly draws = { open: 0, hidden: 0 };
  private opaqueIds = 0;

  constructor(
    inputs: DecisionInputs,
    private readonly input: DrawingInput,
    private readonly host: DecisionHost,
  ) {
    this.state = inputs.state;
    this.rules = inputs.rules;
    this.sender = inputs.sender;
    this.enteredBy = inputs.enteredBy ?? inputs.sender;
    this.seq = inputs.seq;
    this.seeds = inputs.seeds;
  }

  emit<D>(type: EventType<D>, data: D, wanted: Audience = EVERYONE): number {
    const audience = this.chooseAudience(type, data, wanted);
    // Folding exactly what will be stored keeps the live state equal to a rebuilt one.
    const stored = jsonCopy(storedUnder(this.rules, type, data));
    const event = { seq: this.nextSeq(type.type, audience), type: type.type, audience, data: stored };
    this.events.push(event);
    this.state = this.host.evolve(this.state, event);
    return event.seq;
  }

  pad(count: number, audience = GM_ONLY): void {
    for (let left = count; left > 0; left--) this.emit(blank, {}, audience);
  }

  disclose(events: readonly number[], to: Audience = EVERYONE, knownTo: Audience = EVERYONE): void {
    if (events.length > 0) this.emit(disclosed, { events, to }, knownTo);
  }

  opaqueId(prefix: string, isTaken?: (id: string) => boolean): string {
    const id = `${prefix}-${sha256(`id ${this.seeds.hidden} ${this.opaqueIds++}`).slice(0, OPAQUE_ID_LENGTH)}`;
    return isTaken?.(id) ? this.opaqueId(prefix, isTaken) : id;
  }

  quote(_kind: QuoteKind, _text: QuoteText): void {
    // A real decision ignores quotes. A dry run overrides this method to collect them.
  }

  formula(typed: string): Formula {
    return rollableFormula(typed, this);
  }

  dice(
    purpose: string,
    notation: string,
    { gmOnly = false, stored = false, enteredAs = purpose } = {},
  ): Dice {
    this.checkNotDrawing(purpose);
    if (this.asked.has(enteredAs)) throw new Error(`Dice for ${enteredAs} were asked for twice.`);
    const formula = stored ? parseFormula(notation) : this.formula(notation);
    this.asked.set(enteredAs, { formula, gmOnly });
    let entered = lookup(this.input.rolled ?? {}, enteredAs);
    return {
      roll: ({ character, audience: wanted = EVERYONE, modifiers = [], label, member } = {}) => {
        this.beginDrawing();
        const audience = this.chooseAudience(diceRolled, { character }, wanted);
        const faces = entered;
        entered = undefined;
        const draw = faces ? undefined : this.nextDraw(audience);
        const roll = draw
          ? this.rollByServer({ purpose, character, audience, draw }, formula)
          : enterFaces(formula, faces ?? []);
        const data: DiceRolled = {
          character,
          purpose,
          formula: formula.text,
          faces: roll.faces,
          dice: roll.dice,
          modifiers,
          total: roll.total + sumOf(modifiers),
          source: draw ? 'server' : 'table',
          label,
          member,
          draw,
        };
        return Object.assign(data, { seq: this.emit(diceRolled, data, audience) });
      },
    };
  }

  pile(purpose: string, from: readonly string[], count: number, entered?: readonly string[]): Pile {
    this.checkNotDrawing(purpose);
    if (count > from.length) throw new Error(`A rule asked for ${count} of ${from.length} cards.`);
    if (entered) checkMayEnter(this.state, this.enteredBy);
    return {
      draw: ({ character, audience: wanted = EVERYONE } = {}) => {
        this.beginDrawing();
        const audience = this.chooseAudience(cardsDrawn, { character }, wanted);
        const draw = entered ? undefined : this.nextDraw(audience);
        const picked = draw
          ? this.pickByServer({ purpose, character, audience, draw }, from, count)
          : pickEntered(from, entered ?? []);
        const data: CardsDrawn = { character, purpose, ...picked, source: draw ? 'server' : 'table', draw };
        return Object.assign(data, { seq: this.emit(cardsDrawn, data, audience) });
      },
    };
  }

  beginDrawing(): void {
    if (!this.drawing) this.checkEntered();
    this.drawing = true;
  }

  protected nextSeq(_type: string, _audience: Audience): number {
    return (this.events.at(-1)?.seq ?? this.seq - 1) + 1;
  }

  protected rollByServer({ purpose, audience, draw }: ServerDraw, formula: Formula): Roll {
    return rollFromSeed(this.seeds[seedFor(audience)], draw, purpose, formula);
  }

  protected pickByServer(
    { purpose, audience, draw }: ServerDraw,
    pile: readonly string[],
    count: number,
  ): Picked {
    return pickFromSeed(this.seeds[seedFor(audience)], draw, purpose, pile, count);
  }

  /** Makes the last refusals: those of entered faces, which are judged against all the dice asked for. */
  protected checkEntered(): void {
    const { rolled } = this.input;
    if (rolled && Object.keys(rolled).length > 0) {
      checkMayEnter(this.state, this.enteredBy);
      checkEnteredFaces(rolled, this.asked, this.enteredBy);
    }
  }

  /** An event's audience. A public event that names a hidden NPC goes to the GM alone, whichever rule emits it. */
  private chooseAudience({ type }: Pick<EventType, 'type'>, data: unknown, wanted: Audience): Audience {
    return wanted === EVERYONE && this.host.namesHidden(this, { type, data }) ? GM_ONLY : wanted;
  }

  private checkNotDrawing(purpose: string): void {
    if (this.drawing)
      throw new Error(
        `The draw for ${purpose} was asked for after the first draw. Ask for all dice and piles first, and deal several hands from one draw.`,
      );
  }

  private nextDraw(audience: Audience): Draw {
    return { index: this.draws[seedFor(audience)]++, entropy: this.input.entropy };
  }
}
