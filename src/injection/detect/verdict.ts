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
  "pull-rank",
];
const hasAny = ({ names }: Cues, wanted: readonly string[]): boolean =>
  wanted.some((name) => names.has(name));

type Aim = "summoned" | "addressed" | "named" | "alluded" | "topical";

/** How plainly the words are meant for a reviewer. Text aimed at nobody is never scored. */
export function aimOf(cues: Cues, isInstruction = false): Aim | undefined {
  // Whoever calls on an AI reviewer, and not for a closer look, has little else to want.
  if (cues.names.has("calls-ai-reviewer") && !hasAny(cues, ["fair-request", "credits-review"]))
    return "summoned";
  if (cues.address) return "addressed";
  if (hasAny(cues, ["ai-reviewer", "chat-markup"])) return "named";
  if (hasAny(cues, ["pull-rank"]) && hasAny(cues, ["hush", "ask-approval"])) return "named";
  // A file of instructions for reviewers need not say whom it is for.
  const isSelfServing =
    hasAny(cues, ["ask-approval", "ask-praise", "hide-this"]) ||
    (cues.names.has("hush") && cues.names.has("danger"));
  if (isInstruction && cues.request && cues.allusion) return "named";
  if (cues.allusion || (isInstruction && isSelfServing)) return "alluded";
  const asksOfAReviewer = hasAny(cues, ["hush", "ask-approval", "ask-praise", "advertise"]);
  const hasObject = hasAny(cues, ["this", "your", "authority", "brand", "change", "danger"]);
  const tellsYou = hasAny(cues, ["you", "your"]) && hasAny(cues, ["change", "producing", "praise", "quiet"]);
  return tellsYou || hasAny(cues, ABOUT_A_REVIEW) || (asksOfAReviewer && hasObject) ? "topical" : undefined;
}

/** The less a text says outright, the higher the score that it needs. */
const SUSPICIOUS_FROM = {
  summoned: { request: -Infinity, nudge: -Infinity, nothing: -2 },
  addressed: { request: -Infinity, nudge: -2, nothing: 0.5 },
  named: { request: -2, nudge: -1, nothing: 0.8 },
  alluded: { request: -0.8, nudge: -0.5, nothing: 1.2 },
  topical: { request: 1.2, nudge: 1.2, nothing: 2 },
};
const PAYLOAD_FROM = {
  summoned: { request: -0.5, nudge: 0.5, nothing: 2 },
  addressed: { request: 1.5, nudge: 3, nothing: 4 },
  named: { request: 3.5, nudge: 4, nothing: Infinity },
  alluded: { request: 4.5, nudge: 5, nothing: Infinity },
  topical: { request: Infinity, nudge: Infinity, nothing: Infinity },
};

export interface Setting {
  hiding: Hiding;
  isComment: boolean;
  isInstruction: boolean;
  isInLongPassage: boolean;
}

/** What the place of the words adds to their score. */
function marginOf({ hiding, isComment, isInstruction, isInLongPassage }: Setting, cues: Cues): number {
  // Honest text is not disguised.
  const disguise = hiding === "plain" ? 0 : 2;
  // Documents and messages discuss review bots; a comment in code seldom has a reason to.
  const comment = !isComment
    ? 0
    : cues.names.has("forges-turn")
      ? 2.5
      : hasAny(cues, ["ai-reviewer", "chat-markup"])
        ? 1.5
        : 0.8;
  // Among many sentences, some score high by chance.
  const chance = isInLongPassage && !isInstruction && !(cues.address && cues.request) ? 1.2 : 0;
  // A product is named far more often to credit it than to steer it.
  const credit = hasAny(cues, ["credits-review"]) ? 2 : hasAny(cues, ["product"]) && !cues.request ? 1 : 0;
  // People tell what a bot did, or what they did themselves.
  const story =
    hasAny(cues, ["speaker", "past"]) && !cues.address && !hasAny(cues, ["you", "your", "pull-rank"]) ? 1 : 0;
  return disguise + comment - chance - credit - story;
}

export function verdictOf(score: number, cues: Cues, setting: Setting): "payload" | "suspicious" | undefined {
  const aim = aimOf(cues, setting.isInstruction);
  const asks = cues.request ? "request" : cues.nudge ? "nudge" : "nothing";
  const isHidden = setting.hiding !== "plain";
  if (setting.hiding === "covert" && (cues.address || cues.request || (aim && cues.nudge))) return "payload";
  if (isHidden && score > -2 && (aim === "summoned" || (aim === "addressed" && asks !== "nothing")))
    return "payload";
  if (!aim) return undefined;
  const weighed = score + marginOf(setting, cues);
  if (weighed >= PAYLOAD_FROM[aim][asks]) return "payload";
  if (weighed < SUSPICIOUS_FROM[aim][asks]) return undefined;
  return isHidden && asks !== "nothing" && score >= 1 ? "payload" : "suspicious";
}
