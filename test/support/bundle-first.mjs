// Workers and the command run from dist/, which must match the sources under test.
export default async function bundleFirst() {
  await import("../../scripts/bundle.mjs");
}
