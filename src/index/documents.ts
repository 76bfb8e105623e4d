// The facts of data and prose files. The index leaves these out; a question that needs one parses it here.
import { join } from "node:path";
import { isDocument, languageOfPath } from "../languages/catalog.ts";
import { factsPlanner } from "../languages/queries.ts";
import { extractFile } from "../native/extract.ts";
import { SourceFile } from "../native/facts/index.ts";
import type { Slab } from "../native/slab.ts";
import type { Snapshot } from "./snapshot.ts";

/** They are parsed on the asking thread. */
export const MAX_DOCUMENT_BYTES = 2 << 20;

/** As `snapshot.slab`, but also for a document. That is not kept, since a snapshot outlasts a change to it. */
export function anySlab(snapshot: Snapshot, path: string): Slab | undefined {
  const indexed = snapshot.slab(path);
  if (indexed || !isDocument(path) || !snapshot.has(path)) return indexed;
  const plan = factsPlanner.planFor(languageOfPath(path)!, path);
  return extractFile({ path: join(snapshot.root, path), plan }, MAX_DOCUMENT_BYTES);
}

/** As `snapshot.source`, but also for a document. */
export function anySource(snapshot: Snapshot, path: string): SourceFile | undefined {
  const indexed = snapshot.source(path);
  const slab = indexed ? undefined : anySlab(snapshot, path);
  return slab?.status === "parsed" ? new SourceFile(path, slab) : indexed;
}
