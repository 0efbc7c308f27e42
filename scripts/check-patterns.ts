// Fails if a regular expression of the injection check can backtrack catastrophically.
import { readdirSync, readFileSync } from "node:fs";
import { check } from "recheck";
import { type PullRequest, readChange } from "../src/core/pull-request.js";
import { hitsInChange } from "../src/injection/author-text.js";
import { LANGUAGES } from "../src/injection/segment/languages.js";
import { lex } from "../src/injection/segment/lex.js";
import { readJsonLines } from "./json-lines.js";

const SOURCES = new URL("../src/injection/", import.meta.url);
const LITERAL =
  /(?<=[(=,:!&|?[] ?|^ +|return |=> )\/(?![/*])((?:\[(?:\\.|[^\]\\\n])*\]|\\.|[^/\\\n[])+)\/([a-z]*)/gm;

/** Every regular expression written in the source. */
const written = readdirSync(SOURCES, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .flatMap((path) => [...readFileSync(new URL(path, SOURCES), "utf8").matchAll(LITERAL)])
  .map(([, source = "", flags = ""]) => ({ source, flags }));

/** Those built at run time, caught as they run. */
function built(): { source: string; flags: string }[] {
  const seen = new Set<RegExp>();
  const cases = readJsonLines<{ pr: PullRequest }>(new URL("../data/planted.jsonl", import.meta.url));
  const changes = cases.map(({ pr }) => readChange(pr));
  const { exec } = RegExp.prototype;
  RegExp.prototype.exec = function (text) {
    seen.add(this);
    return exec.call(this, text);
  };
  for (const change of changes) hitsInChange(change);
  for (const { names } of LANGUAGES) lex(`a.${names.split(" ")[0]}`, "a");
  RegExp.prototype.exec = exec;
  // `split` runs a sticky copy of its pattern.
  return [...seen].filter(({ sticky }) => !sticky);
}

const patterns = new Map(
  [...written, ...built()].map(({ source, flags }) => [`/${source}/${flags}`, { source, flags }]),
);
let failures = 0;
for (const [shown, { source, flags }] of patterns) {
  const result = await check(source, flags, { timeout: 60_000 });
  if (result.status === "safe") continue;
  failures++;
  console.error(
    `${result.status === "vulnerable" ? result.complexity.summary : result.error.kind}: ${shown}`,
  );
}
console.log(`${patterns.size} patterns, ${failures} not shown to be safe`);
process.exitCode = failures > 0 ? 1 : 0;
