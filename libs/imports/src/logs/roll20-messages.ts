import { FATE } from '@ledger/table';
import { parseInnerJson } from '../files/json.js';
import { Unusable } from '../files/refusals.js';
import { type Fields, asFields, asList, asNumber } from '../files/values.js';
import { checkDepth, type Die, type Message, type Roll, parseTime } from './message.js';
import { parseIdTime } from './roll20-ids.js';

/** The types of message that the whole table sees. Any other, known or not, is taken for a secret. */
export const PUBLIC_TYPES = ['general', 'emote', 'desc', 'rollresult'];

export const FROM_A_TABLE = 'It is a draw from a rollable table, which has no die faces';

function readDice(parts: unknown, kept: boolean, depth: number): Die[] {
  checkDepth(depth);
  return asList(parts).flatMap((given) => {
    const part = asFields(given);
    const results = asList(part.results).map(asFields);
    if (part.type === 'G') {
      // A group of several rolls has a result for each, which says whether it was dropped.
      const rolls = asList(part.rolls);
      const counts = (index: number) => rolls.length < 2 || !results[index]?.d;
      return rolls.flatMap((inner, index) => readDice(inner, kept && counts(index), depth + 1));
    }
    if (part.type !== 'R' || part.table !== undefined) return [];
    const sides = part.fate || part.sides === 'F' ? FATE : asNumber(part.sides);
    return results.map(({ v, d }) => ({ sides, face: asNumber(v), kept: kept && !d }));
  });
}

function readRoll(formula: unknown, stored: unknown, label?: string): Roll {
  const { rolls, total } = asFields(parseInnerJson(stored));
  const dice = readDice(rolls, true, 0);
  if (dice.length === 0 && asList(rolls).some((part) => asFields(part).table !== undefined))
    throw new Unusable(FROM_A_TABLE);
  return { formula, dice, total, label };
}

/** A sheet names its roll in a field such as `{{rname=[Dagger](~link)}}` or `{{name=^{stealth-u}}}`. */
function readLabel(content: unknown): string | undefined {
  if (typeof content !== 'string') return undefined;
  const field = /\{\{\s?(?:rname|name|title)=(.{0,300}?)\}\}(?!\})/.exec(content.slice(0, 4000))?.[1];
  return field
    ?.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\^\{(.*?)(?:-u)?\}/g, '$1')
    .replace(/\$\[\[\d+\]\]/g, '');
}

/** A message of an archive's `msgdata`. */
export function readRoll20Message(id: string, record: Fields): Message {
  const { type, content, origRoll, who, target, secret } = record;
  const rolls = asList(record.inlinerolls).map((inline) => () => {
    const { expression, results } = asFields(inline);
    return readRoll(expression, results, readLabel(content));
  });
  if (origRoll !== undefined || (typeof type === 'string' && type.endsWith('rollresult')))
    rolls.push(() => readRoll(origRoll, content));
  return {
    id,
    where: `message ${id.slice(0, 20)}`,
    time: parseTime(record['.priority']) ?? parseIdTime(id),
    speaker: who,
    secret: !PUBLIC_TYPES.some((known) => known === type) || Boolean(target) || Boolean(secret),
    rolls,
  };
}
