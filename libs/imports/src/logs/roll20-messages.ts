import { FATE } from '@ledger/table';
import { parseInnerJson } from '../files/json.js';
import { Unusable } from '../files/refusals.js';
import { type Fields, fieldsIn, itemsIn, numberIn } from '../files/values.js';
import { checkDepth, type Die, type Message, type Roll, timeIn } from './message.js';
import { timeOfId } from './roll20-ids.js';

/** The types of message that the whole table sees. Any other, known or not, is taken for a secret. */
export const PUBLIC_TYPES = ['general', 'emote', 'desc', 'rollresult'];

export const FROM_A_TABLE = 'It is a draw from a rollable table, which has no die faces';

function diceIn(parts: unknown, kept: boolean, depth: number): Die[] {
  checkDepth(depth);
  return itemsIn(parts).flatMap((given) => {
    const part = fieldsIn(given);
    const results = itemsIn(part.results).map(fieldsIn);
    if (part.type === 'G') {
      // A group of several rolls has a result for each, which says whether it was dropped.
      const rolls = itemsIn(part.rolls);
      const counts = (index: number) => rolls.length < 2 || !results[index]?.d;
      return rolls.flatMap((inner, index) => diceIn(inner, kept && counts(index), depth + 1));
    }
    if (part.type !== 'R' || part.table !== undefined) return [];
    const sides = part.fate || part.sides === 'F' ? FATE : numberIn(part.sides);
    return results.map(({ v, d }) => ({ sides, face: numberIn(v), kept: kept && !d }));
  });
}

function rollOf(formula: unknown, stored: unknown, label?: string): Roll {
  const { rolls, total } = fieldsIn(parseInnerJson(stored));
  const dice = diceIn(rolls, true, 0);
  if (dice.length === 0 && itemsIn(rolls).some((part) => fieldsIn(part).table !== undefined))
    throw new Unusable(FROM_A_TABLE);
  return { formula, dice, total, label };
}

/** A sheet names its roll in a field such as `{{rname=[Dagger](~link)}}` or `{{name=^{stealth-u}}}`. */
function labelIn(content: unknown): string | undefined {
  if (typeof content !== 'string') return undefined;
  const field = /\{\{\s?(?:rname|name|title)=(.{0,300}?)\}\}(?!\})/.exec(content.slice(0, 4000))?.[1];
  return field
    ?.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\^\{(.*?)(?:-u)?\}/g, '$1')
    .replace(/\$\[\[\d+\]\]/g, '');
}

/** A message of an archive's `msgdata`. */
export function roll20Message(id: string, record: Fields): Message {
  const { type, content, origRoll, who, target, secret } = record;
  const rolls = itemsIn(record.inlinerolls).map((inline) => () => {
    const { expression, results } = fieldsIn(inline);
    return rollOf(expression, results, labelIn(content));
  });
  if (origRoll !== undefined || (typeof type === 'string' && type.endsWith('rollresult')))
    rolls.push(() => rollOf(origRoll, content));
  return {
    id,
    where: `message ${id.slice(0, 20)}`,
    time: timeIn(record['.priority']) ?? timeOfId(id),
    speaker: who,
    secret: !PUBLIC_TYPES.some((known) => known === type) || Boolean(target) || Boolean(secret),
    rolls,
  };
}
