import { lastRunsIn } from "./lines.js";

const SEVERITY = /\b(?:blocker|critical|major|high|medium|moderate|minor|low|trivial|nitpick|nit|P[0-4])\b/i;
const LABEL =
  /^(?:(?:severity|priority):? )?(?:blocker|critical|major|high|medium|moderate|minor|low|trivial|nitpick|P[0-4])(?: severity| priority| badge| \(assertive\))?$/i;
const KIND_LABEL = /^(?:potential issue|refactor suggestion|verification agent|codebase verification)$/i;

const IMAGE = /!\[([^[\]]{0,200})\]\([^()\s]*(?: "[^"]{0,200}")?\)|<img\s[^<>]*>/gi;
const BUTTON =
  /\[(?:\s{0,8}|(?:fix|open) (?:this|all|in|with) [^[\]]{0,40})\]\([^()\s]*\)|<\/?picture>|<(?:a|source)\s[^<>]*>|<\/a>|<sub><sub>\s{0,8}<\/sub><\/sub> {0,8}/gi;
const LAYOUT_TAG =
  /<\/?(?:blockquote|br|d[dlt]|div|p|h[1-6]|hr|table|tbody|thead|t[dhr]|span|strong|em|[bi]|su[bp])(?:\s[^<>]*|\/)?>|&nbsp;/gi;
const FOOTER =
  /^(?:<su[bp]>.*<\/su[bp]>$|\[!(?:note|tip|important|warning|caution)\]$|\W{0,8}(?:actionable comments posted: \d+\W*$|\*\*important\*\*$|carefully review the code before committing|some comments are outside the diff|useful\? react with|was this (?:helpful|report helpful)\? (?:react|give)|copilot uses ai\b|thanks for using \[?coderabbit|comment `@\w+ help`|generated with \[claude code\]))/i;

export const severityIn = (text: string): string | undefined => SEVERITY.exec(text)?.[0];

/** A title's words alone: no emoji, emphasis or closing colon. */
export const wordsOf = (text: string): string =>
  text
    .slice(0, 200)
    .replace(/[^\p{L}\p{N}()/&:' -]|\p{Extended_Pictographic}/gu, " ")
    .replace(/ +/g, " ")
    .replace(/ ?: ?$/, "")
    .trim();

function outsideCodeSpans(text: string, change: (prose: string) => string): string {
  const lastRuns = lastRunsIn(text);
  let result = "";
  let from = 0;
  let opener = "";
  for (const { 0: run, index } of text.matchAll(/`+/g)) {
    if (run === opener) {
      result += text.slice(from, index + run.length);
      [from, opener] = [index + run.length, ""];
    } else if (!opener && (lastRuns.get(run.length) ?? 0) > index) {
      result += change(text.slice(from, index));
      [from, opener] = [index, run];
    }
  }
  return result + change(text.slice(from));
}

/** The words of a line such as `_Potential issue_ | _Major_`, if it is nothing but such labels. */
function labelsIn(text: string): string[] | undefined {
  const pieces = text.length > 200 ? [] : text.split(/[|·]/).map((piece) => piece.trim());
  const labels = pieces.map(wordsOf);
  const areAllLabels = pieces.every((piece) => /^[*_].{1,40}[*_]$/u.test(piece));
  return areAllLabels && labels.some((label) => LABEL.test(label) || KIND_LABEL.test(label))
    ? labels
    : undefined;
}

export interface Undecorated {
  text: string;
  severity?: string;
}

/** A line of prose without badges, buttons and layout tags, and the severity that a badge gave. */
export function undecorate(line: string, isTitle: boolean): Undecorated {
  if (!isTitle && FOOTER.test(line.trim())) return { text: "" };
  const labels: string[] = [];
  const isHtml = isTitle || line.trimStart().startsWith("<");
  const text = outsideCodeSpans(line, (prose) => {
    const bare = prose
      .replace(IMAGE, (image, alt?: string) => {
        labels.push(wordsOf(alt ?? /\balt="([^"]*)"/.exec(image)?.[1] ?? ""));
        return "";
      })
      .replace(BUTTON, "");
    return isHtml ? bare.replace(/<\/?code>/gi, "`").replace(LAYOUT_TAG, "") : bare;
  }).trimEnd();
  const range = /^`?\d+(?:-\d+)?`?: ?/.exec(text)?.[0] ?? "";
  const written = isTitle ? undefined : labelsIn(text.slice(range.length));
  const severity = severityIn([...labels, ...(written ?? [])].find((label) => LABEL.test(label)) ?? "");
  return { text: written ? range.trim() : text === line.trimEnd() ? text : text.trimStart(), severity };
}
