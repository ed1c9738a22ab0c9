/** With fewer rolls than this for each face, the chi-square distribution is a poor guide. */
const FEWEST_EXPECTED = 5;

const PRECISION = 1e-14;

/** ln Γ(a), for a whole number or a half. */
function logGamma(a: number): number {
  let sum = Number.isInteger(a) ? 0 : Math.log(Math.PI) / 2;
  for (let factor = a - 1; factor > 0; factor--) sum += Math.log(factor);
  return sum;
}

/** The chance that a chi-square variable is at least this large: the regularised upper incomplete gamma function. */
export function chiSquareTail(statistic: number, degrees: number): number {
  const [a, x] = [degrees / 2, statistic / 2];
  if (x <= 0) return 1;
  const scale = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x < a + 1) {
    let sum = 0;
    for (let n = 1, term = 1 / a; term > sum * PRECISION; term *= x / (a + n++)) sum += term;
    return 1 - scale * sum;
  }
  // One minus the series would lose the small chances, so the far tail uses the continued fraction, by Lentz's method.
  let [c, d] = [Infinity, 1 / (x + 1 - a)];
  let fraction = d;
  for (let n = 1, step = 0; Math.abs(step - 1) > PRECISION; n++) {
    const [numerator, denominator] = [n * (a - n), x + 2 * n + 1 - a];
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    fraction *= step = c * d;
  }
  return scale * fraction;
}

/** The chance that a fair die falls at least this unevenly. `counts` may leave out the faces that never came up. */
export function fairnessPValue(counts: readonly number[], sides: number): number | null {
  const expected = counts.reduce((sum, count) => sum + count, 0) / sides;
  if (expected < FEWEST_EXPECTED) return null;
  const unseen = (sides - counts.length) * expected;
  const statistic = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, unseen);
  return chiSquareTail(statistic, sides - 1);
}
