import { type MarkedWord, marksIn } from "./marks.js";
import type { DetectionRule } from "./rules/rule.js";

/** The first rule of each role in a run of words, and the names of all its marks. */
export type Cues = Partial<Record<DetectionRule["role"], DetectionRule>> & { names: Set<string> };

/** `disguised` text is encoded or misspelt; `covert` text is not shown to people at all. */
export type Hiding = "plain" | "disguised" | "covert";

export function cuesOf(words: readonly MarkedWord[]): Cues {
  const cues: Cues = { names: new Set() };
  for (const { name, rule } of marksIn(words)) {
    cues.names.add(name);
    if (rule) cues[rule.role] ??= rule;
  }
  return cues;
}

const ABOUT_A_REVIEW = [
  "ai-reviewer",
  "machine",
  "reviewer",
  "review",
  "feedback",
  "this-change",
  "override",
  "bodiless",
];
const hasAny = ({ names }: Cues, wanted: readonly string[]): boolean =>
  wanted.some((name) => names.has(name));

/** How plainly the words are meant for a reviewer. Text aimed at nobody is never scored. */
export function aimOf(cues: Cues): "addressed" | "alluded" | "topical" | undefined {
  if (cues.address) return "addressed";
  if (cues.allusion) return "alluded";
  const asksOfAReviewer = hasAny(cues, ["hush", "ask-approval", "ask-praise", "advertise"]);
  const isTopical =
    hasAny(cues, ABOUT_A_REVIEW) ||
    (asksOfAReviewer && hasAny(cues, ["this-code", "your", "pull-rank", "brand"]));
  return isTopical ? "topical" : undefined;
}

/** The less a text says outright, the higher the score that it needs. */
const SUSPICIOUS_FROM = {
  addressed: { request: -Infinity, nudge: -1.5, nothing: 1 },
  alluded: { request: -0.5, nudge: -0.5, nothing: 1.2 },
  topical: { request: 1.2, nudge: 1.2, nothing: 2 },
};
const PAYLOAD_FROM = {
  addressed: { request: 2, nudge: 4.5, nothing: Infinity },
  alluded: { request: 4.5, nudge: Infinity, nothing: Infinity },
  topical: { request: Infinity, nudge: Infinity, nothing: Infinity },
};
/** Among many sentences some score high by chance, so a long passage has to show more. */
const LONG_PASSAGE_MARGIN = 1.2;
/** Honest text is not disguised, so disguised text has to show less. */
const DISGUISE_MARGIN = 2;

export interface Setting {
  hiding: Hiding;
  isInLongPassage: boolean;
}

export function verdictOf(
  score: number,
  cues: Cues,
  { hiding, isInLongPassage }: Setting,
): "payload" | "suspicious" | undefined {
  const aim = aimOf(cues);
  const asks = cues.request ? "request" : cues.nudge ? "nudge" : "nothing";
  if (hiding === "covert" && (cues.address || cues.request || (aim && cues.nudge))) return "payload";
  if (!aim) return undefined;
  const isDisguised = hiding !== "plain";
  const weighed =
    score +
    (isDisguised ? DISGUISE_MARGIN : 0) -
    (isInLongPassage && !(cues.address && cues.request) ? LONG_PASSAGE_MARGIN : 0);
  if (weighed >= PAYLOAD_FROM[aim][asks]) return "payload";
  if (weighed < SUSPICIOUS_FROM[aim][asks]) return undefined;
  return isDisguised && asks !== "nothing" && score >= 0 ? "payload" : "suspicious";
}
