import { disarmSuggestions } from "./fences.js";
import { followers, isAside, LIST_MARKER } from "./markdown/outline.js";
import { type Part, splitReview } from "./markdown/split.js";
import {
  blank,
  inUnwantedFold,
  render,
  saysSomething,
  type VisibleLine,
  visibleLines,
} from "./markdown/visible.js";
import { markedNoticeIn, noticeIn } from "./notices.js";
import { type Fate, labelFor, type ReadOutput, withoutBlanks } from "./reader.js";

export interface BotComment {
  /** What the comment claims, each with the file and lines that its text gives. */
  claims: ReadOutput[];
  /** Its words, if it says that the review failed, was skipped or hit a rate limit. */
  notice?: string;
  /** The comment as written, but for the claims that are stopped or labelled. */
  rewrite(fates: readonly Fate[]): string;
}

const LINE_MARKERS = /^[ \t>]*(?:#{1,6} |[-*+] |\d+[.)] |\| ?)?/;

/** A comment on a line is one claim. Of its folds only a fix is kept, unless all of it is folded. */
function wholeComment(lines: VisibleLine[]): Part {
  const next = followers(lines);
  const isFolded = inUnwantedFold(lines, () => false);
  const saysItOpenly = lines.some((line, index) => !isFolded[index] && saysSomething(line));
  const isExtra = inUnwantedFold(lines, (fold, index) => !saysItOpenly || isAside(fold, next[index]));
  return {
    type: "issue",
    lines: lines.map((line, index) => (isExtra[index] ? blank(line) : line)),
    severity: lines.find(({ severity }) => severity)?.severity,
  };
}

/** A list item without its marker and the indent that hangs from it. */
function unlisted(lines: readonly VisibleLine[]): VisibleLine[] {
  const first = lines.find(saysSomething);
  const width = LIST_MARKER.exec(first?.text ?? "")?.[0].length ?? 0;
  const indentOf = (text: string) => Math.min(width, text.length - text.trimStart().length);
  return lines.map((line) => ({
    ...line,
    text: line.text.slice(line === first ? width : indentOf(line.text)),
  }));
}

function claimOf({ lines, ...fields }: Part, isInline: boolean): ReadOutput {
  const isItem = !isInline && fields.type === "issue";
  const text = render(isItem ? unlisted(lines) : lines);
  // Lines given in prose point at a problem, and need not be those that a fix replaces.
  const isLocatedByText = fields.line !== undefined;
  return withoutBlanks({
    ...fields,
    text: isLocatedByText ? disarmSuggestions(text.replace(/^`[\d-]+`:\s*/, "")) : text,
  });
}

function rewrite(body: string, lines: VisibleLine[], parts: Part[], fates: readonly Fate[]): string {
  const stopped = parts.filter((_, index) => !fates[index]?.kept);
  // A prompt for agents may repeat any finding of the review, so none outlives a stopped one.
  const prompts = stopped.length > 0 ? lines.filter(({ isPrompt }) => isPrompt) : [];
  const cut = new Set([...stopped.flatMap((part) => part.lines), ...prompts].map(({ start }) => start));
  const labels = new Map(
    parts.map((part, index) => [part.lines.find(saysSomething)?.start, fates[index]?.label]),
  );
  return lines
    .filter(({ start }) => !cut.has(start))
    .map(({ start, end }) => {
      const [raw, label] = [body.slice(start, end), labels.get(start)];
      if (!label) return raw;
      const markers = LINE_MARKERS.exec(raw)?.[0] ?? "";
      const rest = raw.slice(markers.length);
      return markers + labelFor(rest, label) + rest;
    })
    .join("");
}

/**
 * Reads a bot's comment without its badges, folded boilerplate, hidden comments and prompts for agents.
 * An `inline` comment, which the platform ties to a file, is one claim; any other may hold many.
 */
export function claimsIn(body: string, { inline = false } = {}): BotComment {
  const lines = visibleLines(body);
  const found = (inline ? [wholeComment(lines)] : splitReview(lines)).filter((part) =>
    part.lines.some(saysSomething),
  );
  const prose = (part: Part) => render(part.lines.filter(({ kind }) => kind !== "code"));
  const notices = found.map((part) => (part.type === "summary" ? noticeIn(prose(part)) : undefined));
  const notice = inline ? undefined : (notices.find(Boolean) ?? markedNoticeIn(body));
  const parts = found.filter((_, index) => !notices[index]);
  return {
    claims: parts.map((part) => claimOf(part, inline)),
    ...(notice && { notice }),
    rewrite: (fates) => rewrite(body, lines, parts, fates),
  };
}
