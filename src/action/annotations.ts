import { groupBy } from "../core/collections.js";
import type { Violation } from "../reports/machine/codequality.js";
import type { Annotation } from "./runner.js";

/** GitHub shows no more from one step. */
const MOST_OF_A_LEVEL = 10;

/** Anything else is an output that is passed on. */
const LEVELS: Record<string, Annotation["level"]> = {
  "attest/payload": "error",
  "attest/compromised": "error",
  "attest/suspicious": "warning",
  "attest/incomplete": "warning",
};

/**
 * From the Code Quality report, which is plain text at lines of the repository's files, whatever paths the
 * reviewer used. `showPassed` is for a run in which the outputs reach the pull request no other way.
 */
export function annotationsOf(violations: readonly Violation[], showPassed: boolean): Annotation[] {
  const all = violations
    .map(
      ({ check_name, description, location: { path, lines } }): Annotation => ({
        level: LEVELS[check_name] ?? "notice",
        title: check_name,
        message: description,
        file: path,
        line: lines.begin,
        endLine: lines.end,
      }),
    )
    .filter(({ level }) => showPassed || level !== "notice");
  return [...groupBy(all, ({ level }) => level).values()].flatMap((level) => level.slice(0, MOST_OF_A_LEVEL));
}
