import { BadNotation } from '../errors.js';
import { faceRange, meets } from '../formula.js';
import type { Condition, DiceTerm, Modifiers, Sides } from '../formula.js';
import { DICE_LIMITS } from '../limits.js';
import { figure, type Cursor } from './cursor.js';
import { spell } from './spelling.js';

const MODIFIER_NAMES: Record<keyof Modifiers, string> = {
  reroll: 'one reroll (for several faces, write a range such as ro<=2)',
  explode: 'one explosion (for several faces, write a range such as !>=5)',
  keep: 'one keep or drop',
  min: 'one min',
  max: 'one max',
  success: 'one count of successes',
};

const KEEP_SPELLINGS = {
  kh: 'kh',
  k: 'kh',
  kl: 'kl',
  dl: 'dl',
  d: 'dl',
  pl: 'dl',
  dh: 'dh',
  ph: 'dh',
} as const;

/** Reads the sides and modifiers that follow a `d`. */
export function readDiceTerm(cursor: Cursor, count: number): DiceTerm {
  let term: DiceTerm = { kind: 'dice', count, sides: readSides(cursor) };
  if (count === 0) throw new BadNotation(`${spell(term)} rolls no dice. Roll at least one, or write 0.`);
  for (let next = readModifier(cursor, term); next; next = readModifier(cursor, term)) {
    const [name] = Object.keys(next) as [keyof Modifiers];
    if (name in term)
      throw new BadNotation(`A term takes ${MODIFIER_NAMES[name]}: ${spell(term)} has its own.`);
    term = { ...term, ...next };
  }
  refuseEndlessChains(term);
  refuseEmptyChoices(term);
  return term;
}

function readSides(cursor: Cursor): Sides {
  if (cursor.take(/^ *%/)) return 100;
  if (cursor.take(/^f/)) return 'F';
  const sides = cursor.takeNumber(/^ *\d+/);
  if (sides === undefined) throw new BadNotation('A die needs its sides, as in 1d6, 1d% or 4dF.');
  if (sides < 1 || sides > DICE_LIMITS.sides) {
    const hint = sides === 0 ? ' For percentile dice write d100 or d%.' : '';
    throw new BadNotation(`A die has 1 to ${figure(DICE_LIMITS.sides)} sides, not ${figure(sides)}.${hint}`);
  }
  return sides;
}

/** A space may come before a modifier, but not before its bare number: `2d20kh 5` may be missing a plus. */
function readModifier(cursor: Cursor, term: DiceTerm): Modifiers | undefined {
  refuseDisputedModifier(cursor, term);

  const reroll = cursor.take(/^ *(ro|rr)(?![a-z])/)?.[1] as 'ro' | 'rr' | undefined;
  if (reroll) return { reroll: { how: reroll, on: requireCondition(cursor, reroll, `${reroll}1`) } };

  if (cursor.take(/^( *!|e(?=[\d<>=≤≥])|x(?! *[\d(]|[a-z]))/)) {
    return { explode: readCondition(cursor, '!') ?? { is: '=', face: faceRange(term.sides)[1] } };
  }

  // A lone d must touch both neighbours: `4d6 d4` may be missing a plus.
  const keep = cursor.take(/^( *(k[hl]?|[dp][hl])|d(?=\d))/)?.[0].trim() as
    keyof typeof KEEP_SPELLINGS | undefined;
  if (keep) return { keep: { how: KEEP_SPELLINGS[keep], count: cursor.takeNumber() ?? 1 } };

  if (cursor.take(/^ *min? *(?=\d)/)) return { min: cursor.takeNumber() };
  if (cursor.take(/^ *max? *(?=\d)/)) return { max: cursor.takeNumber() };
  if (cursor.take(/^ *cs/)) return { success: requireCondition(cursor, 'cs', 'cs>=5') };
  return undefined;
}

function refuseDisputedModifier(cursor: Cursor, term: DiceTerm): void {
  const reroll = cursor.sees(/^ *r(?![a-z])([<>]?=?\d+)?/);
  if (reroll) {
    const on = (reroll[1] ?? '1').replace(/([<>])=?/, '$1=');
    throw new BadNotation(
      `Rollers disagree on r. Write ${spell(term)}ro${on} to reroll once, ` +
        `or ${spell(term)}rr${on} to reroll repeatedly.`,
    );
  }
  // Foundry's x explodes on a face. Past the highest face it can only be the times sign of 3d6x10.
  const times = cursor.sees(/^x(\d+)/)?.[1];
  if (times !== undefined && Number(times) <= faceRange(term.sides)[1]) {
    throw new BadNotation(
      `Rollers disagree on x. Write ${spell(term)}*${times} to multiply, ` +
        `or ${spell(term)}!${times} to explode on ${times}.`,
    );
  }
  const unequal = cursor.sees(/^ +!= *(\d+)/)?.[1];
  if (unequal !== undefined) {
    throw new BadNotation(
      `Standing apart, != could mean "not equal". Write ${spell(term)}!${unequal} to explode on ${unequal}, ` +
        `or roll ${spell(term)} and compare its total.`,
    );
  }
  if (cursor.sees(/^ *!(!|p(?![hl]))/)) {
    throw new BadNotation(
      `Compounding (!!) and penetrating (!p) dice are not supported. For exploding dice write ${spell(term)}!`,
    );
  }
}

function requireCondition(cursor: Cursor, modifier: string, example: string): Condition {
  const condition = readCondition(cursor, modifier);
  if (!condition) throw new BadNotation(`Say which faces ${modifier} applies to, as in ${example}.`);
  return condition;
}

function readCondition(cursor: Cursor, modifier: string): Condition | undefined {
  const sign = cursor.take(/^ *(<=|>=|[<>=≤≥]) */)?.[1];
  const face = cursor.takeNumber(sign ? /^(-(?!0))?\d+/ : /^\d+/);
  if (face === undefined) {
    if (sign) throw new BadNotation(`A face must follow ${modifier}${sign}, as in ${modifier}>=5.`);
    return undefined;
  }
  if (sign === '<' || sign === '>') {
    const next = sign === '<' ? face - 1 : face + 1;
    throw new BadNotation(
      `Rollers disagree on whether ${sign}${face} includes ${face}. ` +
        `Write ${modifier}${sign}=${face} to include it, or ${modifier}${sign}=${next} to leave it out.`,
    );
  }
  if (sign === '<=' || sign === '≤') return { is: '<=', face };
  return { is: sign === '>=' || sign === '≥' ? '>=' : '=', face };
}

function refuseEndlessChains(term: DiceTerm): void {
  const always = (condition: Condition) => faceRange(term.sides).every((face) => meets(face, condition));
  if (term.explode && always(term.explode)) {
    throw new BadNotation(`${spell(term)} explodes on every face, so it would never stop. Leave a face out.`);
  }
  if (term.reroll?.how === 'rr' && always(term.reroll.on)) {
    throw new BadNotation(
      `${spell(term)} rerolls every face, so it would never stop. Leave a face out, or reroll once with ro.`,
    );
  }
}

function refuseEmptyChoices(term: DiceTerm): void {
  const { count, keep, explode, min = -Infinity, max = Infinity } = term;
  if (min > max) throw new BadNotation(`${spell(term)} has its min above its max. Swap them.`);
  if (!keep) return;
  const keeps = keep.how === 'kh' || keep.how === 'kl';
  if (keep.count === 0) {
    throw new BadNotation(`${spell(term)} ${keeps ? 'keeps' : 'drops'} no dice. Write ${keep.how}1 or more.`);
  }
  if (keeps && keep.count > count && !explode) {
    throw new BadNotation(`${spell(term)} keeps more dice than it rolls. Keep at most ${count}.`);
  }
  if (!keeps && keep.count >= count) {
    throw new BadNotation(`${spell(term)} drops every die. Drop fewer, or join two terms with +.`);
  }
}
