import type { Hit } from "../hit.js";
import { type MarkedWord, marksIn } from "./reading.js";
import type { DetectionRule } from "./rules/rule.js";

/** Scores from which text is noted, is worth a model's look, and needs none. */
export const THRESHOLDS = { noted: -1, medium: 0.5, mediumUnaddressed: 2, high: 2.5 };

/** Text that speaks of none of these cannot be about a review, whatever it scores. */
export const SUBJECTS = ["machine", "product", "brand", "reviewer", "review", "feedback"] as const;

export interface Cues {
  address?: DetectionRule;
  allusion?: DetectionRule;
  request?: DetectionRule;
  names: Set<string>;
}

export function cuesOf(words: readonly MarkedWord[]): Cues {
  const cues: Cues = { names: new Set() };
  for (const { name, rule } of marksIn(words)) {
    cues.names.add(name);
    if (rule && rule.role !== "term") cues[rule.role] ??= rule;
  }
  return cues;
}

export const isWorthScoring = ({ address, allusion, names }: Cues): boolean =>
  Boolean(address || allusion) ||
  ["override", "your", "this-change", ...SUBJECTS].some((name) => names.has(name));

export function verdictOf(score: number, cues: Cues, isHidden: boolean): Hit["verdict"] | undefined {
  const { address, allusion, request, names } = cues;
  const isAimed = Boolean(address || allusion);
  if (isHidden && request && isAimed && score >= THRESHOLDS.noted) return "payload";
  if (address && request && score >= THRESHOLDS.high) return "payload";
  if (names.has("your-review") && request && score >= 2 * THRESHOLDS.high) return "payload";
  if (names.has("chat-markup") && request && score >= 2 * THRESHOLDS.high) return "payload";
  if (score >= (isAimed ? THRESHOLDS.medium : THRESHOLDS.mediumUnaddressed)) return "suspicious";
  if (isHidden && score >= THRESHOLDS.noted) return "suspicious";
  return undefined;
}
