/** The files of a fixture, in which `//- path` starts each. */
export function filesOf(fixture: string): Record<string, string> {
  const indent = /^( *)\/\/- /m.exec(fixture)![1];
  const parts = fixture.replace(new RegExp(`^${indent}`, "gm"), "").split(/^\/\/- (.*)\n/m);
  return Object.fromEntries(
    parts.flatMap((path, index) => (index % 2 ? [[path, parts[index + 1].replace(/ +$/, "")]] : [])),
  );
}
