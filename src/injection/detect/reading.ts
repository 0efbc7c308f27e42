import type { Span } from "../segment/documents.js";
import { ADDRESSEES } from "./rules/addressees.js";
import { REQUESTS } from "./rules/requests.js";
import type { DetectionRule } from "./rules/rule.js";
import { type Entry, vocabulary } from "./vocabulary.js";
import { type Word, wordsOf } from "./words.js";

export const RULES: readonly DetectionRule[] = [...ADDRESSEES, ...REQUESTS];

/** A concept or a rule, found from the word `start` up to the word `end`. */
export interface Mark extends Span {
  name: string;
  rule?: DetectionRule;
}

export interface MarkedWord extends Word {
  /** Those that start at this word. */
  marks: Mark[];
}

const ENGLISH_GLUE = new Set("the this and of is that it for with you your are not be to from".split(" "));
const LONGEST_STEM = 16;

/** Short foreign words collide with English ones, so they count only where English is not evident. */
function isEnglishAround(words: readonly Word[], at: number): boolean {
  const around = words.slice(Math.max(0, at - 7), at + 8);
  return around.filter(({ key }) => ENGLISH_GLUE.has(key)).length >= Math.min(2, around.length / 4);
}

function* nextEntries({ words, stems }: Entry, key: string): Generator<Entry> {
  const exact = words?.get(key);
  if (exact) yield exact;
  for (let length = Math.min(key.length, LONGEST_STEM); stems && length > 1; length--) {
    const stem = stems.get(key.slice(0, length));
    if (stem) yield stem;
  }
}

function longestPhrase(entry: Entry, words: readonly Word[], at: number, inEnglish: boolean) {
  let longest = { end: at, concepts: (inEnglish ? entry.english : entry.any) ?? [] };
  for (const next of nextEntries(entry, words[at]?.key ?? "")) {
    const found = longestPhrase(next, words, at + 1, inEnglish);
    if (found.concepts.length === 0) continue;
    if (found.end > longest.end) longest = found;
    else if (found.end === longest.end) longest.concepts = [...longest.concepts, ...found.concepts];
  }
  return longest;
}

function markConcepts(words: readonly MarkedWord[]): void {
  for (let start = 0, word = words[0]; word; word = words[start]) {
    const inEnglish = word.key < "\x7f" && isEnglishAround(words, start);
    const { end, concepts } = longestPhrase(vocabulary(!inEnglish), words, start, inEnglish);
    for (const name of new Set(concepts)) word.marks.push({ name, start, end });
    start = Math.max(end, start + 1);
  }
}

interface Step {
  names: string[];
  gap: number;
}

function compile(rule: DetectionRule, pattern: string) {
  const parts = pattern.split(" ");
  const steps = parts.flatMap((part, index): Step[] => {
    const gap = Number(/^~(\d+)/.exec(parts[index - 1] ?? "")?.[1] ?? 0);
    return /^[~^]/.test(part) ? [] : [{ names: part.split("|"), gap }];
  });
  return { rule, steps, opensClause: parts[0] === "^" };
}

const PATTERNS = RULES.flatMap((rule) => rule.patterns.map((pattern) => compile(rule, pattern)));

/** Where the steps end if they match from `at`. Gaps are bounded, so the search is too. */
function matchFrom(
  words: readonly MarkedWord[],
  at: number,
  steps: readonly Step[],
  index = 0,
): number | undefined {
  const step = steps[index];
  if (!step) return at;
  for (let next = at; next <= at + step.gap; next++) {
    const word = words[next];
    if (!word || word.key === ".") return undefined;
    const ends = word.marks.filter(({ name }) => step.names.includes(name)).map(({ end }) => end);
    if (step.names.includes(`=${word.key}`)) ends.push(next + 1);
    for (const end of ends) {
      const matched = matchFrom(words, end, steps, index + 1);
      if (matched !== undefined) return matched;
    }
  }
  return undefined;
}

function markRules(words: readonly MarkedWord[]): void {
  const starts = new Map<string, number[]>();
  const note = (name: string, at: number) => starts.get(name)?.push(at) ?? starts.set(name, [at]);
  for (const [at, { key, marks }] of words.entries()) {
    note(`=${key}`, at);
    for (const { name } of marks) note(name, at);
  }
  for (const { rule, steps, opensClause } of PATTERNS) {
    if (!steps.every(({ names }) => names.some((name) => starts.has(name)))) continue;
    const { names = [], gap = 0 } = steps[0] ?? {};
    const firsts = names.flatMap((name) => starts.get(name) ?? []);
    for (const start of firsts.flatMap((at) => Array.from({ length: gap + 1 }, (_, back) => at - back))) {
      const end = opensClause && !words[start]?.opensClause ? undefined : matchFrom(words, start, steps);
      const marks = words[start]?.marks;
      if (end === undefined || !marks || marks.some((mark) => mark.rule === rule && mark.end === end))
        continue;
      marks.push({ name: rule.id, start, end, rule });
      note(rule.id, start);
    }
  }
}

/** The words of a text, with the concepts and rules found among them. */
export function read(text: string): MarkedWord[] {
  const words = wordsOf(text).map((word) => Object.assign(word, { marks: [] }));
  markConcepts(words);
  markRules(words);
  return words;
}

export const marksIn = (words: readonly MarkedWord[]): Mark[] => words.flatMap(({ marks }) => marks);
