import { isRecord } from '@ledger/rulebook';

/** A value as it would be stored or sent. */
export const asJson = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

const MOST_SHOWN = 200;

function show(value: unknown): string {
  const text = value === undefined ? 'nothing' : JSON.stringify(value);
  return text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text;
}

function* differences(one: unknown, other: unknown, path: string): Generator<string, void> {
  if (Array.isArray(one) && Array.isArray(other)) {
    for (let index = 0; index < Math.max(one.length, other.length); index++)
      yield* differences(one[index], other[index], `${path}[${index}]`);
  } else if (isRecord(one) && isRecord(other)) {
    for (const key of Object.keys({ ...one, ...other }))
      yield* differences(one[key], other[key], path ? `${path}.${key}` : key);
  } else if (one !== other) yield `${path} is ${show(one)} in one, and ${show(other)} in the other`;
}

/** Says where two objects first differ as JSON, if they do. */
export function findDifference(one: object, other: object): string | undefined {
  const [first] = differences(asJson(one), asJson(other), '');
  return first;
}
