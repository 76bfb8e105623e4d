import { directSubtypesOf } from "../../src/analysis/inheritance.ts";
import { openFiles } from "../support/fixture.ts";

test.each([
  ["a.cc", "struct A {};\nstruct B : A {};"],
  ["A.java", "class A {}\nclass B extends A {}"],
])("in %s a supertype is found though its name is the first thing asked for", async (path, text) => {
  const { codebase } = await openFiles({ [path]: text });
  const file = codebase.snapshot.source(path);
  const [[a], [b]] = [file.declarations("A"), file.declarations("B")];
  expect(directSubtypesOf(codebase, a).map(({ type }) => type.name)).toEqual(["B"]);
  expect(
    codebase
      .resolverFor(file)
      .hierarchy.ancestry(b)
      .order.map(({ name }) => name),
  ).toContain("A");
});
