import RandExp from 'randexp';
import type { Schema } from '../json-schema.js';

export const TIME = '2026-03-14T19:30:00.000Z';
export const HASH = 'b7eb356727344a1aa0fb40ed04072e209f6b9326603cf670674d426d9c28f531';

const FORMATS = new Map(
  Object.entries({
    'date-time': TIME,
    date: '2026-03-14',
    time: '19:30:00Z',
    duration: 'PT4H',
    uri: 'https://example.com/amber',
    email: 'ana@example.com',
    hostname: 'example.com',
    ipv4: '192.0.2.1',
    ipv6: '2001:db8::1',
    uuid: '0cfa7e46-7cf2-42d4-b02f-09860b0e3bfa',
  }),
);

/** A text that fits a pattern, and is the same each time. */
function fromPattern(pattern: string): string {
  const maker = new RandExp(pattern);
  maker.randInt = (least, most) => Math.min(least + 1, most);
  return maker.gen();
}

/** The first of some texts that the schema allows, or failing that one that is made to fit. */
export function fittingText(schema: Schema, likely: readonly string[]): string | undefined {
  const { format = '', pattern, minLength = 0, maxLength = Infinity } = schema;
  const resized = likely.map((text) => text.padEnd(minLength, ` ${text}`).slice(0, maxLength));
  const formatted = FORMATS.get(format);
  const texts =
    formatted === undefined ? [...likely, ...resized, 'Amber', HASH, HASH.slice(0, 32)] : [formatted];
  try {
    const matcher = new RegExp(pattern ?? '', 'u');
    const fits = (text: string) => text.length >= minLength && text.length <= maxLength && matcher.test(text);
    return texts.find(fits) ?? [fromPattern(pattern ?? '')].find(fits);
  } catch {
    // An outside game's pattern that cannot be read costs one example, and not the document.
    return undefined;
  }
}

/** The number nearest to a likely one that the schema allows. */
export function fittingNumber(schema: Schema, likely: number, isWhole: boolean): number | undefined {
  const { minimum = -Infinity, maximum = Infinity, multipleOf = isWhole ? 1 : undefined } = schema;
  const { exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = schema;
  const [least, most] = [Math.max(minimum, exclusiveMinimum), Math.min(maximum, exclusiveMaximum)];
  const near = Math.min(Math.max(likely, least), most);
  const step = multipleOf ?? Math.min(1, (most - least) / 2);
  const start = multipleOf ? Math.round(near / step) * step : near;
  return [start, start + step, start - step].find(
    (one) => one >= minimum && one <= maximum && one > exclusiveMinimum && one < exclusiveMaximum,
  );
}
