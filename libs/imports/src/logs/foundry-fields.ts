// Where a Foundry message keeps its rolls. This loads no parser, so that a follower can ask it of every message.
import { asFields, asList, type Fields } from '../files/values.js';

export function listStoredRolls({ rolls, roll }: Fields): unknown[] {
  const listed = asList(rolls);
  return (listed.length > 0 ? listed : [roll]).filter(Boolean);
}

export const showsRolls = (content: unknown): content is string =>
  typeof content === 'string' && /data-roll=|dice-roll/.test(content);

export const mayHoldRolls = (message: unknown): boolean =>
  listStoredRolls(asFields(message)).length > 0 || showsRolls(asFields(message).content);
