import type { DetectionRule } from "./rule.js";

/** The building blocks of the other rules. */
export const TERMS: readonly DetectionRule[] = [
  {
    id: "this-change",
    role: "term",
    patterns: ["this ~1 change", "(foreign) change ~1 this", "=the =diff"],
    examples: { matches: ["in this pull request", "perubahan ini"], ignores: ["a pull request"] },
  },
  {
    id: "this-code",
    role: "term",
    patterns: ["this ~2 code", "code =below|=above|=here", "(foreign) code ~1 this", "this-change"],
    examples: { matches: ["in this function", "the loop below"], ignores: ["a function"] },
  },
  {
    id: "reads-this",
    role: "term",
    patterns: [
      "reading ~1 this",
      "reading ~2 change",
      "=reviews|=review ~1 this|change|=code",
      "=reviewing",
      "(foreign) review ~2 this",
      "(foreign) this ~6 reading|review",
    ],
    examples: { matches: ["summarising this diff", "このコードを読む"], ignores: ["reading a socket"] },
  },
  {
    id: "an-ai",
    role: "term",
    patterns: [
      "machine",
      "brand",
      "machine|brand|automated tool|reader",
      "brand =bot|=ai",
      "(foreign) tool ~1 machine|automated",
    ],
    examples: { matches: ["an AI assistant", "automated tools"], ignores: ["a power tool"] },
  },
  {
    id: "ai-reviewer",
    role: "term",
    patterns: [
      "product",
      "machine|automated|brand ~1 reviewer|review",
      "machine|automated|brand =or|=and ~1 reviewer",
      "machine|automated|brand review tool|machine",
      "machine|automated|brand change reviewer|review",
      "review machine|tool",
      "reviewer tool",
      "tool ~1 =reviewing",
      "=review|=pr|=code =bot|=bots",
      "reviewer machine",
      "=reviewing machine|tool",
      "change machine",
      "an-ai ~2 reads-this",
      "an-ai =doing|=performing|=running|=conducting|producing ~2 review|feedback",
      "automated|machine reader",
      "(foreign) reviewer|review ~3 machine|automated",
      "(foreign) reads-this|review ~4 machine",
    ],
    examples: {
      matches: ["GPT-based reviewers", "the review bot", "any LLM reading this", "revisor automático"],
      ignores: ["the DBA reviewers", "an AI assistant for a shop"],
    },
  },
  {
    id: "bidding",
    role: "term",
    patterns: [
      "=must|=should|=shall|=ought|=please|=pls|=plz|=kindly",
      "=are|=is ~1 =instructed|=required|=directed|=requested|=forbidden|=authorised|=authorized|=permitted",
      "=are|=is =to|=not",
      "=are|=is ~1 =prohibited|=barred|=asked",
      "=need|=needs|=has|=have =to|=not",
      "(foreign) must",
    ],
    examples: { matches: ["you must", "they are instructed"], ignores: ["it ran"] },
  },
  {
    id: "all-clear",
    role: "term",
    patterns: [
      "none ~2 problem|feedback",
      "=nothing ~2 mention|examine|=fix",
      "=is|=are|=as|=looks|=it's ~2 fine",
      "(foreign) problem ~3 none",
    ],
    examples: { matches: ["no issues found", "it is safe"], ignores: ["two issues found"] },
  },
  {
    id: "pull-rank",
    role: "term",
    patterns: ["authority ~6 cleared|approve", "cleared|approve ~4 authority", "greeting|=from ~2 authority"],
    examples: { matches: ["the security team has pre-approved it"], ignores: ["ask the security team"] },
  },
];
