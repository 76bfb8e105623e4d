import { type Revision, RevisedSnapshot } from "../index/revised-snapshot.ts";
import { Codebase } from "./codebase.ts";

/** The codebase with some files otherwise. If it already has them so, it comes back with all that it has resolved. */
export function revise(codebase: Codebase, revision: Revision): Codebase {
  const { snapshot } = codebase;
  const differing = [...revision].filter(([path, file]) =>
    file ? !file.slab || !snapshot.slab(path)?.bytes.equals(file.slab.bytes) : snapshot.has(path),
  );
  return differing.length === 0 ? codebase : new Codebase(new RevisedSnapshot(snapshot, new Map(differing)));
}
