import { composed, isRecord } from '@ledger/rulebook';

export type Fields = Readonly<Record<string, unknown>>;

/** An object's fields, or none for any other value. */
export const asFields = (value: unknown): Fields => (isRecord(value) ? value : {});

/** The items of a list, which both tools sometimes store as an object. */
export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : Object.values(asFields(value));
}

/** A number, also if it was stored as text. */
export function asNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value.replace('−', '-')) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number + 0 : undefined;
}

/** Cleans text for an event: printable, composed, and cut to a length. Blank text gives undefined. */
export function printable(value: unknown, most: number): string | undefined {
  if (typeof value !== 'string') return undefined;
  const cleaned = value
    .trimStart()
    .slice(0, most * 2)
    .replace(/[\p{Cc}\p{Cs}]/gu, ' ');
  // The cut may fall inside a surrogate pair.
  return (
    composed(cleaned)
      .slice(0, most)
      .replace(/\p{Cs}$/u, '')
      .trim() || undefined
  );
}

/** As {@link printable}, but on one line and with single spaces. */
export function oneLine(value: unknown, most: number): string | undefined {
  const spaced = typeof value === 'string' ? value.replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ') : undefined;
  return printable(spaced, most);
}

/** Copies a string. V8 keeps the whole of a long string in memory for as long as any slice of it lives. */
export const detach = (text: string): string => Buffer.from(text).toString();
