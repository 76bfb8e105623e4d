import { resolve } from "node:path";
import { UserError } from "../../errors.ts";
import { newAnswerFolder, removeAnswerFolder } from "../../tools/framework/answer-files.ts";
import { needsNoIndex, readCatalogue } from "../../tools/framework/catalogue.ts";
import { existingPath } from "../../workspace/locate.ts";
import { type CallOptions, EngineThread } from "./engine-thread.ts";
import type { Reply, Request } from "./protocol.ts";

/** Runs tools for a host that has one fixed root, and whose callers' arguments nobody has checked. */
export class RootedSession {
  readonly root: string;
  readonly tools = readCatalogue();
  readonly #indexThread = new EngineThread();
  readonly #singleFileThread = new EngineThread();
  readonly #answerFolder = newAnswerFolder();

  constructor(root: string) {
    const { path, isFile } = existingPath(resolve(root), root);
    if (isFile) throw new UserError(`The root must be a folder, but ${root} is a file.`);
    this.root = path;
  }

  async call(name: string, args: Request["args"], wants: Request["wants"], options: CallOptions): Promise<Reply> {
    const tool = this.tools.find((each) => each.name === name);
    if (!tool) throw new UserError(`There is no tool named ${name}.`);
    const { changesFiles } = tool;
    // A change may have to look up callers, and two of them must not run side by side.
    const thread = needsNoIndex(tool, args) && !changesFiles ? this.#singleFileThread : this.#indexThread;
    const where = { cwd: this.root, root: this.root, reader: this.#answerFolder, answerFolder: this.#answerFolder };
    return thread.call({ tool: name, args, wants, isUnchecked: true, ...where }, { ...options, changesFiles });
  }

  async close(): Promise<void> {
    await Promise.all([this.#indexThread.close(), this.#singleFileThread.close()]);
    await removeAnswerFolder(this.#answerFolder);
  }
}
