import { type CancelFlag, createCancelFlag, requestCancel, throwIfCancelled } from "../cancel.ts";
import { type Plan, addon } from "./addon.ts";
import { Slab } from "./slab.ts";

const POLL_MS = 20;

export interface Extraction {
  /** Absolute. */
  path: string;
  plan: Plan;
}

export interface ExtractOptions {
  maxFileSize: number;
  cancel?: CancelFlag | undefined;
  /** As `Date.now()` counts. The files not done by then get no slab, and that is no error. */
  deadline?: number | undefined;
  /** Called for each file as its batch arrives, in no fixed order. What came before a cancellation is sound. */
  onSlab: (index: number, slab: Slab) => void;
}

/** Reads, parses and extracts on the addon's threads, starting files in the order given. */
export async function extractFiles(files: readonly Extraction[], options: ExtractOptions): Promise<void> {
  const { maxFileSize, cancel, deadline, onSlab } = options;
  if (files.length === 0) return;
  const paths = files.map((file) => file.path);
  const plans = files.map((file) => file.plan);
  const failures: unknown[] = [];
  // The addon polls one flag, and a deadline must not set the caller's.
  const stop = deadline === undefined && cancel ? cancel : createCancelFlag();
  const stopIfDue = () => (Date.now() >= deadline! || (cancel && Atomics.load(cancel, 0))) && requestCancel(stop);
  const timer = deadline === undefined ? undefined : setInterval(stopIfDue, POLL_MS);
  await new Promise<void>((finish) => {
    addon().extractFiles(paths, plans, maxFileSize, stop, (items, slabs, isLast) => {
      try {
        let offset = 0;
        for (const index of items) {
          const slab = new Slab(slabs, offset);
          offset += slab.byteLength;
          if (slab.status !== "cancelled") onSlab(index, slab);
        }
      } catch (error) {
        // Thrown from here it would be an uncaught exception.
        failures.push(error);
      }
      if (isLast) finish();
    });
  }).finally(() => clearInterval(timer));
  if (failures.length > 0) throw failures[0];
  throwIfCancelled(cancel);
}

/** On this thread. */
export const extractFile = ({ path, plan }: Extraction, maxFileSize: number): Slab =>
  new Slab(addon().extractFile(plan, path, maxFileSize), 0);

/** On this thread, from text or from a file's bytes. */
export function extractText(plan: Plan, content: string | Uint8Array): Slab {
  return new Slab(addon().extractText(plan, typeof content === "string" ? Buffer.from(content) : content), 0);
}
