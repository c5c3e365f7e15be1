// Checks the window's npm packages against deny.toml, and rewrites the lists that end docs/licences.md.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import satisfies from "spdx-satisfies";
import { crates, npmPackages, root } from "./dependencies.mjs";

const PAGE = join(root, "docs/licences.md");
const MARK = "<!-- `make licences` writes the rest. -->";

const policy = parse(readFileSync(join(root, "deny.toml"), "utf8"));
const packages = npmPackages();
for (const { name, licence } of packages) {
  if (!licence || !satisfies(licence, policy.licenses.allow)) {
    throw new Error(
      `deny.toml does not allow the licence of ${name}: ${licence ?? "it names none"}.`,
    );
  }
}

const [prose] = readFileSync(PAGE, "utf8").split(MARK);
const lists = [table("npm packages", packages), table("Rust crates", crates(policy.graph.targets))];
writeFileSync(PAGE, `${prose}${MARK}\n\n${lists.join("\n\n")}\n`);

/** It names no versions, so that an update changes it only when a licence or a dependency changes. */
function table(title, works) {
  const names = {};
  for (const { name, licence } of works) (names[ordered(licence)] ??= new Set()).add(name);
  const rows = Object.keys(names)
    .sort()
    .map((licence) => `| ${licence} | ${[...names[licence]].sort().join(", ")} |`);
  return [`## ${title}`, "", "| Licence | Names |", "|---|---|", ...rows].join("\n");
}

/** "MIT OR Apache-2.0" and "Apache-2.0 OR MIT" share a row. */
function ordered(licence) {
  return licence.includes(" AND ") ? licence : licence.split(" OR ").sort().join(" OR ");
}
