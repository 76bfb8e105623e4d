// What compilers resolve in each corpus. The corpus's file in ../corpora names the oracle and what it covers.
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";

const folder = join(import.meta.dirname, "truth");

export const corporaWithTruth = () => readdirSync(folder).map((file) => basename(file, ".json.gz"));

export const truthOf = (name) => JSON.parse(gunzipSync(readFileSync(join(folder, `${name}.json.gz`))));
