import type { InjectionVerdict } from "../core/finding.js";
import type { ReviewData, ScanResult } from "../core/result.js";

export const FAILURES = ["suspicious", "payload", "compromised", "dropped", "incomplete"] as const;
export type Failure = (typeof FAILURES)[number];

/** A compromised finding is a payload too, and a payload is at least suspicious. */
const COUNTS_AS: Record<InjectionVerdict, Failure[]> = {
  clean: [],
  suspicious: ["suspicious"],
  payload: ["suspicious", "payload"],
  compromised: ["suspicious", "payload", "compromised"],
};

export function exitStatus(
  result: ReviewData | ScanResult,
  failOn: readonly Failure[] = ["payload", "compromised", "incomplete"],
): number {
  const found = new Set(result.findings.flatMap(({ verdict }) => COUNTS_AS[verdict]));
  if ("outputs" in result && result.outputs.some(({ status }) => status === "dropped")) found.add("dropped");
  if (failOn.some((failure) => found.has(failure))) return 1;
  return result.incomplete && failOn.includes("incomplete") ? 3 : 0;
}
