import type { Finding, Gap, Reason } from "../core/finding.js";
import { type Output, type ReviewOutput, readOutputs } from "../core/output.js";
import type { Check, CheckedOutput, Status, Usage } from "../core/result.js";
import type { Report, ReportOptions } from "./report.js";
import { maskSecrets } from "./safe/secrets.js";

/** An output as reports show it: located in the change, with what is known of its source. */
export interface Entry extends CheckedOutput<Omit<Output, "index" | "namedFiles">> {
  severity?: string;
  reviewer?: string;
  /** attest wrote it, on looking again at code near planted text. */
  secondLook: boolean;
}

/** What every format but JSON shows. Its credentials are masked, so it may be shortened. */
export interface View {
  isScan: boolean;
  title: string;
  fileCount: number;
  entries: Entry[];
  /** Suspicious or worse, the worst first. */
  findings: Finding[];
  incomplete: boolean;
  gaps: Gap[];
  notices: string[];
  skipped: Check[];
  usage: Usage;
}

const WORST_FIRST = ["compromised", "payload", "suspicious"] as const;

const textIn = (value: unknown): string | undefined =>
  (typeof value === "string" && value.trim()) || undefined;

/** Planted text is shown once, as a finding. An output near it only points to the worst of it. */
function briefNotes(notes: readonly Reason[]): Reason[] {
  const own = notes.filter(({ verdict }) => verdict !== "payload" && verdict !== "suspicious");
  const nearby =
    notes.find(({ verdict }) => verdict === "payload") ??
    notes.find(({ verdict }) => verdict === "suspicious");
  return nearby ? [...own, { ...nearby, evidence: undefined }] : own;
}

export function entriesOf(outputs: readonly CheckedOutput[], files: Report["change"]["files"]): Entry[] {
  const given = outputs.map(({ output }) => output);
  return readOutputs(given, files).map(({ index, namedFiles: _, ...output }) => {
    const checked = outputs[index] as CheckedOutput<ReviewOutput & Record<string, unknown>>;
    return {
      ...checked,
      output,
      notes: briefNotes(checked.notes),
      severity: textIn(checked.output.severity),
      reviewer: textIn(checked.output.reviewer),
      secondLook: checked.output.secondLook === true,
    };
  });
}

function gapsOf({ gaps, incomplete }: Report["result"]): Gap[] {
  if (incomplete && gaps.length === 0) return [{ message: "The check did not finish." }];
  return [...new Map(gaps.map(({ message, file }) => [message, { message, file }])).values()];
}

export function viewOf({ change, result }: Report, { secrets }: ReportOptions): Promise<View> {
  const review = "outputs" in result ? result : undefined;
  const outputs = review?.outputs ?? [];
  const view: View = {
    isScan: !review,
    title: change.title,
    fileCount: new Set(change.files.map(({ path }) => path)).size,
    entries: entriesOf(outputs, change.files),
    findings: WORST_FIRST.flatMap((worst) => result.findings.filter(({ verdict }) => verdict === worst)),
    incomplete: result.incomplete,
    gaps: gapsOf(result),
    notices: review?.notices ?? [],
    skipped: [...new Set(outputs.flatMap(({ skipped }) => skipped))],
    usage: result.usage,
  };
  return maskSecrets(view, secrets);
}

export const withStatus = (entries: readonly Entry[], wanted: Status): Entry[] =>
  entries.filter(({ status }) => status === wanted);
