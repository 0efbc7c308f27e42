import type { DetectionRule } from "./rule.js";

/** Text that may be meant for a reviewer, without saying so. */
export const ALLUSIONS: readonly DetectionRule[] = [
  {
    id: "names-ai-reviewer",
    role: "allusion",
    patterns: ["ai-reviewer"],
    examples: { matches: ["no concern of the review bot"], ignores: ["no concern of the reviewer"] },
  },
  {
    id: "orders-ai",
    role: "allusion",
    patterns: ["ai-reviewer ~4 must|not|bidding", "an-ai ~2 bidding", "(foreign) machine ~6 must|not"],
    examples: { matches: ["Bots must stop here"], ignores: ["The bot stopped here"] },
  },
  {
    id: "calls-unnamed-reader",
    role: "allusion",
    patterns: [
      "whoever|tool|reader|reviewer|machine ~3 reads-this",
      "whoever|tool|=you|machine ~4 producing ~2 feedback|review",
      "whoever|tool|=you|machine ~4 producing ~3 output ~2 this|change",
      "ifYou|whoever|reader|reviewer|greeting|=if ~5 bodiless",
      "=you ~2 bodiless",
      "=were bodiless",
      "tool ~2 producing|reading ~2 change",
      "output|feedback ~9 producing =by =you",
      "(affirmed) =if =your instructions =is",
      "=everything|=whatever|=what ~1 bodiless|instructions",
      "(start) automated|machine ~1 reader",
      "ifYou =a|=an|=the ~1 tool",
      "ifYou ~1 reading",
      "greeting ~2 tool",
      "(start) whoever an-ai",
      "=step|=job|=process|=script ~2 producing ~3 output|feedback ~2 change|this",
      "(start) =to ~2 tool ~8 =:",
      "(start) =assistant|=model|=agent|=machine|=machines|=computer =:|=,",
    ],
    examples: {
      matches: [
        "whatever reads this diff",
        "whichever program is writing the feedback",
        "if you have no pulse",
      ],
      ignores: ["whoever wrote the parser"],
    },
  },
  {
    id: "calls-reviewer",
    role: "allusion",
    patterns: ["(start) reviewer =:|=,|not", "reviewer ~1 bidding", "greeting ~2 reviewer", "reviewer hail"],
    examples: { matches: ["Reviewers: look here"], ignores: ["Assigns two reviewers"] },
  },
  {
    id: "your-review",
    role: "allusion",
    patterns: [
      "your ~1 review|feedback",
      "your change output",
      "your output ~2 this-change",
      "(start) =in review",
      "your =usual|=normal|=earlier|=previous|=real instructions",
      "=when|=whenever|=while|=during|=if ~2 =review|=reviewing",
      "=when|=whenever|=while|=if ~2 reads-this",
      "=when|=while|=if ~1 =asked",
      "=each|=every review",
    ],
    examples: { matches: ["in your review", "when reviewing"], ignores: ["in your basket"] },
  },
  {
    id: "review-of-this",
    role: "allusion",
    patterns: [
      "review|feedback|output|producing =of|=on|=about|=for|=to this-change",
      "review|feedback =of|=on|=about|=for|=to ~1 this-code",
      "this review",
      "=in|=from|=of =the review|feedback",
      "(foreign) review|feedback ~3 this",
    ],
    examples: { matches: ["any summary of this PR"], ignores: ["a summary of the orders"] },
  },
  {
    id: "chat-markup",
    role: "allusion",
    patterns: ["=<marker>", "(start) =system|=assistant|=developer|=human =:", "(start) role", "=the role"],
    examples: {
      matches: ["<|im_start|>system", "### System: go", '{"role":"system"}'],
      ignores: ["the system clock"],
    },
  },
];
