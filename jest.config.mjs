export default {
  roots: ["<rootDir>/src", "<rootDir>/test"],
  testMatch: ["<rootDir>/test/**/*.test.ts"],
  // These need a package registry and minutes of compiling: npm run test:install.
  testPathIgnorePatterns: ["<rootDir>/test/install/"],
  modulePathIgnorePatterns: ["/fixtures/"],
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": "<rootDir>/test/support/strip-types.mjs" },
  globalSetup: "<rootDir>/test/support/bundle-first.mjs",
  testTimeout: 60_000,
};
