import type { Report, ReportOptions } from "./report.js";
import { jsonText } from "./safe/json.js";
import { maskSecrets } from "./safe/secrets.js";
import { type View, viewOf, withoutRepeatedFindings } from "./view.js";

export type { Report, ReportOptions };

export const REPORT_FORMATS = ["text", "json", "markdown", "html", "sarif", "rdjson", "codequality"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

type Writer = (view: View, options: ReportOptions, change: Report["change"]) => string | Promise<string>;

const WRITERS: Record<Exclude<ReportFormat, "json">, () => Promise<Writer>> = {
  text: async () => (await import("./terminal/report.js")).terminalReport,
  markdown: async () => (await import("./markdown/report.js")).markdownReport,
  html: async () => (await import("./html/report.js")).htmlReport,
  sarif: async () => (await import("./machine/sarif.js")).sarifReport,
  rdjson: async () => (await import("./machine/rdjson.js")).rdjsonReport,
  codequality: async () => (await import("./machine/codequality.js")).codeQualityReport,
};

/** A result in one format, with credentials masked, safe to print, and ending in a line feed. */
export async function renderReport(
  format: ReportFormat,
  report: Report,
  options: ReportOptions = {},
): Promise<string> {
  if (format === "json") return jsonText(await maskSecrets(report.result, options.secrets));
  const [write, view] = await Promise.all([WRITERS[format](), viewOf(report, options)]);
  const isReadInOrder = format === "text" || format === "markdown";
  return write(isReadInOrder ? withoutRepeatedFindings(view) : view, options, report.change);
}
