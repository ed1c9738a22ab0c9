import { type Formula, type Roll, rollFormula, seededSource } from '@ledger/dice';
import { z } from 'zod';
import { type Audience, type Data, EVERYONE } from './shapes.js';

export const DICE_ROLLED = 'dice.rolled';
export const CARDS_DRAWN = 'cards.drawn';

export const Modifier = z.strictObject({ reason: z.string(), value: z.int() }).meta({ id: 'Modifier' });
export type Modifier = Data<typeof Modifier>;

export function sumOf(modifiers: readonly { readonly value: number }[]): number {
  return modifiers.reduce((sum, { value }) => sum + value, 0);
}

/** The fields that dice and cards share. The faces follow from the seed, `purpose`, `formula` and `draw`. */
const drawing = {
  purpose: z.string(),
  formula: z.string(),
  faces: z.array(z.int()),
  source: z.enum(['server', 'table']),
  draw: z.strictObject({ index: z.int().min(0), entropy: z.string().optional() }).optional(),
};

// These two are what the format fixes of a draw's data. They allow other fields, since a release may add some.

export const RecordedRoll = z.object({
  ...drawing,
  dice: z.array(z.strictObject({ sides: z.union([z.int(), z.literal('F')]), kept: z.boolean() })),
  modifiers: z.array(Modifier),
  total: z.int(),
});
export type RecordedRoll = Data<typeof RecordedRoll>;

export const RecordedPick = z.object({
  ...drawing,
  from: z.array(z.string()).describe('The cards there were to draw, sorted'),
  cards: z.array(z.string()),
});
export type RecordedPick = Data<typeof RecordedPick>;

interface Typed {
  readonly type: string;
  readonly data: unknown;
}

export function isDraw<Event extends Typed>(
  event: Event,
): event is Event & { readonly data: RecordedRoll | RecordedPick } {
  return event.type === DICE_ROLLED || event.type === CARDS_DRAWN;
}

export function drawnByServer(event: Typed): boolean {
  return isDraw(event) && event.data.source === 'server';
}

/** The open seed serves draws that everyone sees, and the hidden seed all others. */
export interface Seeds {
  readonly open: string;
  readonly hidden: string;
}

export const seedFor = (audience: Audience): keyof Seeds => (audience === EVERYONE ? 'open' : 'hidden');

/** A draw's place among its entry's draws from the same seed, so that a public index says nothing of secret draws. */
export interface Draw {
  readonly index: number;
  readonly entropy?: string | undefined;
}

export function rollFromSeed(
  seed: string,
  { index, entropy }: Draw,
  purpose: string,
  formula: Formula,
): Roll {
  return rollFormula(formula, seededSource(seed, { purpose, formula: formula.text, index, entropy }));
}

export type Picked = Pick<RecordedPick, 'formula' | 'from' | 'faces' | 'cards'>;

const pileFormula = (count: number, size: number) => `${count} of ${size}`;

/** A pile has no order: each face picks one of the cards left, counted from 1 in sorted order. */
function pick(pile: readonly string[], count: number, face: (left: readonly string[]) => number): Picked {
  const from = pile.toSorted();
  const left = [...from];
  const faces: number[] = [];
  const cards: string[] = [];
  while (faces.length < count) {
    const position = face(left);
    faces.push(position);
    cards.push(...left.splice(position - 1, 1));
  }
  return { formula: pileFormula(count, from.length), from, faces, cards };
}

export function pickFromSeed(
  seed: string,
  draw: Draw,
  purpose: string,
  pile: readonly string[],
  count: number,
): Picked {
  const source = seededSource(seed, { ...draw, purpose, formula: pileFormula(count, pile.length) });
  return pick(pile, count, (left) => source(left.length));
}

export function pickEntered(pile: readonly string[], entered: readonly string[]): Picked {
  return pick(pile, entered.length, (left) => {
    const position = left.indexOf(entered[pile.length - left.length] ?? '') + 1;
    if (position === 0) throw new Error('A rule let through an entered card that is not in the pile.');
    return position;
  });
}
