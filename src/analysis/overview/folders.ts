// A scope's folders to some depth, with their sizes.
export interface Folder {
  /** Root-relative. */
  path: string;
  /** 1 for those directly in the scope. */
  depth: number;
  /** Source files and their lines, at any depth in it. */
  files: number;
  lines: number;
}

interface Node {
  path: string;
  files: number;
  lines: number;
  children: Map<string, Node>;
}

const nodeAt = (path: string): Node => ({ path, files: 0, lines: 0, children: new Map() });

/** A folder that holds nothing but one other counts as one level with it, as `src/main/java/com/shop` should. */
export function foldersOf(scope: string, lineCounts: ReadonlyMap<string, number>, maxDepth: number): Folder[] {
  const root = nodeAt(scope);
  for (const [path, lines] of lineCounts) {
    let node = root;
    for (const name of path
      .slice(scope ? scope.length + 1 : 0)
      .split("/")
      .slice(0, -1)) {
      if (!node.children.has(name)) node.children.set(name, nodeAt(node.path ? `${node.path}/${name}` : name));
      node = node.children.get(name)!;
      node.files++;
      node.lines += lines;
    }
  }
  const collapsed = (node: Node): Node => {
    const [child] = node.children.values();
    return child?.files === node.files ? collapsed(child) : node;
  };
  const below = (node: Node, depth: number): Folder[] =>
    [...(depth > maxDepth ? [] : node.children.values())].map(collapsed).flatMap((child) => {
      const { path, files, lines } = child;
      return [{ path, depth, files, lines }, ...below(child, depth + 1)];
    });
  return below(root, 1);
}

/** The innermost of `folders` around a file, else `scope`. */
export function folderAround(path: string, folders: ReadonlySet<string>, scope: string): string {
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
    if (folders.has(path.slice(0, end))) return path.slice(0, end);
  }
  return scope;
}
