/** Each platform that gets a package of its own, with zig's name for it. */
export const PLATFORMS = {
  "linux-x64-gnu": { os: "linux", cpu: "x64", libc: "glibc", zig: "x86_64-linux-gnu.2.28" },
  "linux-arm64-gnu": { os: "linux", cpu: "arm64", libc: "glibc", zig: "aarch64-linux-gnu.2.28" },
  "linux-x64-musl": { os: "linux", cpu: "x64", libc: "musl", zig: "x86_64-linux-musl" },
  "darwin-x64": { os: "darwin", cpu: "x64", zig: "x86_64-macos" },
  "darwin-arm64": { os: "darwin", cpu: "arm64", zig: "aarch64-macos" },
  "win32-x64": { os: "win32", cpu: "x64", zig: "x86_64-windows-gnu" },
};

export function platformNamed(name) {
  if (!(name in PLATFORMS)) throw new Error(`No platform "${name}". There are: ${Object.keys(PLATFORMS).join(", ")}.`);
  return PLATFORMS[name];
}
