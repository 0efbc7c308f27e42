// Rules files are typed by hand and seldom rendered, so they hold slips that CommonMark reads against
// the writer's intent. Each repair keeps every line at its number.

const FENCE = /^\s*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?![^`]*`)|~{3,})(.*)$/s;
const ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;
const HEADING = /^ {0,3}#{1,6}\s/;
const TYPED_BULLET = /^(\s*)(?:[•◦▪▫●○■‣⁃∙·・]\s*|[–—−]\s+|([-*+])\u00A0)/;
const ONLY_TAGS = /^(?:\s*<\/?[a-z][\w-]*(?:\s[^<>]*|\/)?>)+\s*$/i;
const DETAILS_TITLE = /^(\s*)(?:<details[^<>]*>\s*)?<summary>(.*)<\/summary>\s*$/i;
const HTML_HEADING = /^\s*<h([1-6])(?:\s[^<>]*)?>(.*)<\/h\1>\s*$/i;

export const indentOf = (line: string): number => Math.max(line.search(/\S/), 0);
const isBlank = (line: string): boolean => line.trim() === "";

function expandIndent(line: string): string {
  let column = 0;
  return line.replace(/^[\t \u00A0\u3000]+/, (indent) => {
    for (const char of indent) column += char === "\t" ? 4 - (column % 4) : 1;
    return " ".repeat(column);
  });
}

/** Removes the indent that all lines share, as text in a template literal has. */
export function dedent(lines: readonly string[]): string[] {
  const shared = lines.reduce((min, line) => (isBlank(line) ? min : Math.min(min, indentOf(line))), Infinity);
  return lines.map((line) => line.slice(shared));
}

interface Fence {
  at: number;
  marks: string;
  info: string;
}

const isAsLong = (fence: Fence, opener: Fence): boolean => fence.marks.startsWith(opener.marks);

/** Where the block that `fences[first]` opens ends. A fence with a language opens a block inside it. */
function closerOf(fences: readonly Fence[], first: number, mayNest: boolean): number | undefined {
  const opener = fences[first] as Fence;
  for (let index = first + 1, depth = 1; index < fences.length; index++) {
    const fence = fences[index] as Fence;
    if (!isAsLong(fence, opener)) continue;
    if (fence.info === "") depth--;
    else if (mayNest) depth++;
    if (depth === 0) return index;
  }
  return undefined;
}

/** Mends nested and unclosed fences, which would swallow the rules below. Returns the lines of code. */
function mendFences(lines: string[]): Set<number> {
  const fences = lines.flatMap((line, at) => {
    const [, marks, info = ""] = FENCE.exec(line) ?? [];
    return marks ? [{ at, marks, info: info.trim() }] : [];
  });
  const code = new Set<number>();
  // A failed search reads to the end, so only a few are allowed before the parser takes the rest as it is.
  for (let first = 0, failures = 0; first < fences.length && failures < 20; first++) {
    const opener = fences[first] as Fence;
    const nested = closerOf(fences, first, true);
    if (nested === undefined) failures++;
    const last = nested ?? closerOf(fences, first, false);
    if (last === undefined) {
      lines[opener.at] = "";
      continue;
    }
    const closer = fences[last] as Fence;
    const holdsFences = fences.slice(first + 1, last).some((fence) => isAsLong(fence, opener));
    for (const { at, marks } of holdsFences ? [opener, closer] : []) {
      lines[at] = (lines[at] as string).replace(marks, marks + marks.slice(0, 3));
    }
    for (let at = opener.at; at <= closer.at; at++) code.add(at);
    first = last;
  }
  return code;
}

function blankComments(lines: string[], code: ReadonlySet<number>): void {
  for (let start = 0; start < lines.length; start++) {
    if (code.has(start) || !/^\s*<!--/.test(lines[start] as string)) continue;
    let end = start;
    while (end < lines.length && !lines[end]?.includes("-->")) end++;
    const last = lines[end];
    if (last === undefined) return;
    lines.fill("", start, end);
    lines[end] = last.slice(last.indexOf("-->") + 3).trimStart();
    start = end;
  }
}

const asMarkdown = (line: string): string =>
  line
    .replace(TYPED_BULLET, (_, indent, marker = "-") => `${indent}${marker} `)
    .replace(/^(#{2,6})(?=\p{L})/u, "$1 ")
    .replace(HTML_HEADING, (_, level, title) => `${"#".repeat(Number(level))} ${title}`)
    .replace(DETAILS_TITLE, "$1$2:")
    .replace(ONLY_TAGS, "");

/** Frees a list that its indent or first number would turn into code, or into part of the line above. */
function freeLists(lines: string[], code: ReadonlySet<number>): void {
  let above = "";
  let inList = false;
  let shift = 0;
  for (const [at, line] of lines.entries()) {
    if (isBlank(line)) continue;
    const indent = indentOf(line);
    const isItem = !code.has(at) && ITEM.test(line);
    const isJoined = !isBlank(lines[at - 1] ?? "");
    if (indent < shift) shift = 0;
    if (isItem && !inList && indent >= 4 && (isJoined || HEADING.test(above))) shift = indent;
    lines[at] = line.slice(shift);
    if (isItem && !inList && isJoined && /[:*]$/.test(above)) {
      lines[at] = line
        .slice(shift)
        .replace(/^(\s*)(\d+)/, (_, space, n) => space + "1".padStart(n.length, "0"));
    }
    if (isItem) inList ||= indent - shift < 4;
    else if (indent === 0 && (!isJoined || HEADING.test(line))) inList = false;
    above = line.trimEnd();
  }
}

export function tidy(given: readonly string[]): string[] {
  const indented = dedent(given.map(expandIndent));
  const code = mendFences(indented);
  blankComments(indented, code);
  const lines = indented.map((line, at) => (code.has(at) ? line : asMarkdown(line)));
  freeLists(lines, code);
  return lines;
}
