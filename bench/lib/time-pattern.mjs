// Times one code pattern in a running engine: with no tree kept, and then again.
import { withEngine } from "./running-engine.mjs";

const [cwd, lang, pattern] = process.argv.slice(2);
await withEngine(cwd, process.env.CANOPY_CACHE_DIR, async (call) => {
  // No file has this word, so this starts the engine and parses nothing.
  await call("ast_search", { lang, pattern: "wordThatNoFileHas" });
  const [parsing, kept] = [await call("ast_search", { lang, pattern }), await call("ast_search", { lang, pattern })];
  console.log(JSON.stringify({ parsing: parsing.ms, kept: kept.ms }));
});
