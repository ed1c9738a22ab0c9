/** Packages that ship only as ES modules. Jest runs as CommonJS, so it compiles them too. */
const esModules = ['@nestjs', 'path-to-regexp', 'content-disposition', 'cookie'].join('|');

const swc = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

export default {
  roots: ['apps', 'libs', 'test'],
  testMatch: ['**/*.spec.ts'],
  transform: { '\\.[jt]s$': ['@swc/jest', swc] },
  transformIgnorePatterns: [`/node_modules/(?!(.*/node_modules/)?(${esModules})/)`],
  moduleNameMapper: {
    '^@ledger/([a-z]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^@test/(.*)$': '<rootDir>/test/support/$1',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  testTimeout: 120_000,
  maxWorkers: 2,
};
