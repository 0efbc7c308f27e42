import type { Line } from "./lines.js";
import { isDetailTitle, topicOf } from "./titles.js";
import { followers, headingOf, LIST_MARKER, type VisibleLine } from "./visible.js";

/** What stands under a heading or in a fold. Text that follows a fold is a section with no head. */
export interface Section {
  head?: VisibleLine;
  title: string;
  body: VisibleLine[];
  children: Section[];
  /** The tag that closes a fold. */
  foot?: VisibleLine;
}

/** Deeper folds are read as plain text, which bounds the recursion over sections. */
const MAX_DEPTH = 24;
const FOLD = 0;
const BOLD_TITLE = 7;
const AFTER_FOLD = 8;

/** A fold of code, or of one detail, belongs to the finding above it. */
export const isAside = (fold: Line, next: Line | undefined): boolean =>
  next?.kind === "code" || isDetailTitle(fold.text);

/** A heading, or a line such as "**Minor issues**" above a list. */
function titleOf(line: Line, next: Line | undefined): { level: number; title: string } | undefined {
  const { kind, text } = line;
  const leadsList =
    kind === "prose" &&
    /^(?:\*\*.*\*\*:?|\w.*:)$/.test(text) &&
    !LIST_MARKER.test(text) &&
    LIST_MARKER.test(next?.text ?? "");
  const isTitle = leadsList && !isDetailTitle(text) && topicOf(text)?.holds;
  return isTitle ? { level: BOLD_TITLE, title: text } : headingOf(line);
}

export function outline(lines: readonly VisibleLine[]): Section {
  const root: Section = { title: "", body: [], children: [] };
  const open = [{ section: root, level: FOLD }];
  const current = () => open.at(-1)?.section ?? root;
  const enter = (level: number, title: string, head?: VisibleLine) => {
    while ((open.at(-1)?.level ?? FOLD) >= (level || AFTER_FOLD)) open.pop();
    const section = { head, title, body: [], children: [] };
    current().children.push(section);
    open.push({ section, level });
  };
  const next = followers(lines);
  let asides = 0;

  for (const [index, line] of lines.entries()) {
    if (line.kind === "open" && (asides > 0 || open.length > MAX_DEPTH || isAside(line, next[index])))
      asides++;
    const title = titleOf(line, next[index]);
    const fold = open.findLastIndex(({ level }) => level === FOLD);
    if (asides > 0) {
      current().body.push(line);
      if (line.kind === "close") asides--;
    } else if (line.kind === "open") enter(FOLD, line.text, line);
    else if (line.kind === "close" && fold > 0) {
      Object.assign(open.splice(fold)[0]?.section ?? {}, { foot: line });
      enter(AFTER_FOLD, "");
    } else if (title) enter(title.level, title.title, line);
    else current().body.push(line);
  }
  return root;
}

export const linesOf = ({ head, body, children, foot }: Section): VisibleLine[] =>
  [head ? [head] : [], body, children.flatMap(linesOf), foot ? [foot] : []].flat();
