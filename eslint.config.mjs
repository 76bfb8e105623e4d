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
    // The tree-sitter CLI loads grammars as CommonJS and supplies its rule functions as globals.
    files: ["native/grammars/**/*.{js,cjs}"],
    rules: { "no-undef": "off", "@typescript-eslint/no-require-imports": "off" },
  },
);
