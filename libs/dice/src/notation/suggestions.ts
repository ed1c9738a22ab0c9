import { BadNotation } from '../errors.js';
import { listDiceTerms, type Formula } from '../formula.js';
import { PREFIXES } from './chat-prefix.js';
import { countSuffix } from './critical-range.js';
import type { NotationOptions } from './options.js';
import { readFormula } from './read-formula.js';
import { Ambiguous, Disputed, offering, type Reading, SET_A_DIALECT } from './readings.js';

/**
 * Adds to a refusal a formula for each reading of the text. If any reading cannot be rolled, it adds none, since the
 * others would pass for all that the text could mean.
 */
export function withSuggestions(refusal: BadNotation, typed: string, options: NotationOptions): BadNotation {
  if (refusal instanceof Disputed) {
    const readings = [readAs('Roll20', typed, options), readAs('Foundry', typed, options)];
    const complete = readings.every((reading) => reading !== undefined);
    return offering(refusal.message, complete ? readings : [], SET_A_DIALECT);
  }
  if (!(refusal instanceof Ambiguous)) return refusal;
  const complete = refusal.readings.every(({ formula }) => tryReading(formula, options));
  return offering(refusal.message, complete ? refusal.readings : []);
}

/** What a tool makes of the text, provided that there is a way to say it under `options`. */
function readAs(tool: 'Roll20' | 'Foundry', typed: string, options: NotationOptions): Reading | undefined {
  const read = tryReading(typed, { dialect: tool === 'Roll20' ? 'roll20' : 'foundry', stats: options.stats });
  if (!read) return undefined;
  const { tree, visibility, comment } = read;
  const text =
    read.text + (listDiceTerms(tree).some(({ success }) => success) ? countSuffix(tree, options) : '');
  const formula = (visibility ? PREFIXES[visibility] : '') + text + (comment ? ` # ${comment}` : '');
  return tryReading(formula, options)?.text === text
    ? { formula, meaning: `for ${tool}'s reading` }
    : undefined;
}

function tryReading(typed: string, options: NotationOptions): Formula | undefined {
  try {
    return readFormula(typed, options);
  } catch (error) {
    if (error instanceof BadNotation) return undefined;
    throw error;
  }
}
