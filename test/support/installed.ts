import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** An installed program: the one that a variable names, or else the first of some names on PATH. It may need some files too. */
export function findProgram(title: string, variable: string, names: readonly string[], files: string[] = []) {
  const path =
    process.env[variable] ||
    (process.env.PATH ?? '')
      .split(delimiter)
      .flatMap((folder) => names.map((name) => join(folder, name)))
      .find((one) => existsSync(one));
  const lacking = files.find((file) => !existsSync(file));
  const missing = path
    ? lacking && `${lacking} is not there`
    : `${title} is not on PATH, and ${variable} does not name it`;
  return {
    executablePath() {
      if (missing) throw new Error(`${missing}.`);
      return path;
    },
    /** A `describe` for tests that need it. Without it they are skipped, or fail under LEDGER_TEST_REQUIRE_ALL=1. */
    describe(name: string, suite: () => void) {
      if (!missing || process.env.LEDGER_TEST_REQUIRE_ALL === '1') return describe(name, suite);
      process.stderr.write(`Skipping "${name}": ${missing}.\n`);
      describe.skip(name, suite);
    },
  };
}
