import type { Finding, Gap, Reason } from "./finding.js";
import type { ReviewOutput } from "./output.js";

export type Status = "kept" | "dropped" | "unchecked";

/** A check that was not run in full: for want of a model, or because it was turned off. */
export type Check = "faithfulness" | "conformance" | "deep_injection";

export interface Claim {
  /** The output's words that make the claim. */
  quote: string;
  verdict: "supported" | "unsupported" | "unverifiable";
}

export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface ScanResult {
  findings: Finding[];
  incomplete: boolean;
  /** Why the result is incomplete. */
  gaps: Gap[];
  /** The files that each output is about, or null for all. `gate` scopes findings with it. */
  outputFiles: (string[] | null)[];
  usage: Usage;
}

export interface CheckedOutput<Given extends ReviewOutput = ReviewOutput> {
  index: number;
  /** As given. */
  output: Given;
  status: Status;
  reasons: Reason[];
  notes: Reason[];
  claims: Claim[];
  skipped: Check[];
}

/** A review's result as plain data: what `--format json` prints. */
export interface ReviewData<Given extends ReviewOutput = ReviewOutput> {
  outputs: CheckedOutput<Given>[];
  findings: Finding[];
  incomplete: boolean;
  /** Why the result is incomplete. */
  gaps: Gap[];
  /** What a reader should know about the run as a whole, such as a rules file read from the base. */
  notices: string[];
  usage: Usage;
}

export interface ReviewResult<Given extends ReviewOutput = ReviewOutput> extends ReviewData<Given> {
  readonly kept: CheckedOutput<Given>[];
  readonly dropped: CheckedOutput<Given>[];
  readonly unchecked: CheckedOutput<Given>[];
}

export const noUsage = (): Usage => ({ calls: 0, inputTokens: 0, outputTokens: 0 });

/** Adds the three views. They are not enumerable, so JSON holds each output once. */
export function withViews<Data extends ReviewData>(
  data: Data,
): Data & ReviewResult<Data["outputs"][number]["output"]> {
  const view = (status: Status) => ({ get: () => data.outputs.filter((output) => output.status === status) });
  const views = { kept: view("kept"), dropped: view("dropped"), unchecked: view("unchecked") };
  return Object.defineProperties(data, views) as Data & ReviewResult;
}

/** Whether an output goes on to the pull request. */
export const isPassedOn = ({ status }: CheckedOutput, keepUnchecked = false): boolean =>
  status === "kept" || (keepUnchecked && status === "unchecked");
