// What Rosemary is made from: each crate and npm package, with its licence and its folder.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Build dependencies count, because some hold source that is compiled in, as SQLCipher's does. */
export function crates(targets) {
  const each = (flag) => targets.flatMap((target) => [flag, target]);
  // The metadata also has optional crates that no feature selects; the tree does not.
  const tree = cargo("tree", "--workspace", "--edges=no-dev", "--prefix=none", ...each("--target"));
  const built = new Set(tree.match(/^\S+ v\S+/gm));
  const metadata = JSON.parse(
    cargo("metadata", "--format-version=1", ...each("--filter-platform")),
  );
  return metadata.packages
    .filter(({ name, version, source }) => source && built.has(`${name} v${version}`))
    .map((crate) => ({
      name: crate.name,
      version: crate.version,
      // Older crates write a slash for OR.
      licence: crate.license?.replace(/ ?\/ ?/g, " OR "),
      authors: crate.authors,
      address: crate.repository ?? crate.homepage,
      folder: dirname(crate.manifest_path),
    }));
}

/** The window's packages, without the tools that only build or check it. */
export function npmPackages() {
  const lock = JSON.parse(readFileSync(join(root, "ui/package-lock.json"), "utf8"));
  return Object.entries(lock.packages)
    .filter(([path, { dev, devOptional }]) => path && !dev && !devOptional)
    .map(([path, { version, license }]) => ({
      name: path.split("node_modules/").at(-1),
      version,
      licence: license,
      authors: [],
      folder: join(root, "ui", path),
    }));
}

function cargo(...words) {
  return execFileSync("cargo", [...words, "--locked", "--color=never"], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
}
