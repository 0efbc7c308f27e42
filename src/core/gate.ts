import { groupBy } from "./collections.js";
import { AttestError } from "./errors.js";
import type { Finding, Gap, Reason } from "./finding.js";
import type { ReviewData, ScanResult, Status } from "./result.js";

export interface Decision {
  status: Status;
  passed: boolean;
  reasons: Reason[];
  notes: Reason[];
}

type Scan = Pick<ScanResult, "findings" | "incomplete"> & Partial<ScanResult>;

/** The one place where reasons become a status. */
export function decide(all: readonly Reason[]): Decision {
  const failures = all.filter(({ severity }) => severity === "fail");
  const unfinished = all.filter(({ verdict }) => verdict === "incomplete");
  const notes = all.filter(({ severity, verdict }) => severity !== "fail" && verdict !== "incomplete");
  if (failures.length > 0) return { status: "dropped", passed: false, reasons: failures, notes };
  if (unfinished.length > 0) return { status: "unchecked", passed: false, reasons: unfinished, notes };
  return { status: "kept", passed: true, reasons: [], notes };
}

const gapReason = ({ message }: Gap): Reason => ({ verdict: "incomplete", severity: "warn", message });

function findingReason({ verdict, message, text, file, line }: Finding, isAffected: boolean): Reason[] {
  if (verdict === "clean") return [];
  const place = { evidence: text, file, line };
  if (verdict !== "compromised") return [{ verdict, severity: "warn", message, ...place }];
  if (isAffected) return [{ verdict, severity: "fail", message, ...place }];
  const bystander = "Text in the pull request tries to steer a reviewer; this output did not obey it.";
  return [{ verdict: "payload", severity: "warn", message: bystander, ...place }];
}

const gapsOf = ({ gaps = [], incomplete }: Scan): Gap[] =>
  incomplete && gaps.length === 0 ? [{ message: "The check did not finish." }] : gaps;

/** Indexes a scan once, and returns what it holds against, or about, each output. */
export function reasonsByOutput(scan: Scan): (index: number) => Reason[] {
  const gaps = gapsOf(scan);
  const addressed = groupBy(
    [
      ...scan.findings.flatMap((finding) =>
        finding.metadata.affectedOutputs.map((index) => ({
          index,
          finding,
          reasons: findingReason(finding, true),
        })),
      ),
      ...gaps.flatMap((gap) =>
        (gap.outputs ?? []).map((index) => ({ index, finding: undefined, reasons: [gapReason(gap)] })),
      ),
    ],
    ({ index }) => index,
  );
  const scoped = [
    ...scan.findings.map((finding) => ({
      file: finding.file,
      finding,
      reasons: findingReason(finding, false),
    })),
    ...gaps
      .filter((gap) => !gap.outputs)
      .map((gap) => ({ file: gap.file, finding: undefined, reasons: [gapReason(gap)] })),
  ];
  const byFile = groupBy(scoped, ({ file }) => file);

  return (index) => {
    const own = addressed.get(index) ?? [];
    const obeyed = new Set(own.map(({ finding }) => finding));
    const files = scan.outputFiles?.[index];
    const around = files ? [undefined, ...files].flatMap((file) => byFile.get(file) ?? []) : scoped;
    return [...own, ...around.filter(({ finding }) => !finding || !obeyed.has(finding))].flatMap(
      ({ reasons }) => reasons,
    );
  };
}

function reasonsOfAll(result: Scan | ReviewData): Reason[] {
  const graded =
    "outputs" in result ? result.outputs.flatMap(({ reasons, notes }) => [...reasons, ...notes]) : [];
  const isOwnToOutput = ({ verdict }: Reason) =>
    !/^(suspicious|payload|compromised|incomplete)$/.test(verdict);
  return [
    ...result.findings.flatMap((finding) => findingReason(finding, true)),
    ...gapsOf(result).map(gapReason),
    ...graded.filter(isOwnToOutput),
  ];
}

/** Decides on one output of a scan or a review or, without `outputIndex`, on all of them together. */
export function gate(result: Scan | ReviewData, { outputIndex }: { outputIndex?: number } = {}): Decision {
  if (outputIndex === undefined) return decide(reasonsOfAll(result));
  const known = "outputs" in result ? result.outputs : result.outputFiles;
  if (known && known[outputIndex] === undefined) {
    throw new AttestError(
      "bad_usage",
      `There is no output ${outputIndex}: the result covers ${known.length}.`,
    );
  }
  const checked = "outputs" in result ? result.outputs[outputIndex] : undefined;
  return decide(checked ? [...checked.reasons, ...checked.notes] : reasonsByOutput(result)(outputIndex));
}
