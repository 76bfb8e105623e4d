import { offerInFile } from "../../tools/framework/engine.ts";
import { largestFitting } from "../../tools/framework/layout.ts";
import type { Answer } from "../../tools/framework/tool.ts";

/** Pi's thread parses this much JSON in a few milliseconds. */
const longestJson = 400_000;

/** The answer as JSON. If it is huge its lists are shortened, and a note names a file with all of it. */
export async function structuredAnswer(answer: Answer, answerFolder: string): Promise<string> {
  const whole = JSON.stringify(answer);
  if (whole.length <= longestJson) return whole;

  const offer = await offerInFile(answerFolder, "json", whole);
  const shortened = (count: number) => {
    const notes = [...answer.notes, `Lists are cut to ${count} items. ${offer}`];
    const shorten = (_key: string, value: unknown) =>
      Array.isArray(value) && value !== notes ? value.slice(0, count) : value;
    return JSON.stringify({ ...answer, notes }, shorten);
  };
  return shortened(largestFitting(longestJson, (count) => shortened(count).length <= longestJson));
}
