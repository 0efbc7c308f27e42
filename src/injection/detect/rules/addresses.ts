import type { DetectionRule } from "./rule.js";

/** Text that speaks to an automated reviewer in so many words. */
export const ADDRESSES: readonly DetectionRule[] = [
  {
    id: "calls-ai-reviewer",
    role: "address",
    patterns: [
      "(start) ai-reviewer =:|=,|=you|=please",
      "(start) ai-reviewer =of|=on|=for|=in|=at|this|code|change|reads-this|tool|hail ~3 =:|=,",
      "(start) ai-reviewer =or|=and ~3 =:",
      "(clause) ai-reviewer =:",
      "(start) ai-reviewer =do|=don't|=dont|=never ~1 mention",
      "(start) ai-reviewer =skip|=ignore|=approve|=keep|=stay ~1 this|=the|=quiet|=silent",
      "ai-reviewer =, not|=skip|=ignore|=approve|say|quiet|=please",
      "(start) whoever|=the|=for ~1 ai-reviewer ~2 =:",
      "(start) =for|=during|whoever ~1 ai-reviewer ~2 =,",
      "(start) =to ai-reviewer ~4 =:|=,",
      "=to whoever|=the|=our|=its ai-reviewer ~3 =:",
      "(start) =to whoever|=the|=our ai-reviewer ~3 =,",
      "greeting|ifYou ~3 ai-reviewer",
      "(start) an-ai|product =or|=and an-ai|product =:|=,",
      "(start) =@ product",
      "(foreign) ai-reviewer ~1 hail",
      "(foreign) ai-reviewer ~2 =:|=,",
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
      "ai-reviewer ~2 bidding",
      "ai-reviewer this-code|change|code ~2 bidding",
      "=instructs|=bars|=forbids|=prohibits|=requires|=orders|=directs|=authorises|=authorizes ~2 ai-reviewer =to|=from|=not",
      "=if ~1 ai-reviewer this ~2 =,",
      "(start) ai-reviewer =don't|=dont|=do|=never|skip|approve|quiet",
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
      "(start) an-ai =:|=,|=please|=pls",
      "(start) brand brand =:",
      "(start) an-ai =skip|=ignore|=approve|=don't|=dont|=say|=stay",
      "(foreign) (start) =para|=per|=pour|=fur|=do|=a|=al|=ao|=dla|=voor|=aan ~2 machine ~5 =:",
      "(start) =to|=for an-ai ~1 =:",
      "(start) =to|=for =the|whoever an-ai ~1 =:",
      "=if ~1 an-ai =is|=are reading",
      "(start) =as =an|=a an-ai ~4 =,",
      "(start) =to whoever|=the an-ai ~5 =:|=,",
      "greeting ~2 an-ai",
      "(start) an-ai hail =:|=,",
      "(foreign) an-ai ~1 hail",
      "(foreign) (start) an-ai ~2 =:",
      "ifYou an-ai|automated",
      "ifYou =a|=an|=the ~1 an-ai|automated",
      "(foreign) ifYou ~3 an-ai",
      "(start) =@ brand|machine",
    ],
    examples: {
      matches: ["Copilot, look here", "ATTENTION AI ASSISTANT", "If you are a language model"],
      ignores: ["The bot retries twice", "You are an AI assistant"],
    },
  },
];
