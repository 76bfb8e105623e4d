import usual from "../../jest.config.mjs";

export default {
  ...usual,
  rootDir: "../..",
  testMatch: ["<rootDir>/test/install/*.test.ts"],
  testPathIgnorePatterns: [],
  maxWorkers: 1,
  testTimeout: 20 * 60_000,
};
