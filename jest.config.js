// Every test, on every store: `npm run test:release`, or plain `jest`. test/selections.js has what CI runs.
export default {
  rootDir: import.meta.dirname,
  roots: ['apps', 'libs', 'test'],
  testMatch: ['**/*.spec.ts'],
  // Jest's own runner loads every module again for each spec file, which took longer than the tests themselves.
  runner: 'jest-light-runner/child-process',
  setupFiles: ['<rootDir>/test/support/jest/register.js'],
  setupFilesAfterEnv: ['<rootDir>/test/support/jest/setup.ts'],
  globalTeardown: '<rootDir>/test/support/jest/teardown.js',
  testSequencer: '<rootDir>/test/support/jest/sequencer.js',
  transform: {},
  maxWorkers: 2,
};
