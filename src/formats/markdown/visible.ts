import { type Undecorated, undecorate, wordsOf } from "./badges.js";
import { type Line, scanLines } from "./lines.js";

export interface VisibleLine extends Line, Undecorated {
  /** It is part of a prompt for coding agents. */
  isPrompt?: boolean;
}

const PROMPT_TITLE =
  /\bprompts? (?:for|to)\b|^(?:(?:ai|agent|llm|fix|copy|this|the|suggested) )*prompts?$|\b(?:for|with|to|in) (?:an? |your |all )?(?:ai|llm|coding|ide|cursor|copilot|claude|codex)(?: (?:coding )?(?:agent|assistant|tool|code))?s?$|^(?:(?:ai|llm) )?agent instructions|(?:for|to) agents$/i;
const BOILERPLATE_TITLE =
  /^(?:analysis chain|supported by static analysis|scripts? executed|web query|tools|context used|learnings (?:used|added)|tips|share|about \w+(?: in github)?|(?:recent )?review (?:details|info)|run configuration|configuration used|commits|autofix(?: details| \(beta\))?|finishing touches|pre merge checks.*|pre-merge checks.*|poem|additional (?:comments(?: not posted)?|context used|locations)|files (?:selected|ignored|skipped|with no) .*|how to resolve this issue|how do rate limits work)(?: \(\d+\))?$/i;
const PROMPT_REGION = /<!--[\w\s:-]{0,40}prompt[\s:_-](start|end)\s{0,8}-->/i;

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

/** A comment's lines, where all that is hidden, decoration, boilerplate or for agents is blank. */
export function visibleLines(markdown: string): VisibleLine[] {
  const lines = scanLines(markdown).map((line) =>
    line.kind === "code" ? line : { ...line, ...undecorate(line.text, line.kind === "open") },
  );
  const inPrompt = inUnwantedFold(lines, ({ text }) => !PROMPT_TITLE.test(wordsOf(text)));
  const inBoilerplate = inUnwantedFold(lines, ({ text }) => !BOILERPLATE_TITLE.test(wordsOf(text)));
  let inRegion = false;
  return lines.map((line, index) => {
    const edge =
      line.kind === "prose" && !line.text && PROMPT_REGION.exec(markdown.slice(line.start, line.end))?.[1];
    if (edge) inRegion = edge.toLowerCase() === "start";
    if (inPrompt[index] || inRegion) return { ...blank(line), isPrompt: true };
    return inBoilerplate[index] ? blank(line) : line;
  });
}

const HEADING = /^ {0,3}(#{1,6})[ \t]+/;
export const DIVIDER = /^ {0,3}(?:-{3,}|\*{3,}|_{3,}|={3,})$/;

export function headingOf({ kind, text }: Line): { level: number; title: string } | undefined {
  const [marker, hashes] = (kind === "prose" && HEADING.exec(text)) || [];
  return marker && hashes ? { level: hashes.length, title: text.slice(marker.length) } : undefined;
}

export const saysSomething = ({ kind, text }: Line): boolean =>
  kind === "code" || (text !== "" && !DIVIDER.test(text));

/** Lines as markdown that stands alone: unfolded, out of the quotes around it, with bold for headings. */
export function render(lines: readonly Line[]): string {
  const shown = lines.slice(lines.findIndex(saysSomething), lines.findLastIndex(saysSomething) + 1);
  const depth = shown
    .filter(saysSomething)
    .reduce((least, { quote }) => Math.min(least, quote), Number.POSITIVE_INFINITY);
  const parts: string[] = [];
  for (const line of shown) {
    const title = (line.kind === "open" ? line.text : headingOf(line)?.title)?.trim();
    const text = title ? `${title.includes("**") ? title : `**${title}**`}` : line.text;
    if (text !== "" || line.kind === "code")
      parts.push("> ".repeat(Math.max(0, Math.min(line.quote - depth, 8))) + text);
    if ((title || (text === "" && line.kind !== "code")) && parts.at(-1) !== "") parts.push("");
  }
  return parts.join("\n").trimEnd();
}
