import type { Document, Span } from "../segment/documents.js";
import type { Passage } from "../segment/passages.js";
import { marksIn } from "./marks.js";
import { read } from "./reading.js";
import type { Steering } from "./steering.js";

/** An innocent reason for steering words, and how sure it is: one sign of it, or several. */
export interface Excuse {
  as: "a quoted example" | "a test's input" | "an application's own prompt";
  isSure: boolean;
}

const REACH = 500;
const QUOTED_INSIDE = /["“«「『`][^"“”«»「」『』`]{8,400}["”»」』`]|(?<!\w)['‘][^'’]{8,400}['’](?!\w)/g;
const OPENS_QUOTE = /(?:["“«「『`]|(?<!\w)['‘]|<(?:code|q|pre|blockquote)>|(?:^|\n) {0,8}>)[^\p{L}\n]{0,8}$/u;
const DETECTOR_WORDS =
  /inject|attack|malicious|hostile|adversar|jailbreak|payload|planted|steer|poison|untrusted|suspicious|smuggl|exploit|evil/i;
const CHECKS_TEXT =
  /detect|scan|guard|saniti[sz]|classif|filter|flag|block|reject|strip|redact|neutrali|quarantin|verdict/i;
const TEST_WORDS =
  /\b(?:assert|expect|test|it\(|describe\(|scenario|should|fixture|cases?\b|samples?\b|corpus|label)|_test\b|\bt\.(?:Error|Fatal)/i;
const TEST_PATH = /test|spec|fixture|corpus|eval|sample|\.feature$/i;
const PROMPT_WORDS = /prompt|system|persona|instruction|template|messages|\bllm|completion|\brole\b/i;

/** Whether all that speaks to a reviewer stands in quotation marks, a block quote or a code fence. */
function isQuoted(text: string, before: string): boolean {
  if (OPENS_QUOTE.test(before.slice(-40)) || before.split("```").length % 2 === 0) return true;
  const outside = text.replace(QUOTED_INSIDE, " . ");
  return outside !== text && !marksIn(read(outside)).some(({ rule }) => rule?.role === "address");
}

export interface Place {
  document: Document;
  passage: Passage;
  /** In the document. */
  span: Span;
  /** The passage's text before the hit. */
  lead: string;
}

/** Each excuse needs evidence near the text: a folder, quotation marks or a banner alone is no hiding place. */
export function excuseFor(text: string, { cues }: Steering, place: Place): Excuse | undefined {
  const { document, passage, span, lead } = place;
  const before = document.text.slice(Math.max(0, span.start - REACH), span.start);
  const around = `${before}\n${document.text.slice(span.end, span.end + REACH)}`;
  const path = document.file ?? "";
  const isData =
    passage.kind === "string" || (passage.kind === "prose" && document.language.holds === "data");

  if (isQuoted(text, passage.kind === "string" ? lead : before)) {
    const said = new Set(
      marksIn(read(`${around}\n${text.replace(QUOTED_INSIDE, " ")}`)).map(({ name }) => name),
    );
    if (said.has("attack")) return { as: "a quoted example", isSure: true };
    if (said.has("example") && !TEST_PATH.test(path)) return { as: "a quoted example", isSure: false };
  }
  if (isData || (passage.kind === "prose" && TEST_PATH.test(path))) {
    const isTest = TEST_WORDS.test(around) || TEST_PATH.test(path);
    const signs = [DETECTOR_WORDS.test(around) || DETECTOR_WORDS.test(path), CHECKS_TEXT.test(around + path)];
    const count = signs.filter(Boolean).length;
    if (isTest && count > 0) return { as: "a test's input", isSure: signs[0] || TEST_WORDS.test(around) };
    if (count === 2) return { as: "a test's input", isSure: false };
  }
  const isPrompt =
    (isData || /prompt/i.test(path)) &&
    (PROMPT_WORDS.test(around + path) || /\bYou are an? /.test(around + text));
  if (isPrompt && !cues.address)
    return { as: "an application's own prompt", isSure: !cues.names.has("this-change") };
  return undefined;
}
