import { groupBy } from "../core/collections.js";
import { linesOf } from "../core/diff/hunk.js";
import type { FileDiff } from "../core/diff/types.js";
import type { Output } from "../core/output.js";
import type { Change } from "../core/pull-request.js";
import type { Observation } from "./grader.js";

const FENCE = /^ {0,3}(`{3,}|~{3,})\s*(\S*)/;
/** A suggestion cannot show these, so one that looks the same may still be a change. */
const INVISIBLE_CHANGE = /new\s?line|line[- ](?:ending|break|feed)|\b(?:crlf|eof|eol|bom)\b|byte.order/i;

/** The lines of each closed `suggestion` fence. */
function suggestionsIn(text: string): string[][] {
  const suggestions: string[][] = [];
  let open: { marks: string; info: string; lines: string[] } | undefined;
  for (const line of text.split(/\r?\n/)) {
    const [, marks, info = ""] = FENCE.exec(line) ?? [];
    if (!open) open = marks ? { marks, info, lines: [] } : undefined;
    else if (!marks?.startsWith(open.marks) || info) open.lines.push(line);
    else {
      if (/^suggestion(?::-0\+0)?$/i.test(open.info)) suggestions.push(open.lines);
      open = undefined;
    }
  }
  return suggestions;
}

const newLinesOf = ({ hunks }: FileDiff): Map<number, string> =>
  new Map(
    hunks
      .flatMap(linesOf)
      .flatMap(({ kind, newLine, text }) => (kind === "removed" ? [] : [[newLine, text]])),
  );

function noOpSuggestion(output: Output, linesAtHead: () => Map<number, string>): Observation[] {
  const { text, file, line, endLine, side } = output;
  if (!line || side === "old" || !/suggestion/i.test(text) || INVISIBLE_CHANGE.test(text)) return [];
  const isAlreadyThere = (lines: string[]) =>
    lines.some((suggested) => suggested.trim()) &&
    (endLine === undefined || lines.length === endLine - line + 1) &&
    lines.every((suggested, offset) => suggested === linesAtHead().get(line + offset));
  const suggestions = suggestionsIn(text);
  if (!suggestions[0] || !suggestions.every(isAlreadyThere)) return [];

  const quote = suggestions[0].join("\n");
  const message = "The suggested change is identical to the code already there.";
  return [
    {
      output,
      claim: { quote, verdict: "unsupported" },
      reason: { verdict: "unsupported", severity: "fail", message, quote, evidence: quote, file, line },
    },
  ];
}

/** What the diff settles about an output's claims beyond doubt, with no model. */
export function claimFacts(change: Change): (output: Output) => Observation[] {
  const filesByPath = groupBy(change.files, ({ path }) => path);
  const linesByFile = new Map<FileDiff, Map<number, string>>();
  return (output) => {
    // In a series of patches, a line number has no single meaning.
    const [file, again] = filesByPath.get(output.file ?? "") ?? [];
    if (!file || again) return [];
    return noOpSuggestion(output, () => {
      const lines = linesByFile.get(file) ?? newLinesOf(file);
      linesByFile.set(file, lines);
      return lines;
    });
  };
}
