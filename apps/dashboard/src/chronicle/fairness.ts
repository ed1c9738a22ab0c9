/** Thresholds for a p-value. A table has dozens of dice and rollers, so one below 0.01 is to be expected. */
const STREAKY = 0.01;
const REMARKABLE = 0.0001;

/** A chi-square test's p-value, in words that accuse nobody. */
export function fairnessText(pValue: number | null): string {
  if (pValue === null) return 'Too few throws to say whether it is fair.';
  if (pValue >= STREAKY) return 'Nothing unusual for a fair die.';
  if (pValue >= REMARKABLE) {
    const odds = Number((1 / pValue).toPrecision(1)).toLocaleString('en');
    return `A fair die falls this unevenly about 1 time in ${odds}. Among many dice and evenings, that happens.`;
  }
  return 'A fair die falls this unevenly less than 1 time in 10,000. See whether it lasts, and whether real dice or undone rolls explain it.';
}
