// One small program in every full language, asked the same questions.
//
// A Horn is a Sounder and can ring. So can a Bell, which nobody rings. A Door, in a file that imports the Horn's, makes
// a Horn and rings it when it is knocked on. Each language's version is the file of its name, and marks the lines that
// the answers must name: `[ring]`, `[decoy]`, `[call]`, `[import]`, `[sounder]` and `[subtype]`; and `[imported]` if the
// imported file is not the one that defines `ring`.
import { LANGUAGES } from "../../../src/languages/catalog.ts";
import { runTool } from "../../support/canopy.ts";
import { filesOf } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

const WITHOUT_SUBTYPES = ["bash", "c"];

describe.each(LANGUAGES.filter(({ depth, guests }) => !depth && !guests).map(({ name }) => name))("%s", (language) => {
  let files, root;
  beforeAll(async () => {
    files = filesOf((await import(`./${language}.ts`)).default);
    root = makeProject(files);
  });

  const marked = (mark) =>
    Object.entries(files).flatMap(([file, text]) =>
      text.split("\n").flatMap((code, index) => (code.includes(`[${mark}]`) ? { file, line: index + 1 } : [])),
    );
  const symbolAt = (mark) => marked(mark).map(({ file, line }) => `${file}:${line}`);
  async function related(relation, targets) {
    const { answer, failed } = await runTool("code_refs", { relation, targets }, root);
    expect(failed).toBe(false);
    expect(answer.results.filter(({ confidence }) => confidence === "possible")).toEqual([]);
    return answer.results.map(({ file, line }) => ({ file, line }));
  }

  test("outline", async () => {
    const [ring] = marked("ring");
    const { answer } = await runTool("code_map", { view: "outline", paths: [ring.file] }, root);
    expect(answer.results).toContainEqual(expect.objectContaining({ ...ring, name: expect.stringMatching(/ring$/i) }));
    expect(answer.notes).toEqual([]);
  });

  test("callers", async () => {
    expect(await related("callers", symbolAt("ring"))).toEqual(marked("call"));
    expect(await related("callers", symbolAt("decoy"))).toEqual([]);
  });

  test("importers", async () => {
    const [{ file }] = [...marked("imported"), ...marked("ring")];
    expect(await related("importers", [file])).toEqual(marked("import"));
  });

  if (!WITHOUT_SUBTYPES.includes(language)) {
    test("implementations", async () =>
      expect(await related("implementations", symbolAt("sounder"))).toEqual(marked("subtype")));
  }
});
