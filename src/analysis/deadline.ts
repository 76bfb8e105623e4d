import { type CancelFlag, throwIfCancelled } from "../cancel.ts";

/** When long work must stop and return what it has. */
export class Deadline {
  /** As `Date.now()` counts. */
  readonly at: number;
  /** Whether any work has stopped early. */
  wasHit = false;
  readonly #cancel: CancelFlag | undefined;

  constructor(at = Infinity, cancel?: CancelFlag) {
    this.at = at;
    this.#cancel = cancel;
  }

  /** Ask only where there is work left to skip. Throws if the call was cancelled. */
  isUp(): boolean {
    throwIfCancelled(this.#cancel);
    return (this.wasHit ||= Date.now() >= this.at);
  }
}

export const NEVER = new Deadline();
