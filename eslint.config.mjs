import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** The folders of src/, each of which may import only those before it. See docs/architecture.md. */
// prettier-ignore
const LAYERS = [
  "native", "workspace", "index", "resolve", "languages", "analysis", "search", "edit", "command-output", "tools", "hosts",
];
const PI = { regex: "^@earendil-works/", message: "Only hosts/pi imports Pi." };

const forbid = (files, ...patterns) => ({ files, rules: { "no-restricted-imports": ["error", { patterns }] } });
const foldersAbove = (names, message) => ({ regex: `^(?:\\.\\./)+(?:${names.join("|")})/`, message });

const oneWayImports = [
  ...LAYERS.slice(0, -1).map((layer, at) => {
    // The index must know which plan reads a file.
    const later = LAYERS.slice(at + 1).map((name) =>
      layer === "index" && name === "languages" ? "languages(?!/(?:catalog|queries|shebang)\\.ts)" : name,
    );
    return forbid([`src/${layer}/**`], PI, foldersAbove(later, "Imports point only to earlier layers."));
  }),
  forbid(["src/hosts/{cli,mcp,library,server,shared}/**"], PI, foldersAbove(["pi"], "Hosts share only hosts/shared.")),
];

export default defineConfig(
  globalIgnores(["dist", ".instrumented", "**/build", "prebuilds", "native/libraries/staged", "**/fixtures"]),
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
  oneWayImports,
  { files: ["test/**"], languageOptions: { globals: globals.jest } },
  {
    // The tree-sitter CLI supplies its rule functions as globals.
    files: ["native/grammars/**/*.js"],
    rules: { "no-undef": "off" },
  },
);
