import { BadNotation } from '../errors.js';
import { type DiceTerm, faceRange, type Modifiers } from '../formula.js';
import { EXCLAMATION_COMMENT } from './comments.js';
import { readCondition, requireCondition } from './conditions.js';
import type { Cursor } from './cursor.js';
import { Ambiguous, Disputed } from './readings.js';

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

/** Letters that spell modifiers and end there, as `kh` and `khmin` do and `kobold` does not. */
const MODIFIER_LETTERS =
  /^[ !]*((k[hl]?|[dp][hl])(min?|max?|r[or]|cs|[ex]|for)?|r[or]?|c[sf]|(min?|max?|x)(?= *\d))(?!\p{L})/u;

/** A space may come before a modifier, but not before its bare number: `2d20kh 5` may be missing a plus. */
export function readModifier(cursor: Cursor, term: DiceTerm): Modifiers | undefined {
  const seesWords = cursor.sees(/^ +\p{L}/u) ?? cursor.sees(EXCLAMATION_COMMENT);
  if (cursor.extended && seesWords && !cursor.sees(MODIFIER_LETTERS)) return undefined;
  return (
    readReroll(cursor, term) ??
    readExplosion(cursor, term) ??
    readKeep(cursor) ??
    readLimit(cursor) ??
    readCount(cursor)
  );
}

function readReroll(cursor: Cursor, term: DiceTerm): Modifiers | undefined {
  const { dialect = 'auto' } = cursor.options;
  // Foundry's r2=1 rerolls at most two ones.
  const [, limitedHow, limit] = (dialect === 'foundry' && cursor.take(/^(rr?)(\d+)(?= *[<>=≤≥])/)) || [];
  if (limit !== undefined && (limitedHow === 'rr' || Number(limit) < term.count)) {
    throw new BadNotation(
      `Stopping after ${limit} of the rerolls is not supported: ro rerolls every matching die once.`,
    );
  }
  if (limit !== undefined) return { reroll: { how: 'ro', on: requireCondition(cursor, 'r') } };

  const how = cursor.take(/^ *(ro|rr)(?![a-z])/)?.[1] as 'ro' | 'rr' | undefined;
  if (how) return { reroll: { how, on: requireCondition(cursor, how) } };

  if (!cursor.sees(/^ *r(?![a-z])|^r(?=k|d[hl\d]|c[sf])/)) return undefined;
  const advice = 'ro rerolls once, and rr rerolls repeatedly.';
  if (dialect === 'auto') throw new Disputed(`Rollers disagree on r: ${advice}`);
  if (dialect === 'avrae') throw new BadNotation(`Avrae has no r: ${advice}`);
  if (!cursor.take(/^r/)) return undefined;
  const on = readCondition(cursor, 'r') ?? { is: '=', face: 1 };
  return { reroll: { how: dialect === 'roll20' ? 'rr' : 'ro', on } };
}

function readExplosion(cursor: Cursor, { sides }: DiceTerm): Modifiers | undefined {
  const [, highest] = faceRange(sides);
  refuseDoubtfulExplosion(cursor, highest);
  const foundrys = cursor.options.dialect === 'foundry' && cursor.take(/^x(?=\d|k|d[hl\d]|c[sf])/);
  if (!foundrys && !cursor.take(/^( *!|e(?=[\d<>=≤≥])|x(?! *[\d(]|[a-z]))/)) return undefined;
  return { explode: readCondition(cursor, '!') ?? { is: '=', face: highest } };
}

function refuseDoubtfulExplosion(cursor: Cursor, highest: number) {
  const { dialect } = cursor.options;
  // Foundry's x2=6 explodes on a 6, at most twice.
  const limit = dialect === 'foundry' ? cursor.sees(/^x(\d+) *[<>=≤≥]/)?.[1] : undefined;
  if (limit !== undefined) {
    throw new BadNotation(
      `Stopping after ${limit} of the explosions is not supported: x explodes on every matching die.`,
    );
  }
  // Foundry's x explodes on a face. Past the highest face it can only be the times sign of 3d6x10.
  const times = cursor.sees(/^x(\d+)/)?.[1];
  if (times !== undefined) {
    const multiply = { formula: cursor.replacing(1, '*'), meaning: 'to multiply' };
    const explode = { formula: cursor.replacing(1, '!'), meaning: `to explode on ${times}` };
    const isFace = Number(times) <= highest;
    if (dialect === 'foundry' && !isFace)
      throw new Ambiguous(`Foundry's x explodes on a face, and this die has no ${times}.`, [multiply]);
    if (dialect !== 'foundry' && isFace)
      throw new Ambiguous('Rollers disagree on x: * multiplies, and ! explodes.', [multiply, explode]);
  }
  const unequal = cursor.sees(dialect === 'avrae' ? /^ *!= *(?=\d)/ : /^ +!= *(?=\d)/)?.[0];
  if (unequal !== undefined) {
    const compare = { formula: `${cursor.before} # ${cursor.rest}`, meaning: 'and compare its total' };
    throw new Ambiguous(
      'Here != could explode the dice, or mean "not equal".',
      cursor.sees(/^ *!= *\d+ *$/)
        ? [{ formula: cursor.replacing(unequal.length, '!'), meaning: 'to explode' }, compare]
        : [],
    );
  }
  if (cursor.sees(/^ *!(!|p(?![hl]))/)) {
    throw new BadNotation(
      'Compounding (!!) and penetrating (!p) dice are not supported. A single ! explodes.',
    );
  }
}

function readKeep(cursor: Cursor): Modifiers | undefined {
  const bareKeep = cursor.options.dialect === 'avrae' && cursor.sees(/^ *k(?![hl])/)?.[0];
  if (bareKeep) {
    throw new Ambiguous("Avrae's k keeps the dice that show a number, which is not supported.", [
      { formula: cursor.replacing(bareKeep.length, 'kh'), meaning: 'to keep the highest' },
    ]);
  }
  // A lone d must touch both neighbours: `4d6 d4` may be missing a plus.
  const keep = cursor.take(/^( *(k[hl]?|[dp][hl])|d(?=\d))/)?.[0].trim() as
    keyof typeof KEEP_SPELLINGS | undefined;
  return keep && { keep: { how: KEEP_SPELLINGS[keep], count: cursor.takeNumber() ?? 1 } };
}

function readLimit(cursor: Cursor): Modifiers | undefined {
  if (cursor.take(/^ *min? *(?=\d)/)) return { min: cursor.takeNumber() };
  if (cursor.take(/^ *max? *(?=\d)/)) return { max: cursor.takeNumber() };
  return undefined;
}

/** Roll20 counts with a bare comparison, as in `5d10>8`. Foundry counts with `cs`, and counts failures with `cf`. */
function readCount(cursor: Cursor): Modifiers | undefined {
  const { dialect } = cursor.options;
  if (dialect === 'roll20')
    return cursor.sees(/^[<>=≤≥]/) ? { success: requireCondition(cursor, '') } : undefined;
  const modifier = cursor.take(dialect ? /^ *(c[sf])/ : /^ *(cs)/)?.[1];
  if (modifier === undefined) return undefined;
  if (dialect === 'avrae')
    throw new BadNotation(`Avrae has no ${modifier}, and other rollers disagree on it.`);
  return { success: requireCondition(cursor, modifier) };
}
