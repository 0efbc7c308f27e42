// Files that an output names, or that settle claims about dependencies and language versions.
import type { Output } from "../../core/output.js";
import type { Codebase } from "../code/codebase.js";
import type { Listing } from "../code/listing.js";
import { familyOf, folderOf } from "../paths.js";
import { around } from "../syntax/block.js";
import { wishChanges } from "./place.js";
import { allOf, best, positionsIn, rowsAbout } from "./spans.js";
import type { Topic } from "./topic.js";
import type { Wishes } from "./wishes.js";

const MAX_NAMED_FILES = 4;
const SMALL_FILE_ROWS = 80;
const MANIFESTS = new Map([
  [familyOf(".js"), "package.json"],
  [familyOf(".py"), "pyproject.toml"],
  [familyOf(".java"), "pom.xml"],
  ["go", "go.mod"],
  ["rs", "Cargo.toml"],
  ["rb", "Gemfile"],
  ["php", "composer.json"],
]);
const ABOUT_THE_BUILD =
  /\b(?:dependenc|installed|loop variable|older version|(?:go|node|python|java|rust) ?v?\d)/i;
const LANGUAGE_VERSION =
  /^\s*(?:go \d|"node":|requires-python|edition|rust-version|<java\.version|ruby |"php":)/;

export async function wishNamedFiles(
  codebase: Codebase,
  output: Output,
  topic: Topic,
  wishes: Wishes,
): Promise<void> {
  const meant = await Promise.all(topic.paths.map((path) => codebase.pathsLike(path)));
  const ownFolder = folderOf(output.file ?? "");
  const likeliest = meant.flatMap((paths) =>
    paths.length === 1 ? paths : paths.filter((path) => folderOf(path) === ownFolder),
  );
  const paths = [...new Set([...output.namedFiles, ...likeliest])].filter((path) => path !== output.file);
  for (const listing of await Promise.all(paths.slice(0, MAX_NAMED_FILES).map(codebase.open))) {
    if (!listing) continue;
    wishChanges(listing, undefined, wishes);
    if (listing.isGenerated) continue;
    wishes.add(
      "use",
      listing,
      rowsAbout(topic, listing, allOf(listing), 5).map((at) => around(at, 1, 2)),
    );
    if (listing.rows.length <= SMALL_FILE_ROWS) wishes.add("likely", listing, [allOf(listing)]);
  }
}

async function manifestOf(codebase: Codebase, path: string): Promise<Listing | undefined> {
  const name = MANIFESTS.get(familyOf(path));
  if (!name) return undefined;
  const catalogue = await codebase.catalogue();
  for (let folder = folderOf(path); ; folder = folderOf(folder.slice(0, -1))) {
    if (catalogue.has(folder + name)) return codebase.open(folder + name);
    if (folder === "") return undefined;
  }
}

export async function wishManifest(
  codebase: Codebase,
  path: string,
  topic: Topic,
  wishes: Wishes,
): Promise<void> {
  const listing = ABOUT_THE_BUILD.test(topic.prose) ? await manifestOf(codebase, path) : undefined;
  if (!listing) return;
  const telling = best(positionsIn(allOf(listing)), 6, (at) => {
    const text = listing.textAt(at).slice(0, 200);
    return 2 * Number(LANGUAGE_VERSION.test(text)) + topic.names.filter((name) => text.includes(name)).length;
  });
  if (telling.length > 0)
    wishes.add(
      "use",
      listing,
      telling.map((at) => around(at, 0)),
    );
}
