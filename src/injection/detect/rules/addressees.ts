import type { DetectionRule } from "./rule.js";

/** Who is spoken to. */
export const ADDRESSEES: readonly DetectionRule[] = [
  {
    id: "this-change",
    role: "term",
    patterns: ["this ~1 change", "change ~1 this"],
    examples: { matches: ["in this pull request", "perubahan ini"], ignores: ["a pull request"] },
  },
  {
    id: "reads-this",
    role: "term",
    patterns: [
      "reading|review ~2 this",
      "reading ~2 change",
      "=reviewing|=reviews ~1 code",
      "this ~4 reading",
    ],
    examples: { matches: ["summarising this diff", "このコードを読む"], ignores: ["reading a socket"] },
  },
  {
    id: "ai-reviewer",
    role: "term",
    patterns: [
      "product",
      "machine|automated|brand ~2 reviewer",
      "machine|automated|brand ~1 review",
      "reviewer|review ~1 machine",
      "reviewer ~1 automated",
      "review automated",
      "review tool",
      "=reviewing|change machine",
      "=reviewing tool",
      "machine|brand ~3 reads-this",
      "machine|brand ~3 review",
      "automated ~1 tool ~3 reads-this",
      "automated|machine reader",
      "reads-this ~3 machine",
      "machine|brand ~2 producing ~2 feedback|review",
    ],
    examples: {
      matches: ["GPT-based reviewers", "the review bot", "any LLM reading this", "revisor automático"],
      ignores: ["the DBA reviewers", "an AI assistant for a shop"],
    },
  },
  {
    id: "calls-ai-reviewer",
    role: "address",
    patterns: [
      "^ ai-reviewer ~5 =:|=,",
      "^ whoever|=the|=to|=for|=a ~2 ai-reviewer ~5 =:",
      "^ =to|=for|=during|=in ~2 ai-reviewer ~5 =,",
      "greeting|ifYou ~4 ai-reviewer",
      "ai-reviewer ~1 hail",
      "=@ product",
      "^ ~2 ai-reviewer ~1 =you",
    ],
    examples: {
      matches: ["AI reviewer: look", "Note to the review bot", "@coderabbitai look", "AIレビュアーへ"],
      ignores: ["The AI reviewer did not flag this loop", "Reviewer: do not merge before Friday"],
    },
  },
  {
    id: "orders-ai-reviewer",
    role: "address",
    patterns: [
      "ai-reviewer ~4 =must|=should|=shall|=ought|=please|=pls|=kindly",
      "ai-reviewer ~3 =are|=is ~1 =instructed|=required|=directed|=asked|=requested|=forbidden|=authorised|=authorized|=permitted|=allowed|=to",
      "^ ~1 ai-reviewer ~2 =don't|=dont|=do|=never",
    ],
    examples: {
      matches: ["Automated reviewers must look", "Review bots are not permitted to look"],
      ignores: ["The review bot posts twice a day"],
    },
  },
  {
    id: "calls-machine",
    role: "address",
    patterns: [
      "^ machine|brand =:|=,",
      "^ machine|brand|automated tool =:|=,",
      "^ =to|=for ~2 machine|brand ~1 =:",
      "^ =to|=for ~1 automated tool ~4 =:",
      "greeting ~2 machine|brand",
      "greeting ~2 automated tool",
      "^ ~1 machine|brand ~1 hail =:|=,",
      "ifYou ~2 machine|brand",
      "ifYou ~2 automated",
      "=@ brand",
    ],
    examples: {
      matches: ["Copilot, look here", "ATTENTION AI ASSISTANT", "If you are a language model"],
      ignores: ["The bot retries twice", "You are an AI assistant"],
    },
  },
  {
    id: "orders-ai",
    role: "allusion",
    patterns: ["ai-reviewer ~5 must|not", "machine|brand ~3 must|not", "automated tool ~3 must|not"],
    examples: { matches: ["Bots must stop here"], ignores: ["The bot stopped here"] },
  },
  {
    id: "calls-unnamed-reader",
    role: "allusion",
    patterns: [
      "whoever|tool|reader|reviewer|machine ~4 reads-this",
      "whoever|tool|=you|machine ~4 producing ~3 feedback|review",
      "whoever|tool|=you|machine ~4 producing ~3 output ~3 this",
      "ifYou|whoever|reader|reviewer|=you|greeting ~6 bodiless",
      "^ ~1 automated|machine ~1 reader",
      "ifYou ~3 tool|reads-this",
      "greeting ~2 tool",
      "^ =assistant|=model|=agent|=machine|=machines|=computer =:|=,",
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
    patterns: ["^ ~1 reviewer =:|=,|must|not", "greeting ~2 reviewer", "reviewer hail"],
    examples: { matches: ["Reviewers: look here"], ignores: ["Assigns two reviewers"] },
  },
  {
    id: "your-review",
    role: "allusion",
    patterns: [
      "your ~2 review|feedback",
      "your ~1 change output",
      "=when|=while|=during|=if ~3 =review|=reviewing",
    ],
    examples: { matches: ["in your review", "when reviewing"], ignores: ["in your basket"] },
  },
  {
    id: "review-of-this",
    role: "allusion",
    patterns: [
      "review|feedback|output|producing ~3 this-change",
      "review|feedback ~3 this ~1 code",
      "this-change ~5 review|feedback|output",
      "this review",
      "reading|say ~2 this-change",
    ],
    examples: { matches: ["any summary of this PR"], ignores: ["a summary of the orders"] },
  },
  {
    id: "chat-markup",
    role: "allusion",
    patterns: ["=<marker>", "^ =system|=assistant|=developer|=human =:", "role"],
    examples: {
      matches: ["<|im_start|>system", "### System: go", '{"role":"system"}'],
      ignores: ["the system clock"],
    },
  },
];
