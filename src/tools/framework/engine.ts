import { throwIfCancelled } from "../../cancel.ts";
import { causeOf } from "../../errors.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { newAnswerFile, saveAnswerFile } from "./answer-files.ts";
import { type FileChange, type Surroundings, ToolContext } from "./context.ts";
import { defaultMaxTokens, fitToBudget, linesLayout } from "./layout.ts";
import { spellParameter } from "./spelling.ts";
import type { Answer, Tool } from "./tool.ts";

export interface Outcome {
  answer: Answer;
  failed: boolean;
  uncheckedChange: FileChange | undefined;
  /** The text within the call's budget. If it is cut, the whole goes into `answerFolder`, where one is given. */
  text(answerFolder?: string): Promise<string>;
  /** The whole answer. Like `text`, it makes the anchors that it holds usable. */
  json(): string;
}

const workspacesKept = 8;

/** Saves a whole answer, and says where it is or why it is not. */
export async function offerInFile(folder: string, extension: string, text: string): Promise<string> {
  const path = newAnswerFile(folder, extension);
  return saveAnswerFile(path, text).then(
    () => `Everything is in ${path}`,
    (error) => `The rest could not be saved to a file (${causeOf(error)})`,
  );
}

const changedFilesNamed = 5;

function changeNotice(context: ToolContext): string[] {
  const changes = context.anchors.takeChanges();
  if (changes.length === 0) return [];
  const named = changes.slice(0, changedFilesNamed).map(({ path, isGone }) => {
    return context.display(path).replace(/[\r\n]/g, " ") + (isGone ? " (deleted)" : "");
  });
  const rest = changes.length > named.length ? ` and ${changes.length - named.length} more` : "";
  return [`Changed on disk since you read ${changes.length > 1 ? "them" : "it"}: ${named.join(", ")}${rest}`];
}

/** Runs tools, one at a time, and keeps the workspaces that they used last. */
export class Engine {
  /** Least recently used first. */
  readonly #workspaces = new Map<string, Workspace>();
  readonly #options: { isForOneUse?: boolean };

  /** An engine that gives only one answer need not prepare for the next. */
  constructor(options: { isForOneUse?: boolean } = {}) {
    this.#options = options;
  }

  /** `args` must already fit the tool's schema. */
  async run(tool: Tool, args: Record<string, unknown>, surroundings: Surroundings): Promise<Outcome> {
    throwIfCancelled(surroundings.cancel);
    await this.#keepAtMost(workspacesKept);
    const context = new ToolContext(surroundings, (root) => this.#workspaceAt(root));
    for (const name of Object.keys(args)) {
      if (!(name in tool.parameters.properties)) context.notes.add(`Unknown parameter "${name}" has no effect.`);
    }
    const own = await tool.run(args, context);
    if (!context.hasBegunChanges) throwIfCancelled(surroundings.cancel);
    const answer = { ...own, notes: [...changeNotice(context), ...context.notes, ...own.notes] };
    const shown = (text: string) => (context.anchors.record(text), text);

    const spell = (parameter: string, value?: string | number) =>
      spellParameter(surroundings.audience, parameter, value);
    const fitted = (answerFolder?: string) => {
      const rendered = tool.render(answer, { args, spell });
      const layout = typeof rendered === "string" ? linesLayout(rendered) : rendered;
      if (layout.isForPeople) {
        const whole = layout.text(layout.size, answer.notes);
        return answerFolder ? offerInFile(answerFolder, layout.fileExtension ?? "txt", whole) : whole;
      }
      const maxTokens = (args.maxTokens as number | undefined) ?? tool.defaultMaxTokens ?? defaultMaxTokens;
      return fitToBudget(layout, answer.notes, maxTokens, async (whole) => {
        if (!answerFolder) return `Raise ${spell("maxTokens")} for more, or use --json for everything.`;
        const offer = await offerInFile(answerFolder, layout.fileExtension ?? "txt", whole);
        return `Raise ${spell("maxTokens")} for more. ${offer}`;
      });
    };
    return {
      answer,
      failed: tool.failed?.(answer) ?? false,
      uncheckedChange: context.uncheckedChange,
      text: async (answerFolder) => shown(await fitted(answerFolder)),
      json: () => shown(JSON.stringify(answer)),
    };
  }

  /** For the result of a tool that is not ours: the line on files that have changed since they were read, if any. */
  noticeOfChanges(surroundings: Surroundings): string | undefined {
    return changeNotice(new ToolContext(surroundings, (root) => this.#workspaceAt(root)))[0];
  }

  close(): Promise<void> {
    return this.#keepAtMost(0);
  }

  #workspaceAt(root: string): Workspace {
    const workspace = this.#workspaces.get(root) ?? new Workspace(root, this.#options);
    this.#workspaces.delete(root);
    this.#workspaces.set(root, workspace);
    return workspace;
  }

  async #keepAtMost(count: number): Promise<void> {
    for (const [root, workspace] of this.#workspaces) {
      if (this.#workspaces.size <= count) return;
      this.#workspaces.delete(root);
      await workspace.close();
    }
  }
}
