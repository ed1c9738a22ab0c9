const countQuotes = (json: string) => json.replace(/\\.|[^"\\]+/g, '').length;

/**
 * Whether some JSON gives one object the same key twice. `JSON.parse` silently keeps the last, which is what gets hashed,
 * while a person reads the first. We notice by comparing the number of strings before and after parsing.
 */
export function repeatsAName(text: string, parsed: unknown): boolean {
  const again = JSON.stringify(parsed);
  return again !== text && countQuotes(again) !== countQuotes(text);
}
