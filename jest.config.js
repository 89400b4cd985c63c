export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.js'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '<rootDir>/scripts/strip-types.js' },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/generated/tsc/'],
  testTimeout: 120_000,
  // Most tests wait for a child process, so Jest need not keep a core for itself.
  maxWorkers: '100%',
};
