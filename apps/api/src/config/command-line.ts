import { relative } from 'node:path';

const quoted = (word: string) => (/^[\w./\\:=-]+$/.test(word) ? word : `"${word}"`);

/** A command of this program for someone to paste, in the folder where it is running. */
export function commandLine(...words: readonly string[]): string {
  const script = process.argv[1] ?? '';
  const program = script.endsWith('.js')
    ? `node ${quoted([relative('', script), script].sort((a, b) => a.length - b.length)[0] ?? '')}`
    : `${script.includes('node_modules') ? 'npx ' : ''}campaign-ledger`;
  return [program, ...words.map(quoted)].join(' ');
}
