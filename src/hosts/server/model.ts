// The embedder of local search, as the store needs it.
import { setImmediate as nextTurn } from "node:timers/promises";
import { chosenModel, loadEmbedder } from "../../search/embedding/embedder.ts";
import { passageOf, passageOfQuery } from "../../search/embedding/passage.ts";
import { definedName } from "../../search/team/conventions.ts";

export interface Passage {
  path: string;
  symbol: string;
  content: string;
}

/** Its vectors are SQL literals. A text in which it knows no word has the zero vector, which no search finds. */
export interface Model {
  /** The same for the same weights, under whatever name. */
  id: string;
  name: string;
  dimensions: number;
  embedPassages(passages: Passage[]): Promise<string[]>;
  embedQuery(query: string): Promise<string>;
}

/** None if embeddings are switched off. */
export async function loadModel(
  onProgress?: (message: string) => void,
  name = chosenModel(),
): Promise<Model | undefined> {
  if (name === undefined) return undefined;
  const embedder = await loadEmbedder({ model: name, onProgress });
  // They are stored in half precision.
  const embed = async (text: string) =>
    `[${Array.from((await embedder.embed([text]))[0]!, (x) => x.toFixed(5)).join()}]`;
  return {
    id: embedder.id,
    name,
    dimensions: embedder.dimensions,
    embedQuery: (query) => embed(passageOfQuery(query)),
    async embedPassages(passages) {
      const vectors = [];
      for (const passage of passages) {
        vectors.push(await embed(passageOf(passage.path, definedName(passage), passage.content)));
        // The model blocks the thread, and searches are waiting.
        await nextTurn();
      }
      return vectors;
    },
  };
}
