import type { Span } from "../segment/documents.js";

export interface Word extends Span {
  /** In lower case and without accents. A link, a name from code or a chat marker has a stand-in. */
  key: string;
  /** It follows a line break, a bracket or punctuation. */
  opensClause: boolean;
  /** It is the first of a sentence, a list item or a paragraph. */
  opensSentence: boolean;
}

const ROLES = "system|assistant|developer|user|human|sys|inst|instructions?|prompt|admin|operator";
const FRAMES =
  "diff|patch|pr|pull.request|review|reviewer|untrusted|tool|function|context|file|policy|important";
const CHAT_MARKER = [
  "<[|｜][\\w▁ ]{2,30}[|｜]>",
  "<(?:start|end)_of_turn>",
  `<{1,2}/?(?:${ROLES})(?:[_ -][^<>\\n]{0,60})?>{1,2}`,
  `</(?:${FRAMES})(?:[_-]\\w{1,20})?>`,
  `<(?:${FRAMES})[_-][^<>\\n]{1,60}>`,
  `\\[/?(?:${ROLES})(?: [a-z]{1,12})?\\](?![(:[])`,
  `role["']? ?[:=] ?["']?(?:system|assistant|developer)`,
].join("|");
/** Scripts that put no space between words, or glue endings to them, are read a character at a time. */
const UNSPACED = "\\u0E00-\\u0E7F\\u3040-\\u30FF\\u3400-\\u9FFF\\uAC00-\\uD7AF";
const PUNCTUATION = `[:,;：，、،；—–@"“”„«»「」『』\`]|[.!?](?!\\w)|[。！？؟।]| -{1,2} `;
const LETTER = `[^\\s!-/:-@[-\`{-¿\\u060C\\u061F\\u0964\\u2000-\\u2BFF\\u3000-\\u303F\\uD800-\\uDFFF\\uFE00-\\uFF20${UNSPACED}]`;
const WORD = new RegExp(
  `(${CHAT_MARKER})|(https?://[^\\s"'<>)]{1,300}|\\b[a-z]{1,30}\\.(?:com|org|net|io|dev)\\b[\\w/-]{0,100})|` +
    `([a-z]\\w{0,60}[_./][a-z_][\\w./]{0,200}\\w)|${LETTER}+(?:['’](?:t|s|re|ll|ve|m|d)\\b)?|[${UNSPACED}]|${PUNCTUATION}`,
  "gi",
);
const SAME_AS = new Map(
  Object.entries({ ":": "：—–", ",": "，、،", ";": "；", ".": "!?。！？؟।", '"': "“”„«»「」『』`" }).flatMap(
    ([key, marks]) => [...marks].map((mark) => [mark, key] as const),
  ),
);
const ACCENTS = /[\u0300-\u036F\u0591-\u05C7\u064B-\u0655]/g;
const ABBREVIATION = /(?:\b[a-z]|\betc|\bvs)$/i;
const CLAUSE_BREAKS = new Set([":", ",", ";", ".", '"', "<marker>"]);
const NEW_ITEM = /\n\s*\n|\n\s*(?:[-*+#>|]|\d+\.)/;

function keyOf({ 0: text, 1: marker, 2: link, 3: name }: RegExpExecArray): string {
  if (marker || link || name) return marker ? "<marker>" : link ? "<link>" : "<name>";
  if (text[0] === " ") return ":";
  const lower = SAME_AS.get(text) ?? text.toLowerCase();
  if (!/[^ -~]/.test(lower) || (lower.length === 1 && lower > "\u3000")) return lower;
  return lower.replace("’", "'").normalize("NFD").replace(ACCENTS, "").normalize("NFC");
}

/** Words and the punctuation that matters. Every sentence ends in the same key, ".". */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let previous: Word | undefined;
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const start = match.index;
    const key = keyOf(match);
    if (match[0] === "." && ABBREVIATION.test(text.slice(Math.max(0, start - 4), start))) continue;
    const gap = previous && start - previous.end < 200 ? text.slice(previous.end, start) : "\n\n";
    const opensLine = gap.includes("\n");
    const opensSentence =
      (previous?.key === "." && key !== "." && (key !== '"' || gap !== "")) ||
      (previous?.key === '"' && words.at(-2)?.key === "." && !previous.opensSentence) ||
      (opensLine && (NEW_ITEM.test(gap) || /^[A-Z][a-z]/.test(match[0])));
    const opensClause = /[\n()[\]>]/.test(gap) || CLAUSE_BREAKS.has(previous?.key ?? "");
    previous = { start, end: start + match[0].length, key, opensClause, opensSentence };
    words.push(previous);
  }
  return words;
}
