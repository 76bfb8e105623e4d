// Adds the team backend's results to local ones. With no backend set, nothing else of the client is loaded.
import type { CancelFlag } from "../../cancel.ts";
import { hasTeamBackend } from "./address.ts";
import type { TeamHit, TeamQuery } from "./results.ts";

export { hasTeamBackend };

interface Place {
  file: string;
  name?: string;
  line?: number;
  endLine?: number;
}

export interface TeamRow extends Omit<TeamHit, "path" | "localPath"> {
  source: "team";
  /** As local rows have it if `isLocal`, else `repo:path`. */
  file: string;
}

export interface Asker {
  cwd: string;
  cancel?: CancelFlag;
  /** Turns an absolute path into the `file` of a row. */
  display: (path: string) => string;
}

export const loadTeamClient = () => import("./team-client.ts");

const overlap = (a: Place, b: Place) => a.line! <= (b.endLine ?? b.line!) && b.line! <= (a.endLine ?? a.line!);

/** The two rankings have no scale in common, so they take turns, local first. Backend trouble becomes a note. */
export async function withTeamResults<Row extends Place>(
  local: Row[],
  query: TeamQuery,
  { cwd, cancel, display }: Asker,
) {
  if (!hasTeamBackend()) return { rows: local as (Row | TeamRow)[], notes: [] };
  const { hits, problem } = await (await loadTeamClient()).searchTeam(query, cwd, cancel);
  if (problem) return { rows: local, notes: [`Local results only, none from the team backend. ${problem}`] };

  const team: TeamRow[] = [];
  for (const { path, localPath, ...hit } of hits) {
    const file = localPath && display(localPath);
    const isSame = (row: Place) =>
      row.file === file && (hit.isLocal ? overlap(row, { ...hit, file }) : hit.name !== "" && row.name === hit.name);
    if (local.slice(0, query.limit).some(isSame) || team.some(isSame)) continue;
    team.push({ source: "team", ...hit, file: hit.isLocal ? file! : `${hit.repo}:${path}` });
  }
  const turns = Array.from({ length: Math.max(local.length, team.length) }, (_, rank) => [local[rank], team[rank]]);
  const rows = turns
    .flat()
    .filter((row) => row !== undefined)
    .slice(0, Math.max(query.limit, local.length));
  const hasRemote = team.some((row) => !row.isLocal && rows.includes(row));
  return {
    rows,
    notes: hasRemote ? ["A result at repo:path is the team backend's copy, not a file on this disk."] : [],
  };
}
