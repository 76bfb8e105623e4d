import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Check } from "typebox/schema";
import { SWITCHES } from "../../src/hosts/pi/settings.ts";
import { packageRoot } from "../../src/package-root.ts";
import { readSettings } from "../../src/workspace/settings.ts";
import { makeProject } from "../support/project.ts";

const schemaOf = (name) => JSON.parse(readFileSync(join(packageRoot, "schemas", name), "utf8"));
const keysOf = (schema) => Object.keys(schema.properties).filter((key) => key !== "$schema");

test("the schema of .tree-sitter.json has each setting, and takes the values that we take", () => {
  const schema = schemaOf("tree-sitter.json");
  const defaults = readSettings(makeProject()).settings;
  expect(keysOf(schema).sort()).toEqual(Object.keys(defaults).sort());
  expect(schema.properties.maxFileSize.default).toBe(defaults.maxFileSize);
  for (const key of keysOf(schema)) {
    for (const value of [-1, 0, 1, 1.5, "a", true, [], ["a"], [1], {}]) {
      const read = () => readSettings(makeProject({ ".tree-sitter.json": JSON.stringify({ [key]: value }) }));
      if (Check(schema, { [key]: value })) expect(read().settings[key]).toEqual(value);
      else expect(read).toThrow(key);
    }
  }
});

test("the schema of canopy.json has each switch", () => expect(keysOf(schemaOf("canopy.json"))).toEqual(SWITCHES));
