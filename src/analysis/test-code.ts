// Whether code is a test or belongs to the product.
import { languageOfPath } from "../languages/catalog.ts";
import { attributesOf } from "../languages/rust/attributes.ts";
import type { Definition } from "../native/facts/index.ts";
import { cached } from "../resolve/memo.ts";
import { isIgnored } from "../workspace/ignore-rules.ts";

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|specs?|testdata|e2e|(?:unit|integration)[-_]?tests?)\//i;
const TEST_FILE = new RegExp(
  String.raw`(?:^|/)(?:test_[^/]*|tests?|conftest)\.\w+$|[._-](?:tests?|unittest)\.\w+$|` +
    String.raw`\.(?:spec|cy|e2e-spec|test-d)\.[cm]?[jt]sx?$|_spec\.rb$|[a-z\d](?:Tests?|TestCase|IT)\.(?:java|cc|cpp)$`,
);
const TEST_ATTRIBUTE = /^(?:(?:\w+::)*(?:test|bench)\b|cfg\s*\(\s*(?:all\s*\((?:[^()]*,)?\s*)?test\s*[,)])/;

/** By the built-in conventions alone. */
export const isTestPath = (path: string): boolean =>
  TEST_FOLDER.test(path) || TEST_FILE.test(path) || languageOfPath(path)?.testFiles?.test(path) === true;

const SUPPORT_FOLDER = /(?:^|\/)(?:__mocks__|mocks?|testdata|fixtures?|support|helpers?|utils?|common)\//i;
const SUPPORT_FILE = /(?:^|\/)(?:conftest|__init__)\.py$|(?:^|\/)(?:test|spec)_helper\.rb$|\.(?:h|hh|hpp|d\.ts)$/;
const SUPPORT_NAME = /(?:helpers?|utils?|fixtures?|setup|support|mocks?)\.\w+$/i;

/** Of test code: whether it serves tests and is not one to run. Go's and Python's runners go by the file's name. */
export function isTestSupport(path: string): boolean {
  if (SUPPORT_FILE.test(path)) return true;
  const below = TEST_FILE.test(path) ? undefined : path.split(TEST_FOLDER)[1];
  if (below === undefined) return false;
  return (
    /(?:^|\/)(?:__mocks__|testdata)\//.test(path) ||
    SUPPORT_FOLDER.test(below) ||
    SUPPORT_NAME.test(below) ||
    /\.go$|\/(?!test)[^/]*\.py$/.test(path)
  );
}

/** Whether a file is test code; with the definition around a place in it, whether that place is. */
export type IsTest = (path: string, enclosing?: Definition) => boolean;

/** `patterns` are as in .gitignore. They add to the conventions, and one that starts with `!` overrules them. */
export function testClassifier(patterns: readonly string[] = []): IsTest {
  const cleaned = patterns.map((pattern) =>
    pattern
      .trim()
      .replaceAll("\\", "/")
      .replace(/^(!?)\.\//, "$1/"),
  );
  const matcher = (lines: string[]) => {
    const rules = [{ folder: "", patterns: lines.join("\n") }];
    const withFolders = (path: string) => [...path.matchAll(/\/|$/g)].map(({ index }) => path.slice(0, index + 1));
    return (path: string) => lines.length > 0 && withFolders(path).some((each) => isIgnored(rules, each));
  };
  const isAdded = matcher(cleaned.filter((pattern) => !pattern.startsWith("!")));
  const isTakenBack = matcher(cleaned.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : [])));
  const byPath = cached((path: string) => (isTestPath(path) || isAdded(path)) && !isTakenBack(path));
  return (path, enclosing) => byPath(path) || (enclosing?.file.language === "rust" && isMarkedAsTest(enclosing));
}

function isMarkedAsTest(definition: Definition): boolean {
  for (let each: Definition | undefined = definition; each; each = each.parent) {
    if (attributesOf(each).some((text) => TEST_ATTRIBUTE.test(text))) return true;
  }
  return false;
}
