// jest-light-runner loads a module once for each worker, not once for each spec file. It sets no time limit on a test,
// and clears nothing away between files. This does both.
import { addEventHandler, getState } from 'jest-circus';
import { cleanUp } from '../after-test.js';
import './validator-lookups.js';

const DEFAULT_TIMEOUT_MS = 120_000;

/** Each spec file's time limit, by the file's outermost block. */
const timeouts = new WeakMap<object, number>();

function limitTime(step, file) {
  const work = step.fn;
  if (work.length > 0) throw new Error('A test or a hook must return a promise, and not take `done`.');
  step.fn = () => {
    const ms = step.timeout ?? timeouts.get(file);
    let timer;
    const late = new Promise(
      (_, fail) => (timer = setTimeout(() => fail(new Error(`Timed out after ${ms} ms.`)), ms)),
    );
    return Promise.race([(async () => work())(), late]).finally(() => clearTimeout(timer));
  };
}

function currentFile() {
  const file = getState().rootDescribeBlock;
  if (!timeouts.has(file)) {
    timeouts.set(file, DEFAULT_TIMEOUT_MS);
    const hooks = [
      { type: 'afterEach', fn: cleanUp },
      { type: 'afterAll', fn: () => void jest.restoreAllMocks() },
    ];
    for (const hook of hooks) limitTime(hook, file);
    file.hooks.push(...(hooks as typeof file.hooks));
  }
  return file;
}

jest.setTimeout = (ms) => {
  timeouts.set(currentFile(), ms);
  return jest;
};

addEventHandler(({ name }, { currentDescribeBlock: block }) => {
  if (name === 'add_test') limitTime(block.children.at(-1), currentFile());
  if (name === 'add_hook') limitTime(block.hooks.at(-1), currentFile());
});
