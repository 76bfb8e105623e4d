// Tools that exercise the hosts and the framework with no engine behind them.
export const tools = {
  list_files: () => import("./list-files.ts"),
  misbehave: () => import("./misbehave.ts"),
  echo: () => import("./echo.ts"),
};

export const loadTool = async (name) => (await tools[name]()).default;
