// Terraform: a folder is a module, in which each block has an address such as `var.region` or `aws_vpc.main`.
import { posix } from "node:path";
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { NOTHING, UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";

const MODULE_FILE = /\.(?:tf|tofu)$/i;
const isLocalSource = ({ name }: Expression) => /^\.\.?(?:\/|$)/.test(name);
const folderOf = ({ file, name }: Expression) => posix.join(file.folder, name).replace(/\/$|^\.\/?$/, "");

export function createRules({ project }: Resolver): Rules {
  const moduleFiles = (folder: string) => project.filesIn(folder).filter((path) => MODULE_FILE.test(path));

  /** Other dialects, such as Packer's, also share names among the files of a folder. */
  const blocksIn = cached((folder: string) => {
    const blocks = new Map<string, Definition[]>();
    for (const path of project.filesIn(folder)) {
      const file = project.source(path);
      for (const block of file?.language === "hcl" ? file.top.definitions : []) {
        const address = block.owner?.path && [...block.owner.path, block.name].join(".");
        if (address && !blocks.get(address)?.push(block)) blocks.set(address, [block]);
      }
    }
    return blocks;
  });

  const blockAt = (folder: string, address: string): Value | undefined => {
    const found = blocksIn(folder).get(address);
    return found && defined(found);
  };

  /** A variable or output of the module that a `module` block loads. */
  function inModuleOf(block: Definition, address: string): Value {
    const [source] = block.file.expressionsWithin(["import"], block.start, block.end);
    return (source && isLocalSource(source) && blockAt(folderOf(source), address)) || outside(address);
  }

  /** What a path means depends only on how it is spelled, so the steps before a block's name are only a prefix. */
  const prefix = (key: string): Value => ({ is: "namespace", key });

  return {
    callsWithoutParentheses: true,
    call: (block) => block,
    module: (source) => (isLocalSource(source) ? UNKNOWN : outside(source.name)),
    importedFiles: ({ expression }) => (isLocalSource(expression) ? moduleFiles(folderOf(expression)) : []),

    lookup(expression) {
      const { name, scope } = expression;
      if (expression.is(Flag.written)) return scope.owner ? inModuleOf(scope.owner, `var.${name}`) : NOTHING;
      for (let around = scope; around.parent; around = around.parent) {
        const variables = around.named(name).filter(({ isVariable }) => isVariable);
        if (variables.length > 0) return defined(variables);
      }
      return prefix(name);
    },

    member(receiver, name, _use, from) {
      if (receiver.is === "namespace") {
        const address = `${receiver.key}.${name}`;
        return (
          blockAt(from.folder, address) ??
          (["data", "ephemeral"].includes(receiver.key) ? prefix(address) : outside(address))
        );
      }
      const block = receiver.is === "defined" ? receiver.definitions[0] : undefined;
      return block?.owner?.name === "module" ? inModuleOf(block, `output.${name}`) : outside(name);
    },

    // No value holds a block, so a step after an unknown one can never mean one.
    evaluate(_expression, standard) {
      const value = standard();
      return value.is === "unknown" ? outside("value") : value;
    },
  };
}
