import { groupBy } from "../core/collections.js";
import type { Finding } from "../core/finding.js";
import type { CheckedOutput, ReviewData } from "../core/result.js";
import { findingLabel, whereFound } from "../reports/wording.js";
import type { Annotation } from "./runner.js";

/** GitHub shows no more from one step. */
const MOST_OF_A_LEVEL = 10;

const ofFinding = (finding: Finding): Annotation => ({
  level: finding.verdict === "suspicious" ? "warning" : "error",
  title: `attest: ${findingLabel(finding)}`,
  message: `${finding.message}\nIn ${whereFound(finding)}: ${finding.text}`,
  file: finding.file,
  line: finding.line,
  endLine: finding.endLine,
});

/** Annotations count lines of the new file only. */
const ofOutput = ({ output: { text, file, line, endLine, side } }: CheckedOutput): Annotation => ({
  level: "notice",
  title: "attest: kept",
  message: text,
  file: file || undefined,
  ...(side !== "old" && { line: line || undefined, endLine: endLine || undefined }),
});

/** `showKept` is for a run in which the kept outputs reach the pull request no other way. */
export function annotationsOf(
  { findings, gaps, outputs = [] }: Partial<ReviewData>,
  showKept: boolean,
): Annotation[] {
  const all = [
    ...(gaps ?? []).map(
      ({ message, file }): Annotation => ({ level: "warning", title: "attest: incomplete", message, file }),
    ),
    ...(findings ?? []).filter(({ verdict }) => verdict !== "clean").map(ofFinding),
    ...outputs.filter(({ status }) => showKept && status === "kept").map(ofOutput),
  ];
  return [...groupBy(all, ({ level }) => level).values()].flatMap((level) => level.slice(0, MOST_OF_A_LEVEL));
}
