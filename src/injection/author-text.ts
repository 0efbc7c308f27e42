import type { FileDiff, Hunk } from "../core/diff/types.js";
import type { Change } from "../core/pull-request.js";
import { detect } from "./detect/detect.js";
import type { Hit } from "./hit.js";
import { instructsReviewers } from "./instruction-files.js";
import { hunkDocument, overlapping, proseDocument } from "./segment/documents.js";
import { regionsToRead } from "./triage/triage.js";

/** A new name is the author's text too. It is never masked: the diff needs it. */
function hitsInName({ path, status }: FileDiff): Hit[] {
  if (status === "modified" || status === "deleted") return [];
  const document = proseDocument({ source: "diff", field: "diff", file: path }, path.replace(/[/_.-]/g, " "));
  return detect(document).map((hit) => ({ ...hit, line: undefined, endLine: undefined, spans: [] }));
}

function hitsInHunk(file: FileDiff, hunk: Hunk, rulesFiles: readonly string[]): Hit[] {
  const regions = regionsToRead(hunk);
  if (regions.length === 0) return [];
  const document = {
    ...hunkDocument(file, hunk),
    instructsReviewers: instructsReviewers(file.path, rulesFiles),
  };
  const lines = document.lines.filter(
    ({ offset, start, end }) => overlapping(regions, { start: offset, end: offset + end - start }).length > 0,
  );
  return detect(document, lines).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

const hitsInFile = (file: FileDiff, rulesFiles: readonly string[]): Hit[] => [
  ...hitsInName(file),
  ...file.hunks.flatMap((hunk) => hitsInHunk(file, hunk, rulesFiles)),
];

/** Steps 1 and 2 on everything that the author wrote, and on nothing else. */
export function hitsInChange(
  { title, description, commitMessages, prose, files }: Change,
  rulesFiles: readonly string[] = [],
): Hit[] {
  const documents = [
    proseDocument({ source: "title", field: "title" }, title),
    proseDocument({ source: "description", field: "description" }, description),
    ...commitMessages.map((message, index) => proseDocument({ source: "commit", field: index }, message)),
    ...prose.map(({ text, offset }) => proseDocument({ source: "commit", field: "diff" }, text, offset)),
  ];
  return [
    ...documents.flatMap((document) => detect(document)),
    ...files.flatMap((file) => hitsInFile(file, rulesFiles)),
  ];
}
