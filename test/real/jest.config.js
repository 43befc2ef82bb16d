// Run through .ci/real, which provides the network namespace.
module.exports = {
  rootDir: '../..',
  roots: ['<rootDir>/test/real'],
  testMatch: ['**/*.test.ts'],
  transform: { '\\.ts$': ['ts-jest', { tsconfig: '<rootDir>/test/tsconfig.json' }] },
  // Longer than any wait in the harness, whose own errors say more than jest's.
  testTimeout: 480_000,
};
