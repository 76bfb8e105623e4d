// What is fuzzed. Each target takes any bytes, and throws if the product does what it never should.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Codebase } from "../../src/analysis/codebase.ts";
import { buildGraph } from "../../src/analysis/graphs.ts";
import { outlineOf } from "../../src/analysis/outline.ts";
import { createCancelFlag } from "../../src/cancel.ts";
import { UserError } from "../../src/errors.ts";
import { DamagedCache } from "../../src/index/name-table.ts";
import { Segment } from "../../src/index/segment.ts";
import { Snapshot } from "../../src/index/snapshot.ts";
import { LANGUAGES, extensionOf, grammarOf, languageOfPath } from "../../src/languages/catalog.ts";
import { PATTERN_SETTINGS } from "../../src/languages/pattern-settings.ts";
import { factsPlanner, readQuery } from "../../src/languages/queries.ts";
import { addon } from "../../src/native/addon.ts";
import { extractText } from "../../src/native/extract.ts";
import { searchFiles } from "../../src/native/search.ts";
import { packageRoot } from "../../src/package-root.ts";
import { compilePattern } from "../../src/search/patterns/compile.ts";
import { SAMPLES } from "../native/samples.ts";
import { filesOf } from "../support/fixture-files.ts";

const scratch = join(packageRoot, ".instrumented/scratch");

/** An input is fields with NUL between them. The first picks a language by its extension. */
const joined = (...fields) => Buffer.from(fields.join("\0"));

function fieldsOf(input, count) {
  const [extension, ...rest] = input.toString("latin1").split("\0");
  const fields = [...rest.slice(0, count - 1), rest.slice(count - 1).join("\0")];
  const path = `a${extensionOf(extension)}`;
  return { path, language: languageOfPath(path), fields: fields.map((field) => Buffer.from(field, "latin1")) };
}

/** The sources that the tests of the languages hold in fixtures. */
function sampleSources() {
  const folder = join(packageRoot, "test/languages");
  const tests = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".ts"));
  return tests
    .flatMap((file) => readFileSync(join(folder, file), "utf8").match(/(?<=`\n) *\/\/- (?:\\.|[^`\\])*/gs) ?? [])
    .flatMap((fixture) => Object.entries(filesOf(fixture.replace(/\\([`$\\])/g, "$1"))))
    .filter(([path]) => languageOfPath(path))
    .map(([path, text]) => [extensionOf(path), text]);
}

function writeScratch(name, bytes) {
  mkdirSync(scratch, { recursive: true });
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

const extraction = {
  seeds: () =>
    [...sampleSources(), ...LANGUAGES.map(({ extensions }) => [extensions[0], "a"])].map((seed) => joined(...seed)),
  run(input) {
    const { path, language, fields } = fieldsOf(input, 1);
    if (!language) return;
    const slab = extractText(factsPlanner.planFor(language, path), fields[0]);
    assert.notEqual(slab.status, "failed", slab.statusDetail);
    const codebase = new Codebase(Snapshot.of(scratch, [path], new Map([[path, slab]])));
    const file = codebase.snapshot.source(path);
    if (!file) return;
    for (const { start, end } of file.definitions) assert.ok(0 <= start && start <= end && end <= slab.textLength);
    outlineOf(codebase, file);
    for (const type of ["calls", "imports", "inheritance"]) buildGraph(codebase, type, [path], { possible: true });
  },
};

/** The input is a query, which runs as a user's and as one for facts. */
const predicates = {
  seeds: () => [
    ...["facts", "classes", "comments", "imports"].flatMap((name) => readQuery("python", name).split(/\n(?=[[(])/)),
    '((identifier)+ @a (#any-match? @a "^r.*g$") (#not-any-of? @a "self" "os") (#not-eq? @a @a))',
    '((call function: (_) @a) @b (#not-match? @a "(?i)\\\\pL+") (#any-eq? @a "Door") (#set! key "value"))',
  ],
  run(input) {
    const query = input.toString();
    for (const uses of [
      { facts: query, queries: [] },
      { facts: "", queries: [query] },
    ]) {
      const plan = addon().createPlan({ language: "python", grammar: "python", ...uses });
      const failure = addon().planFailure(plan);
      if (failure) assert.ok(failure.offset <= Buffer.byteLength(query));
      const slab = extractText(plan, SAMPLES.python);
      assert.equal(slab.status === "badQuery", failure !== undefined);
      assert.notEqual(slab.status, "failed", slab.statusDetail);
      if (failure) continue;
      for (const { start, end } of slab.captures()) assert.ok(start <= end && end <= slab.textLength);
    }
    // Plans hold native memory that the collector does not see.
    if (Math.random() < 0.01) return new Promise((next) => setImmediate(next, globalThis.gc?.()));
  },
};

/** A pattern and a file. The pattern is also tried as a regular expression. */
const patterns = {
  seeds: () =>
    sampleSources()
      .filter((_, index) => index % 5 === 0)
      .flatMap(([extension, text]) => {
        const line = text.split("\n").findLast((each) => each.includes("(")) ?? "$A";
        const general = line.replace(/ *(?:#|\/\/|--) .*/, "").replace(/\([^()]*\)/, "($$$$$$XS)");
        return [general.replace(/\w+\./, "$A."), "$A($B, $$$, $B)"].map((pattern) => joined(extension, pattern, text));
      }),
  async run(input) {
    const { path, language, fields } = fieldsOf(input, 2);
    if (!language || !PATTERN_SETTINGS[language.name] || fields.length < 2) return;
    const [pattern, name] = [fields[0].toString(), `${process.pid}${extensionOf(path)}`];
    const written = writeScratch(name, fields[1]);
    const search = { root: scratch, paths: [name], wanted: 10, cancel: createCancelFlag() };
    const check = ({ reports }) =>
      reports.forEach(({ status, statusDetail }) => assert.notEqual(status, "failed", statusDetail));
    try {
      const compiled = compilePattern(pattern, language.name, grammarOf(language, extensionOf(path)));
      if (compiled) check(await searchFiles(addon().searchCode, { ...compiled, maxFileSize: 1e6 }, search));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
    const expression = { expression: pattern, ignoreCase: input.length % 2 === 0, keepsCarriageReturns: false };
    await searchFiles(addon().searchText, expression, search).then(check, (error) =>
      assert.equal(error.name, "TypeError"),
    );
    rmSync(written);
  },
};

function readSegment(file) {
  const segment = Segment.open(file);
  try {
    return {
      files: Array.from({ length: segment.count }, (_, place) => [
        segment.pathAt(place),
        segment.summaryAt(place),
        Buffer.from(segment.slabAt(place).bytes),
      ]),
      places: ["Door", "ring", "none"].flatMap((name) =>
        ["declared", "mentioned"].map((role) => segment.placesWith(addon().nameHash(name), role)),
      ),
    };
  } finally {
    segment.close();
    rmSync(file);
  }
}

let sound;

function soundSegment() {
  const files = ["a.py", "b.rb"].map((path) => {
    const language = languageOfPath(path);
    return { path, fingerprint: 1, slab: extractText(factsPlanner.planFor(language, path), SAMPLES[language.name]) };
  });
  const file = writeScratch(`${process.pid}.facts`, "");
  const segment = Segment.of(files);
  segment.save(file);
  segment.close();
  return { bytes: readFileSync(file), contents: readSegment(file) };
}

/** Each four bytes are one damage to a cache file. It must then be refused, or read as if it were sound. */
const cache = {
  seeds: () => [0, 1, 2, 3].map((kind) => Buffer.from([kind, 9, 0, 255])),
  run(input) {
    sound ??= soundSegment();
    let bytes = Buffer.from(sound.bytes);
    for (let next = 0; next + 4 <= Math.min(input.length, 16) && bytes.length > 0; next += 4) {
      const [kind, at, value] = [input[next] % 4, input.readUInt16LE(next + 1) % bytes.length, input[next + 3]];
      if (kind === 0) bytes[at] = value;
      else if (kind === 1) bytes.fill(value % 2 ? 255 : 0, at, Math.min(bytes.length, at + value));
      else if (kind === 2) bytes.copyWithin(at, value * 8, value * 8 + 64);
      else bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + value * value)]);
    }
    try {
      assert.deepEqual(readSegment(writeScratch(`${process.pid}.facts`, bytes)), sound.contents);
    } catch (error) {
      if (!(error instanceof DamagedCache)) throw error;
    }
  },
};

export const TARGETS = { extraction, predicates, patterns, cache };
