import { parseFormula } from '@ledger/dice';
import { z } from 'zod';
import { Audience, EVERYONE } from '../audience.js';
import type { CommandContext, Drawer } from '../deciding/context.js';
import { DiceRolled } from '../deciding/events.js';
import { notationIn } from '../deciding/formulas.js';
import { jsonCopy } from '../deciding/json-copy.js';
import { counted } from '../phrases.js';
import { Refusal } from '../refusal.js';
import { freeze } from './freeze.js';

/** Gives a value as it would be stored or sent, and throws if that does not fit its shape. */
export function checkShape<Shape extends z.ZodType>(
  what: string,
  shape: Shape,
  value: unknown,
): z.output<Shape> {
  const { success, data, error } = shape.safeParse(jsonCopy(value));
  if (!success) throw new Error(`${what} does not fit its shape.\n${z.prettifyError(error)}`);
  return data;
}

const checkAudience = (audience: Audience) => checkShape('An audience', Audience, audience);

const Roller = DiceRolled.pick({ character: true, modifiers: true, label: true, member: true }).partial();

const Pile = z
  .array(z.string())
  .refine((cards) => new Set(cards).size === cards.length, 'Two cards are alike');

/** Where in a decision a rule stands. A reaction's changes once the command has been decided. */
export interface Standing {
  /** For an event or a draw that names none, from its data. */
  audience(data: unknown): Audience;
  checkMayAsk?(): void;
  checkMayDraw?(): void;
}

const OWN_COMMAND: Standing = { audience: () => EVERYONE };

function checkEntered(entered: readonly string[], from: readonly string[], count: number): void {
  const pile = new Set(from);
  if (entered.length === count && entered.every((card) => pile.delete(card))) return;
  const detail = `Enter ${counted(count, 'card')} that can be drawn, with none twice.`;
  throw new Refusal('malformed', 'invalid-input', detail);
}

/** A context for rules that no compiler may have seen. It lets nothing into an entry that could not be read back. */
export function checkedContext(context: CommandContext, standing = OWN_COMMAND): CommandContext {
  const { rules, sender, seq } = context;
  function checkDrawer({ audience, ...rest }: Drawer = {}): Drawer {
    standing.checkMayDraw?.();
    checkShape('What a draw is given', Roller, rest);
    return { ...rest, audience: checkAudience(audience ?? standing.audience(rest)) };
  }
  return {
    rules,
    sender,
    seq,
    get state() {
      return freeze(context.state);
    },
    get events() {
      return context.events.map((event) => freeze(event));
    },
    emit(type, data, audience = standing.audience(data)) {
      // As with a view, a field that the shape lacks is never let out.
      const fitted = checkShape(`The data of ${type.type}`, type.shape, data) as typeof data;
      return context.emit(type, fitted, checkAudience(audience));
    },
    pad: (count, audience) => context.pad(count, audience && checkAudience(audience)),
    disclose(events, to = EVERYONE, knownTo = EVERYONE) {
      const last = context.events.at(-1)?.seq ?? seq - 1;
      checkShape('What is disclosed', z.array(z.int().min(1).max(last)), events);
      context.disclose(events, checkAudience(to), checkAudience(knownTo));
    },
    opaqueId: (prefix, isTaken) => context.opaqueId(prefix, isTaken),
    quote: (kind, text) => context.quote(kind, text),
    formula: (typed) => context.formula(typed),
    dice(purpose, notation, options) {
      standing.checkMayAsk?.();
      // A game's own formula means the same at every table, whatever dialect the players there type in.
      const text = options?.stored
        ? notation
        : parseFormula(notation, notationIn({ rules, state: context.state, dialect: 'auto' })).text;
      const dice = context.dice(purpose, text, { ...options, stored: true });
      return { roll: (roller) => dice.roll(checkDrawer(roller)) };
    },
    pile(purpose, from, count, entered) {
      standing.checkMayAsk?.();
      const pile = context.pile(purpose, checkShape('A pile', Pile, from), count, entered);
      if (entered) checkEntered(entered, from, count);
      return { draw: (drawer) => pile.draw(checkDrawer(drawer)) };
    },
  };
}
