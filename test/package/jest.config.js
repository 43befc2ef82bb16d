// Run through .ci/package, which provides the tools and the scratch folder.
module.exports = {
  rootDir: '../..',
  roots: ['<rootDir>/test/package'],
  testMatch: ['**/*.test.ts'],
  // Python has no install from git.
  testPathIgnorePatterns: process.env.PACKAGE_SOURCE === 'git' ? ['/python\\.test\\.ts$'] : [],
  transform: { '\\.ts$': ['ts-jest', { tsconfig: '<rootDir>/test/tsconfig.json' }] },
  globalSetup: '<rootDir>/test/package/support/install.ts',
  maxWorkers: 2,
  testTimeout: 300_000,
};
