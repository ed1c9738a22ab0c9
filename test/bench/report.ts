const number = (value: number) =>
  value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

export const events = (size: number) => `${size.toLocaleString('en')} events`;

export function progress(text: string) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function heading(text: string) {
  progress('');
  console.log(`\n${text}\n\n| Measure | Figure | Baseline | Ratio | Target | |\n|---|--:|--:|--:|---|---|`);
}

interface Row {
  unit: string;
  baseline?: number;
  /** On the ratio to the baseline, or on the figure if there is none. */
  atLeast?: number;
  atMost?: number;
}

/** Prints a row of a Markdown table. */
export function row(measure: string, figure: number, { unit, baseline, atLeast, atMost }: Row) {
  const judged = baseline === undefined ? figure : figure / baseline;
  const bound = atLeast ?? atMost;
  const cells = [
    measure,
    `${number(figure)} ${unit}`,
    baseline === undefined ? '' : `${number(baseline)} ${unit}`,
    baseline === undefined ? '' : number(judged),
    bound === undefined ? '' : `${atLeast === undefined ? '≤' : '≥'} ${bound}`,
    bound === undefined
      ? ''
      : judged >= (atLeast ?? 0) && judged <= (atMost ?? Infinity)
        ? 'met'
        : '**missed**',
  ];
  progress('');
  console.log(`| ${cells.join(' | ')} |`);
}
