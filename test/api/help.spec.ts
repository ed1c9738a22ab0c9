import { readFileSync } from 'node:fs';
import { runProgram } from '@test/server';

const documented = [...readFileSync('docs/operations.md', 'utf8').matchAll(/^\| `(--[a-z-]+)`/gm)].map(
  ([, flag]) => flag,
);

it.each(['serve', 'demo'])(
  '%s --help lists the flags that the manual does, each with its variable',
  async (command) => {
    const { code, stdout } = await runProgram([command, '--help']);
    expect(code).toBe(0);
    expect([...stdout.matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag).sort()).toEqual(
      documented.toSorted(),
    );
    for (const flag of documented)
      expect(stdout).toContain(`LEDGER_${flag.slice(2).toUpperCase().replaceAll('-', '_')}`);
  },
);
