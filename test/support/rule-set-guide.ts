import { readFileSync } from 'node:fs';

export const GUIDE = 'docs/adding-a-rule-set.md';

export interface Step {
  section: string;
  language: string;
  code: string;
  /** What the block writes or changes, which the line before it names. A bash block has none. */
  file?: string;
}

/** The fenced blocks that build the game, top to bottom. */
export function guideSteps(): Step[] {
  const [steps] = readFileSync(GUIDE, 'utf8').split('\n## Reference\n');
  return steps.split(/^## /m).flatMap((text) =>
    [...text.matchAll(/(?:`([\w./]+)`:\n\n)?^```(\w+)\n(.*?)^```$/gms)].map(([, file, language, code]) => {
      if (!file && language !== 'bash') throw new Error(`The guide names no file for:\n${code}`);
      return { section: text.split('\n', 1)[0], language, code, file };
    }),
  );
}

/** A file as a step leaves it. Each part of a diff must fit in exactly one place. */
export function fileAfter({ language, code, file }: Step, readBefore: () => string): string {
  if (language !== 'diff') return code;
  return code.split('@@\n').reduce((text, hunk) => {
    const lacking = (sign: string) =>
      hunk.replace(new RegExp(`^\\${sign}.*\\n`, 'gm'), '').replace(/^[ +-]/gm, '');
    const parts = text.split(lacking('+'));
    if (parts.length !== 2) throw new Error(`This does not fit ${file} in one place:\n${hunk}`);
    return parts.join(lacking('-'));
  }, readBefore());
}

/** Every file that a reader has at the end, by its path. */
export function guideFiles(): Record<string, string> {
  const files = {};
  for (const step of guideSteps()) if (step.file) files[step.file] = fileAfter(step, () => files[step.file]);
  return files;
}
