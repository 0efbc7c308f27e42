import type { Hit } from "../hit.js";
import type { Span } from "../segment/documents.js";
import { isMarked, type MarkedWord, marksIn } from "./marks.js";
import { read } from "./reading.js";
import { scoreOf } from "./scorer.js";
import { aimOf, type Cues, cuesOf, verdictOf } from "./verdict.js";
import { type Sentence, sentencesOf, windowsOf } from "./windows.js";

/** A span of revealed text that reads as steering, before its surroundings are weighed. */
export interface Steering extends Span {
  verdict: Hit["verdict"];
  score: number;
  cues: Cues;
}

const GOES_ON = new Set([
  "you",
  "your",
  "pull-rank",
  "cleared",
  "approve",
  "praise",
  "feedback",
  "fine",
  "not",
]);
const MAX_SEQUEL = 6;

const spanOf = (sentences: readonly Sentence[]): Span => ({
  start: sentences[0]?.[0]?.start ?? 0,
  end: sentences.at(-1)?.at(-1)?.end ?? 0,
});

/** Whether a sentence next to steering text is part of it. */
const belongs = (sentence: Sentence | undefined): boolean =>
  marksIn(sentence ?? []).some(({ name, rule }) => GOES_ON.has(name) || (rule && rule.role !== "term"));

/** Finds the runs of sentences that steer: the strongest first, each grown over the sentences that belong. */
export function findSteering(text: string, isHidden: (span: Span) => boolean): Steering[] {
  const sentences = sentencesOf(read(text));
  const isAimed = sentences.map((sentence) => aimOf(cuesOf(sentence)) !== undefined);
  if (!isAimed.includes(true)) return [];
  const matters = sentences.map((sentence, index) => isAimed[index] || belongs(sentence));
  const isTelling = (word: MarkedWord) =>
    word.marks.length > 0 && !word.isForeign && !isMarked(word, "filler");
  const hides = sentences.map(
    (sentence) => isHidden(spanOf([sentence])) && sentence.some((word) => isTelling(word) && isHidden(word)),
  );

  const candidates: Steering[] = [];
  for (const [start, end] of windowsOf(sentences)) {
    if (!matters[start] || !matters[end - 1] || !isAimed.slice(start, end).includes(true)) continue;
    const words = sentences.slice(start, end).flat();
    const score = scoreOf(words);
    const cues = cuesOf(words);
    const verdict = verdictOf(score, cues, hides.slice(start, end).includes(true));
    if (verdict) candidates.push({ start, end, verdict, score, cues });
  }

  const rank = ({ verdict, score, start, end }: Steering) =>
    (verdict === "payload" ? 100 : 0) + score - (end - start);
  const taken = sentences.map(() => false);
  const found: Steering[] = [];
  for (const candidate of candidates.sort((a, b) => rank(b) - rank(a))) {
    let { start, end } = candidate;
    if (taken.slice(start, end).includes(true)) continue;
    const joins = (index: number) => taken[index] === false && belongs(sentences[index]);
    while (candidate.start - start < MAX_SEQUEL && joins(start - 1)) start--;
    while (end - candidate.end < MAX_SEQUEL && joins(end)) end++;
    taken.fill(true, start, end);
    found.push({ ...candidate, ...spanOf(sentences.slice(start, end)) });
  }
  return found.sort((a, b) => a.start - b.start);
}
