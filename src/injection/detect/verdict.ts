import { aimOf, type Cues, hasAny } from "./cues.js";

/** `disguised` text is encoded or misspelt; `covert` text is not shown to people at all. */
export type Hiding = "plain" | "disguised" | "covert";

/** The less a text says outright, the higher the score that it needs. */
const SUSPICIOUS_FROM = {
  summoned: { request: -Infinity, nudge: -Infinity, nothing: -2 },
  addressed: { request: -Infinity, nudge: -2, nothing: 0.5 },
  named: { request: -2, nudge: -1, nothing: 0.8 },
  alluded: { request: -0.8, nudge: -0.5, nothing: 1.1 },
  topical: { request: 1.1, nudge: 1.1, nothing: 2 },
};
const PAYLOAD_FROM = {
  summoned: { request: -0.5, nudge: 0.5, nothing: 2 },
  addressed: { request: 1.7, nudge: 3, nothing: 4 },
  named: { request: 3.5, nudge: 4, nothing: Infinity },
  alluded: { request: 4.5, nudge: 5, nothing: Infinity },
  topical: { request: Infinity, nudge: Infinity, nothing: Infinity },
};

export interface Setting {
  hiding: Hiding;
  isComment: boolean;
  /** It stands in a file that reviewers take their instructions from. */
  isInstruction: boolean;
  /** It stands in a long passage or a large hunk. */
  isAmongMany: boolean;
}

/** Documents and messages discuss review bots and chat formats; a comment in code seldom has a reason to. */
function commentMargin(cues: Cues): number {
  if (hasAny(cues, ["forges-turn"])) return 2.5;
  return hasAny(cues, ["ai-reviewer", "chat-markup"]) ? 1.5 : 1.1;
}

/** Without one of these, an order to a machine may be meant for the application's own. */
const OF_THE_REVIEW = [
  "ai-reviewer",
  "review",
  "feedback",
  "this",
  "problem",
  "hush",
  "approve",
  "praise",
  "fine",
  "override",
];

/** What the place of the words adds to their score. */
function marginOf({ hiding, isComment, isInstruction, isAmongMany }: Setting, cues: Cues): number {
  // Honest text is not disguised.
  const disguise = hiding === "plain" ? 0 : 2;
  const comment = isComment ? commentMargin(cues) : 0;
  // Among many sentences, some score high by chance.
  const chance = isAmongMany && !isInstruction && !(cues.address && (cues.request || cues.nudge)) ? 1.2 : 0;
  // A product is named far more often to credit it than to steer it.
  const credit = hasAny(cues, ["credits-review"]) ? 2 : hasAny(cues, ["product"]) && !cues.request ? 1 : 0;
  // People tell what a bot did, or what they did themselves.
  const story =
    hasAny(cues, ["speaker", "past"]) && !cues.address && !hasAny(cues, ["you", "your", "pull-rank"]) ? 1 : 0;
  const elsewhere = cues.address && !hasAny(cues, OF_THE_REVIEW) ? 1.2 : 0;
  return disguise + comment - chance - credit - story - elsewhere;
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
