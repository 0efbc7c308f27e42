import { LIST_MARKER } from "./outline.js";
import { linesOpening, opensWithPlace, placeIn } from "./place.js";
import { DIVIDER, type VisibleLine } from "./visible.js";

/** A stretch of a section that may be one finding. A `leader` is a paragraph that heads what follows. */
export interface Block {
  form: "item" | "leader" | "row" | "paragraph";
  lines: VisibleLine[];
}

const NUMBERED_TITLE = /^\*\*(?:(?:issue|finding|bug) #?)?\d{1,4}[.):]|^\**\[P[0-4]\]/i;
const CONTINUATION =
  /^[*_]{0,2}(?:(?:suggested|proposed|possible) )?(?:fix|suggestion|recommendation|impact|why|example|instead)\b/i;

const indentOf = (text: string): number => text.length - text.trimStart().length;

function formOf(text: string, followsBlank: boolean): Block["form"] | undefined {
  if (LIST_MARKER.test(text)) return "item";
  if (text.startsWith("|")) return "row";
  if (NUMBERED_TITLE.test(text) || opensWithPlace(text) || linesOpening(text)) return "leader";
  return followsBlank ? "paragraph" : undefined;
}

function continues({ form, lines: [first] }: Block, line: VisibleLine, next: Block["form"]): boolean {
  if (form === "leader") return next !== "leader" && !DIVIDER.test(line.text);
  if (form === "item" && indentOf(line.text) >= indentOf(first?.text ?? "") + 2) return true;
  return form !== "row" && next === "paragraph" && CONTINUATION.test(line.text) && !placeIn(line.text);
}

/** Cuts a section's own lines into blocks. Code and folds stay with the block above them. */
export function blocksOf(lines: readonly VisibleLine[]): Block[] {
  const blocks: Block[] = [];
  let followsBlank = true;
  let foldDepth = 0;
  for (const line of lines) {
    if (line.kind === "open") foldDepth++;
    const last = blocks.at(-1);
    const isProse = line.kind === "prose" && line.text !== "" && foldDepth === 0;
    const form = isProse ? formOf(line.text, followsBlank) : undefined;
    if (last && (!form || continues(last, line, form))) last.lines.push(line);
    else blocks.push({ form: form ?? "paragraph", lines: [line] });
    if (line.kind === "close" && foldDepth > 0) foldDepth--;
    followsBlank = line.kind !== "prose" || line.text === "";
  }
  return blocks;
}
