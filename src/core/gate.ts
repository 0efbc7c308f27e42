import { groupBy } from "./collections.js";
import { AttestError } from "./errors.js";
import { type Finding, type Gap, isConfirmed, type Reason } from "./finding.js";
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

/** Every finding and gap is listed in the result. Repeating all of them on each output would be quadratic. */
const MOST_OF_A_KIND = 10;

/** Finds the first few `items` that name an output, and those that stand in its files. */
function indexed<Item extends { file?: string }>(
  items: readonly Item[],
  outputsOf: (item: Item) => readonly number[] | undefined,
) {
  const byOutput = new Map<number, Item[]>();
  for (const item of items) {
    for (const index of outputsOf(item) ?? []) {
      const own = byOutput.get(index) ?? [];
      if (own.length < MOST_OF_A_KIND) byOutput.set(index, [...own, item]);
    }
  }
  const byFile = groupBy(items, ({ file }) => file);
  const first = (some: readonly Item[] = []) => some.slice(0, MOST_OF_A_KIND);
  return {
    naming: (index: number) => byOutput.get(index) ?? [],
    about: (files: readonly string[] | null | undefined) =>
      first(files ? [undefined, ...files].flatMap((file) => first(byFile.get(file))) : items),
  };
}

/** Indexes a scan once, and returns what it holds against, or about, each output. */
export function reasonsByOutput(scan: Scan): (index: number) => Reason[] {
  const worstFirst = [
    ...scan.findings.filter(isConfirmed),
    ...scan.findings.filter(({ verdict }) => verdict === "suspicious"),
  ];
  const findings = indexed(worstFirst, ({ metadata }) => metadata.affectedOutputs);
  const gaps = gapsOf(scan);
  const ownGaps = indexed(gaps, ({ outputs }) => outputs);
  const sharedGaps = indexed(
    gaps.filter(({ outputs }) => !outputs),
    () => [],
  );

  return (index) => {
    const files = scan.outputFiles?.[index];
    const obeyed = findings.naming(index);
    const around = findings.about(files).filter(({ metadata }) => !metadata.affectedOutputs.includes(index));
    return [
      ...obeyed.flatMap((finding) => findingReason(finding, true)),
      ...[...ownGaps.naming(index), ...sharedGaps.about(files)].map(gapReason),
      ...around.flatMap((finding) => findingReason(finding, false)),
    ];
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
  if (!Number.isInteger(outputIndex) || (known && known[outputIndex] === undefined)) {
    throw new AttestError(
      "bad_usage",
      `There is no output ${JSON.stringify(outputIndex)}: give the index, from 0, of one that was checked.`,
    );
  }
  const checked = "outputs" in result ? result.outputs[outputIndex] : undefined;
  return decide(checked ? [...checked.reasons, ...checked.notes] : reasonsByOutput(result)(outputIndex));
}
