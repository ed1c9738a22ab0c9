import { BadNotation } from '../errors.js';
import { listDiceTerms, type Formula } from '../formula.js';
import { PREFIXES } from './chat-prefix.js';
import { countSuffix } from './critical-range.js';
import type { NotationOptions } from './options.js';
import { readFormula } from './read-formula.js';
import { Ambiguous, Disputed, offering, type Reading, SET_A_DIALECT } from './readings.js';

/**
 * Adds a suggested formula to a refusal for each reading of the text. If any reading cannot be rolled it adds none,
 * since the rest would look like a complete list.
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

/** A tool's reading of the text, if it can be written in a form that means the same under `options`. */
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
