import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "**/build", "prebuilds", "native/libraries/staged", "**/fixtures"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "max-lines": ["error", 400] },
  },
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["test/**"], languageOptions: { globals: globals.jest } },
  {
    // The tree-sitter CLI supplies its rule functions as globals.
    files: ["native/grammars/**/*.js"],
    rules: { "no-undef": "off" },
  },
);
