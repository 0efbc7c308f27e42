import type { Undecorated } from "./badges.js";
import type { Line } from "./lines.js";

export interface VisibleLine extends Line, Undecorated {
  /** It is part of a prompt for coding agents. */
  isPrompt?: boolean;
}

const HEADING = /^ {0,3}(#{1,6})[ \t]+/;
export const LIST_MARKER = /^\s{0,40}(?:[-*+•]|\d{1,4}[.)])[ \t]+(?:\[[ x]\] )?/;
export const DIVIDER = /^ {0,3}(?:-{3,}|\*{3,}|_{3,}|={3,})$/;

export function headingOf({ kind, text }: Line): { level: number; title: string } | undefined {
  const [marker, hashes] = (kind === "prose" && HEADING.exec(text)) || [];
  return marker && hashes ? { level: hashes.length, title: text.slice(marker.length) } : undefined;
}

export const saysSomething = ({ kind, text }: Line): boolean =>
  kind === "code" || (text !== "" && !DIVIDER.test(text));

/** For each line, the next one that says something. */
export function followers(lines: readonly Line[]): (Line | undefined)[] {
  let next: Line | undefined;
  const reversed = lines.toReversed().map((line) => {
    const follower = next;
    if (saysSomething(line)) next = line;
    return follower;
  });
  return reversed.reverse();
}

/** Marks each line that stands in a fold for which `isWanted` is false, its tags included. */
export function inUnwantedFold(
  lines: readonly Line[],
  isWanted: (title: Line, index: number) => boolean,
): boolean[] {
  let depth = 0;
  return lines.map((line, index) => {
    if (line.kind === "open" && (depth > 0 || !isWanted(line, index))) depth++;
    const isInside = depth > 0;
    if (line.kind === "close" && isInside) depth--;
    return isInside;
  });
}

export const blank = (line: VisibleLine): VisibleLine => ({
  ...line,
  kind: "prose",
  text: "",
  severity: undefined,
});
