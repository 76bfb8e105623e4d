// What the client and the server agree on besides the shapes of their messages: limits, and how things are named.

export const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
export const MAX_CHUNKS_PER_REQUEST = 5000;
export const MAX_QUERY_LENGTH = 2000;
export const MAX_RESULTS = 100;

/** `host/owner/shop@fix` gives `host/owner/shop`. The contract has no field for a branch, so it is part of the name. */
export const withoutBranch = (repo: string) => repo.replace(/(?<=.)@.*/s, "");

/** Whether a user who wrote `wanted` means this repository: by its whole name or its last segments, in any case. */
export const isNamed = (repo: string, wanted: string) =>
  `/${withoutBranch(repo)}`.toLowerCase().endsWith(`/${withoutBranch(wanted)}`.toLowerCase());

/** A symbol without what makes it unique. Lines outside definitions are named after their file, and define nothing. */
export const definedName = ({ path, symbol }: { path: string; symbol: string }) =>
  symbol === path || symbol.startsWith(`${path}#`) ? "" : symbol.replace(/@L\d+|#(?:part|chars)\d+/g, "");

export const isLoopback = (hostname: string) => /^(?:localhost|127(?:\.\d+){3}|::1|\[::1\])$/.test(hostname);
