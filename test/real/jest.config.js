// Run through .ci/real, which provides the network namespace.
module.exports = {
  rootDir: '../..',
  // The autoscaler's tests need a binary that only .ci/autoscaler is given.
  roots: [process.env.AUTOSCALER_BINARY ? '<rootDir>/test/real/autoscaler' : '<rootDir>/test/real'],
  testPathIgnorePatterns: process.env.AUTOSCALER_BINARY ? [] : ['<rootDir>/test/real/autoscaler/'],
  testMatch: ['**/*.test.ts'],
  transform: { '\\.ts$': ['ts-jest', { tsconfig: '<rootDir>/test/tsconfig.json' }] },
  // Longer than any wait in the harness, whose own errors say more than jest's.
  testTimeout: 480_000,
};
