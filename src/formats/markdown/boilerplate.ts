import { undecorate, wordsOf } from "./badges.js";
import { type Line, scanLines } from "./lines.js";
import { blank, followers, inUnwantedFold, LIST_MARKER, type VisibleLine } from "./visible.js";

const PROMPT_TITLE =
  /\bprompts? (?:for|to)\b|^(?:(?:ai|agent|llm|fix|copy|this|the|suggested) )*prompts?$|\b(?:for|with|to|in) (?:an? |your |all )?(?:ai|llm|coding|ide|cursor|copilot|claude|codex)(?: (?:coding )?(?:agent|assistant|tool|code))?s?$|^(?:(?:ai|llm) )?agent instructions|(?:for|to) agents$/i;
/** Enough where the fold holds a block to copy, whatever else its title says and in whichever language. */
const PROMPT_HINT = /🤖|\b(?:prompts?|agents?|AI|LLM)\b/i;
const BOILERPLATE_TITLE =
  /^(?:analysis chain|supported by static analysis|scripts? executed|web query|tools|context used|learnings (?:used|added)|tips|share|about \w+(?: in github)?|(?:recent )?review (?:details|info)|run configuration|configuration used|commits|autofix(?: details| \(beta\))?|finishing touches|pre merge checks.*|pre-merge checks.*|poem|additional (?:comments(?: not posted)?|context used|locations)|files (?:selected|ignored|skipped|with no) .*|how to resolve this issue|how do rate limits work)(?: \(\d+\))?$/i;
const PROMPT_REGION = /<!--[\w\s:-]{0,40}prompt[\s:_-](start|end)\s{0,8}-->/i;

/** Underlined headings as `#` headings, so that later steps meet one kind. */
function withHashHeadings(lines: readonly Line[]): Line[] {
  const hashes = lines.map(({ kind, text }, index) => {
    const below = lines[index + 1];
    const standsAlone = kind === "prose" && /^[\p{L}`]/u.test(text) && !lines[index - 1]?.text.trim();
    if (!standsAlone || below?.kind !== "prose" || !/^(?:={3,}|-{3,})\s*$/.test(below.text)) return "";
    return below.text.startsWith("=") ? "# " : "## ";
  });
  return lines.map((line, index) => ({ ...line, text: hashes[index - 1] ? "" : hashes[index] + line.text }));
}

function undecorated(lines: readonly Line[]): VisibleLine[] {
  const next = followers(lines);
  return lines.map((line, index) => {
    // "**Critical**" above a list is its title, not a badge.
    const titlesList = /^\*\*\w+:?\*\*:?$/.test(line.text) && LIST_MARKER.test(next[index]?.text ?? "");
    return line.kind === "code" || titlesList
      ? line
      : { ...line, ...undecorate(line.text, line.kind === "open") };
  });
}

/** A comment's lines, where all that is hidden, decoration, boilerplate or for agents is blank. */
export function visibleLines(markdown: string): VisibleLine[] {
  const lines = undecorated(withHashHeadings(scanLines(markdown)));
  const next = followers(lines);
  const isPrompt = ({ text }: Line, index: number) =>
    PROMPT_TITLE.test(wordsOf(text)) || (next[index]?.kind === "code" && PROMPT_HINT.test(text));
  const inPrompt = inUnwantedFold(lines, (fold, index) => !isPrompt(fold, index));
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
