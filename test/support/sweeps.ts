// A sweep tries further cases, or many seeds, of something that CI samples. `npm run test:release` runs the sweeps whole.

/** False under `npm test` and `npm run test:slow`, which set the variable in ../selections.js. */
const runsSweeps = !process.env.LEDGER_TEST_SELECTION;

/** The cases for `it.each`: all of them before a release, and the first in CI. */
export const sample = <Case>(cases: Case[]) => (runsSweeps ? cases : cases.slice(0, 1));

const leftOut = Object.assign(() => undefined, { each: () => leftOut });

/** As `it`, for a test that runs only before a release. */
export const sweep = runsSweeps ? it : leftOut;

/** As `describe`, for a block that runs only before a release, hooks and all. */
export const describeSweep = runsSweeps ? describe : leftOut;
