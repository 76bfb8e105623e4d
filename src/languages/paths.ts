import { posix } from "node:path";

/** Root-relative, with `""` for the root itself. */
export const joinPath = (...parts: string[]) => posix.join(".", ...parts).replace(/^\.(\/|$)|\/$/g, "");
export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
