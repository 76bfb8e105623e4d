// The commands for a team's backend. They are no tools: none answers a question about a workspace.
import type { Command as Parser } from "commander";
import { UserError, causeOf } from "../../errors.ts";
import { loadTeamClient } from "../../search/team/merge.ts";
import type { Task } from "../../search/team/team-client.ts";
import { reportOf } from "../../tools/team-report.ts";
import type { AdminTasks, Report } from "../server/admin.ts";
import { converterFor } from "./arguments.ts";
import { printAnswer, printError, showProgress } from "./terminal.ts";

const loadServer = () => import("./team-server.ts");
const wholeNumber = (minimum: number, maximum: number) => converterFor({ type: "integer", minimum, maximum });
const days = wholeNumber(1, 3650);

export function addTeamCommands(program: Parser): void {
  const print = ({ text, json }: Report) => printAnswer(program.opts().json ? JSON.stringify(json) : text);
  // The server's file has error classes of its own, and its failures are those of the database or the settings.
  const fail = (error: unknown) => Promise.reject(new UserError(causeOf(error)));
  const administer = async (task: (tasks: AdminTasks) => Promise<Report>) =>
    (await loadServer()).administer(task).then(print, fail);
  const perform = async (task: Task) => {
    const outcome = await (await loadTeamClient()).perform(task, task.kind === "login" ? printError : showProgress);
    if (outcome.failed && !outcome.repositories) throw new UserError(outcome.summary);
    if (outcome.failed) process.exitCode = 1;
    print({ text: reportOf(outcome), json: outcome });
  };

  const team = program.command("team").description("Use the team backend at PI_CODEBASE_API_URL");
  team
    .command("login")
    .description("Log in, in the browser or with a token from an admin")
    .argument("[token]")
    .action((token?: string) => perform({ kind: "login", token }));
  team
    .command("logout")
    .description("Log out")
    .action(() => perform({ kind: "logout" }));
  team
    .command("sync")
    .description("Upload what has changed in a folder's repository, and in those directly below it")
    .argument("[directory]")
    .action((directory?: string) =>
      perform({ kind: "sync", cwd: directory ?? program.opts<{ root?: string }>().root ?? "." }),
    );

  program
    .command("serve")
    .description("Run a team backend on the PostgreSQL at CANOPY_DATABASE_URL")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--port <n>", "0 picks a free one", wholeNumber(0, 65_535), 8420)
    .action(async (options: { host: string; port: number }) => (await loadServer()).serve(options).then(print, fail));

  const admin = program.command("admin").description("Manage the team backend's database at CANOPY_DATABASE_URL");
  const task = (usage: string, description: string) => admin.command(usage).description(description);
  task("token", "Issue a token")
    .requiredOption("--org <name>", "the organisation whose code it reads and writes")
    .requiredOption("--user <name>", "whom or what it is for")
    .option("--days <n>", "how long it lasts", days, 90)
    .action((options: Parameters<AdminTasks["token"]>[0]) => administer((tasks) => tasks.token(options)));
  task("tokens", "List the tokens and logins in force").action(() => administer((tasks) => tasks.tokens()));
  task("revoke <id-or-user>", "End one token or login, or all of a user's").action((which: string) =>
    administer((tasks) => tasks.revoke(which)),
  );
  task("repos", "List the stored repositories and branches").action(() => administer((tasks) => tasks.repos()));
  task("remove <repo>", "Delete a repository with its branches, or one repo@branch")
    .requiredOption("--org <name>", "its organisation")
    .action((repo: string, { org }: { org: string }) => administer((tasks) => tasks.remove(repo, org)));
  task("prune", "Delete the branches, other than default ones, that nobody syncs any more")
    .option("--days <n>", "since their last sync", days, 30)
    .action((options: { days: number }) => administer((tasks) => tasks.prune(options.days)));
  task("migrate", "Bring the database up to date, as a server does when it starts").action(() =>
    administer((tasks) => tasks.migrate()),
  );
  task("forget-model", "Delete all vectors, so that servers can start with another embedding model").action(() =>
    administer((tasks) => tasks.forgetModel()),
  );
}
