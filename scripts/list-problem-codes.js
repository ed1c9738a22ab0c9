// Finds every `code` that a refusal in the source can have, and writes the list that the OpenAPI document gives.
// With --check it only fails if that list is out of date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const LIST = 'apps/api/src/http/problem-codes.ts';

/** Each finds the argument that holds a code, or the noun of an `unknown-…` one. */
const CALLS = [
  { pattern: /(?<![.\w]|function )(?:refuse|refuseInSecret|forbid)\)?\(([^,]+),/g },
  { pattern: /(?:new Refusal|super)\(\s*'[a-z-]+',([^,]+),/g },
  { pattern: /(?<![.\w]|function )(?:unknown|idInPath|numberInPath)\(([^,@]+),/g, prefix: 'unknown-' },
];
/** Definitions whose fields become codes: a limit's or an error's `code`, and a collection's `noun`. */
const FIELDS = [
  { pattern: /\bcode(?:: | = )(?:[\w?.]+ \?\? )?('[a-z0-9-]+')/g },
  { pattern: /\bnoun: ('[a-z0-9-]+')/g, prefix: 'unknown-' },
];

/** The files that pass a code in a variable, each with the codes that are found nowhere else. */
const INDIRECT = {
  'apps/api/src/http/path-params.ts': [],
  'apps/api/src/http/rate-limit.ts': [],
  'libs/donnerjack/src/actors.ts': ['unknown-actor', 'unknown-target'],
  'libs/donnerjack/src/ticks/acts.ts': [],
  'libs/ethnis/src/checks/pending.ts': ['not-targeted', 'nothing-to-resolve', 'nothing-pending'],
  'libs/ledger/src/reading/collections.ts': [],
  'libs/ledger/src/transfer/import.ts': ['newer-format', 'partial-export'],
  'libs/rulebook/src/refusal.ts': [],
  'libs/trump/src/cards/images.ts': [],
  'libs/trump/src/secrecy.ts': [],
};

function codesIn(file) {
  const source = readFileSync(file, 'utf8');
  const found = [...CALLS, ...FIELDS].flatMap(({ pattern, prefix = '' }) =>
    [...source.matchAll(pattern)].flatMap(([call, argument]) => {
      // An argument may choose between two codes. Its condition holds none.
      const written = [...argument.replace(/.*?\s\?\s/s, '').matchAll(/'([a-z0-9-]+)'/g)];
      if (written.length === 0 && !(file in INDIRECT))
        throw new Error(`${file} has "${call}", whose code is not written out. Add the file to INDIRECT.`);
      return written.map(([, code]) => prefix + code);
    }),
  );
  return [...found, ...(INDIRECT[file] ?? [])];
}

const sources = ['apps/api', 'libs']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /(?<!\.spec)\.ts$/.test(file) && !/^libs\/(client|store)\//.test(file));
const codes = [...new Set(sources.flatMap(codesIn))].sort();
const list = `// Made by \`npm run codes\`. Do not edit.
export const PROBLEM_CODES = [
${codes.map((code) => `  '${code}',\n`).join('')}] as const;
`;

if (!process.argv.includes('--check')) writeFileSync(LIST, list);
else if (readFileSync(LIST, 'utf8') !== list)
  throw new Error(`${LIST} is out of date. Run \`npm run codes\`.`);
