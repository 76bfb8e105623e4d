// What the model adds to a query, from whatever vectors there are now. It never waits for more.
import { UserError } from "../../errors.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { LiveShard } from "../store/search-index.ts";
import { BackgroundEmbedding, type Job } from "./background.ts";
import { type Embedder, chosenModel, isHubName, isOffline, isOnDisk, loadEmbedder } from "./embedder.ts";
import { passageOfQuery } from "./passage.ts";
import { VectorStore, hasVectors } from "./vector-store.ts";

export interface Comparison {
  /** For each shard, as `VectorStore.similarities` gives them. None if no chunk has a vector. */
  similarities?: Float32Array[];
  /** Says what the ranking had to do without. */
  note?: string;
}

const WITHOUT = "Ranked without embeddings";
/** One for all workspaces. */
let loaded: { model: string; embedder: Embedder } | undefined;

class Meanings {
  readonly #root: string;
  readonly #background = new BackgroundEmbedding();
  #store: VectorStore | undefined;
  #isIncomplete = false;

  constructor(root: string) {
    this.#root = root;
  }

  async compare(shards: readonly LiveShard[], query: string): Promise<Comparison> {
    const model = chosenModel();
    this.#isIncomplete = false;
    if (model === undefined) return { note: `${WITHOUT}, which are switched off.` };
    if (!isOnDisk(model) && isHubName(model) && isOffline())
      return { note: `${WITHOUT}: offline, and the model is not downloaded.` };
    try {
      const store = await this.#open(model);
      if (store?.countMissing(shards)) store.discover();
      const missing = store?.countMissing(shards) ?? Infinity;
      this.#isIncomplete = missing > 0;
      if (!store) return { note: this.#explain(WITHOUT) };
      const similarities = store.similarities(shards, (await store.embedder.embed([passageOfQuery(query)]))[0]!);
      if (missing === 0) return { similarities };
      if (similarities.every((each) => each.every(Number.isNaN))) return { note: this.#explain(WITHOUT) };
      return { similarities, note: this.#explain(`${WITHOUT} for ${missing} of the chunks`) };
    } catch (error) {
      if (error instanceof UserError) return { note: `${WITHOUT}. ${error.message}` };
      throw error;
    }
  }

  /** Loading the model is worth its time only if there are vectors to compare with, or to learn what is wrong with it. */
  async #open(model: string): Promise<VectorStore | undefined> {
    if (isOnDisk(model) ? !this.#store && !hasVectors(this.#root) : isHubName(model)) return undefined;
    if (loaded?.model !== model) loaded = { model, embedder: await loadEmbedder({ model }) };
    if (this.#store?.embedder !== loaded.embedder) this.#store = new VectorStore(this.#root, loaded.embedder);
    return this.#store;
  }

  #explain(lack: string): string {
    const { problem, progress } = this.#background.report;
    if (problem) return `${lack}. ${problem}`;
    return progress
      ? `${lack}, which are under way. ${progress}.`
      : `${lack}; \`canopy index --embed\` waits for them.`;
  }

  /** Sets about what the last comparison lacked. Call it when the answer is ready. */
  catchUp(options: Omit<Job, "root">): void {
    if (this.#isIncomplete) this.#background.start({ root: this.#root, ...options });
  }

  close(): void {
    this.#background.close();
  }
}

const createMeanings = ({ root }: Workspace) => new Meanings(root);

export const meaningsOf = (workspace: Workspace) => workspace.state(createMeanings);
