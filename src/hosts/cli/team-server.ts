// Bundled into a file of its own with the server's libraries, which only `canopy serve` and `canopy admin` load.
import { causeOf } from "../../errors.ts";
import { isLoopback } from "../../search/team/conventions.ts";
import { type AdminTasks, type Report, adminTasks } from "../server/admin.ts";
import { loadModel } from "../server/model.ts";
import { databaseIn, startServer } from "../server/server.ts";
import { migrate } from "../server/store/database.ts";
import { printError, showProgress } from "./terminal.ts";

export async function serve({ host, port }: { host: string; port: number }): Promise<Report> {
  const modelIfAny = () =>
    loadModel(showProgress).catch((error) => {
      printError(`Searches go by words alone, as the embedding model did not load: ${causeOf(error)}`);
      return undefined;
    });
  const { close, ...server } = await startServer({ host, port, environment: process.env, loadModel: modelIfAny });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void close());
  if (!isLoopback(host)) printError("This server speaks plain HTTP. Let only a proxy that adds TLS reach it.");
  const logins = server.logins.join(", ") || "none";
  return {
    text: `Listening on ${server.url} (model: ${server.model ?? "none"}; browser login: ${logins})`,
    json: server,
  };
}

export async function administer(task: (tasks: AdminTasks) => Promise<Report>): Promise<Report> {
  const db = databaseIn(process.env);
  try {
    return await task(adminTasks(db, await migrate(db)));
  } finally {
    await db.destroy();
  }
}
