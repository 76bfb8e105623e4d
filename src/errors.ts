/** A failure that the user can act on. Hosts show its message alone, with no stack. */
export class UserError extends Error {
  readonly exitStatus: number = 1;
}

/** The request itself is malformed, whatever the files hold. */
export class UsageError extends UserError {
  override readonly exitStatus = 2;
}

export class CancelledError extends UserError {
  constructor() {
    super("Cancelled.");
  }
}

const systemCauses: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
};

/** Whether a file operation failed because nothing is at the path. */
export const isMissing = (error: unknown) =>
  ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");

/** Why something was thrown, in words that can follow a colon. */
export function causeOf(error: unknown): string {
  const { code = "", message = String(error) } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  return systemCauses[code] ?? message;
}
