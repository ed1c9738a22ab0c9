const quotesIn = (json: string) => json.replace(/\\.|[^"\\]+/g, '').length;

/**
 * Whether some JSON gives one object the same name twice. Parsing keeps only the last, which is what gets hashed,
 * while a person reads the first. It also loses a string, so counting quotes finds it.
 */
export function repeatsAName(text: string, parsed: unknown): boolean {
  const again = JSON.stringify(parsed);
  return again !== text && quotesIn(again) !== quotesIn(text);
}
