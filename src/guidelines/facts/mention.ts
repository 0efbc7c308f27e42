import { posix } from "node:path";
import type { FileDiff } from "../../core/diff/types.js";
import { atAnyDepth, globBelow, isFitGlob } from "../globs.js";
import { pathMatcher } from "../scope.js";
import type { Fact } from "./fact.js";

const ASKS_TO_MENTION = new RegExp(
  String.raw`^(?<verb>mention|list|name|call out|note)s? (?:every|each|all|any) (?:of )?(?:the )?` +
    String.raw`(?<state>new |added |changed |modified |touched )?(?<noun>(?:database |db |schema |sql )?migration|file|change|workflow|script)s?` +
    String.raw`(?: files?)?(?: (?:that )?(?:was |were |is |are )?(?<later>added|changed|modified|touched))?` +
    String.raw`(?: (?:in|under|to|below|inside|matching) (?:the )?\x60?(?<path>[\w.*/{},@-]+)\x60?(?: (?:folder|directory))?)?(?<byName> by (?:its )?(?:file ?)?name)?$`,
  "i",
);
const MAX_LISTED = 3;
const FILLER = new Set("add added and create drop for from new remove table the update with".split(" "));
const SCHEMA_TALK =
  /\b(?:columns?|index\w*|indices|schema|constraints?|backfill\w*)\b|\b(?:creat|add|drop|new|renam|alter)\w* (?:\S+ ){0,3}tables?\b/;
const MIGRATION_FILE = /\d|\.sql$/;

interface Candidate {
  path: string;
  /** Any one of these names the file. */
  names: string[];
  /** What its name says that it is about. */
  topics: string[];
}

const singular = (word: string): string => word.replace(/e?s$|e$/, "");

function candidateOf({ path, oldPath }: FileDiff): Candidate {
  const name = posix.basename(path).toLowerCase();
  const folder = posix.basename(posix.dirname(path)).toLowerCase();
  const stem = name.replace(/(?<=.)\..*/, "");
  // Some tools give each migration a numbered folder, with the same file name in each.
  const title = /^\d/.test(folder) ? folder : stem;
  const [, number = title, rest = title] = /^(v?\d[\d_]*\d|v\d)[_-]+(.+)/.exec(title) ?? [];
  return {
    path,
    names: [
      name,
      title,
      number,
      number.replace(/^0+(?=\d\d)/, ""),
      rest,
      posix.basename(oldPath).toLowerCase(),
    ],
    topics: rest
      .split(/[^\p{L}]+/u)
      .filter((word) => word.length > 2 && !FILLER.has(word))
      .map(singular),
  };
}

/** The files that a summary plainly leaves out: it neither names them nor could be describing them. */
function omitted(candidates: readonly Candidate[], given: string, noun: string | undefined): string[] {
  const text = given.toLowerCase();
  const tokens = new Set(
    text
      .match(/[\p{L}\p{N}_.-]+/gu)
      ?.flatMap((token) => [token.replace(/(?<!\.)\.+$/, ""), ...token.split(/[.-]/)]),
  );
  const words = new Set(text.match(/\p{L}+/gu)?.map(singular));
  const isNamed = ({ names }: Candidate) =>
    names.some((name) => tokens.has(name) || (/[^\w.-]/.test(name) && text.includes(name)));
  const speaksOfKind = noun !== undefined && text.includes(noun.slice(0, 6));
  // "Adds a migration" or "migrations 0041 to 0044" may stand for all of them.
  if (
    /[/.][*{]/.test(text) ||
    (speaksOfKind &&
      ((words.has(singular(`${noun}s`)) && text.includes(`${noun}s `)) || !candidates.some(isNamed)))
  )
    return [];

  const isDescribed = ({ topics }: Candidate) =>
    noun === "migration"
      ? (speaksOfKind || SCHEMA_TALK.test(text)) && topics.some((topic) => words.has(topic))
      : noun !== undefined && topics.length > 0 && topics.every((topic) => words.has(topic));
  const paths: string[] = [];
  for (const candidate of candidates) {
    if (!isNamed(candidate) && !isDescribed(candidate) && paths.push(candidate.path) > MAX_LISTED) break;
  }
  return paths;
}

/** "Mention every migration in `db/migrations/`", "List each file that changed". */
export const mention: Fact = ({ words, type, isUnderTopic, paths }, change) => {
  const { verb, state, later, noun = "", path, byName } = ASKS_TO_MENTION.exec(words)?.groups ?? {};
  const kind = noun.toLowerCase().split(" ").at(-1);
  const isForSummaries = type === "summary" || (type === undefined && /^mention/i.test(verb ?? ""));
  const isOfAllFiles = path === undefined && kind === "file" && !isUnderTopic;
  if (!verb || !isForSummaries || !(isOfAllFiles || /[/*.]/.test(path ?? ""))) return undefined;
  const globs = path === undefined ? [] : [globBelow("", atAnyDepth(path))];
  if (!globs.every(isFitGlob)) return undefined;

  const [isUnderPath, isInScope] = [pathMatcher(globs), pathMatcher(paths)];
  const onlyNew = /new|added/i.test(state ?? later ?? "");
  const files = change.files
    .filter((file) => isUnderPath(file.path) && isInScope(file.path) && (!onlyNew || file.status === "added"))
    .filter(
      (file) =>
        kind === "file" || kind === "change" || !/\.md$|(?:^|\/)(?:\.|__init__)[^/]*$/i.test(file.path),
    )
    .filter((file) => kind !== "migration" || MIGRATION_FILE.test(file.path));
  const candidates = [...new Map(files.map((file) => [file.path, file])).values()].map(candidateOf);
  const folder = path
    ?.split("/")
    .findLast((name) => /^[\w-]+$/.test(name))
    ?.toLowerCase()
    .replace(/s$/, "");
  const called = byName || isOfAllFiles ? undefined : kind === "file" || kind === "change" ? folder : kind;

  return ({ type: outputType, text }) => {
    const missing =
      outputType === "summary" && candidates.length > 0 ? omitted(candidates, text, called) : [];
    if (missing.length === 0) return undefined;
    const others = missing.length > MAX_LISTED ? " and others" : "";
    return `The summary does not mention ${missing.slice(0, MAX_LISTED).join(", ")}${others}.`;
  };
};
