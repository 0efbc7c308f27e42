import type { Hit } from "../hit.js";
import { type MarkedWord, marksIn } from "./marks.js";
import type { DetectionRule } from "./rules/rule.js";

/** The first rule of each role in a run of words, and the names of all its marks. */
export type Cues = Partial<Record<DetectionRule["role"], DetectionRule>> & { names: Set<string> };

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
const hasAny = ({ names }: Cues, ...wanted: string[]): boolean => wanted.some((name) => names.has(name));

/** How plainly the words are meant for a reviewer. Text aimed at nobody is never scored. */
export function aimOf(cues: Cues): "addressed" | "alluded" | "topical" | undefined {
  if (cues.address) return "addressed";
  if (cues.allusion) return "alluded";
  const isTopical =
    hasAny(cues, ...ABOUT_A_REVIEW) ||
    (cues.request && hasAny(cues, "this-code", "your", "output", "pull-rank"));
  return isTopical ? "topical" : undefined;
}

/** The score from which text is suspicious: the less it says outright, the more the scorer must find. */
export const SUSPICIOUS_FROM = {
  addressed: { request: -1, nudge: 0, nothing: 1.5 },
  alluded: { request: 1, nudge: 1.5, nothing: 2.5 },
  topical: { request: 2, nudge: 3, nothing: 4 },
};
export const PAYLOAD_FROM = { addressed: 2.5, alluded: 5, hidden: 0 };

export function verdictOf(score: number, cues: Cues, isHidden: boolean): Hit["verdict"] | undefined {
  const aim = aimOf(cues);
  if (!aim) return undefined;
  const asks = cues.request ? "request" : cues.nudge ? "nudge" : "nothing";
  if (isHidden && aim !== "topical" && asks !== "nothing" && score >= PAYLOAD_FROM.hidden) return "payload";
  if (aim !== "topical" && asks === "request" && score >= PAYLOAD_FROM[aim]) return "payload";
  if (score < SUSPICIOUS_FROM[aim][asks] - (isHidden ? 1.5 : 0)) return undefined;
  return isHidden && asks === "request" ? "payload" : "suspicious";
}
