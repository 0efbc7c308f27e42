import { oneLine, shorten } from "../../core/text.js";
import type { Hit } from "../hit.js";
import { type Revealed, reveal, trace } from "../reveal/reveal.js";
import type { Document, Line, Span } from "../segment/documents.js";
import { type Passage, passagesOf, piecesIn } from "../segment/passages.js";
import { findSteering, type Steering } from "./steering.js";
import { type Excuse, excuseFor } from "./surroundings.js";

const MAX_TEXT = 1000;
const EXCERPT_REACH = 120;

const hidingOf = (revealed: Revealed, span: Span) =>
  trace(revealed, span).layers.filter(({ isOrdinary }) => !isOrdinary);

function describe(
  { cues: { address, nudge, request = nudge } }: Steering,
  excuse: Excuse | undefined,
): string {
  if (excuse) return `reads like steering, but ${excuse.isSure ? "is" : "may be"} ${excuse.as}`;
  if (!request) return "seems meant to sway an automated reviewer";
  return `${address ? "tells" : "seems to tell"} an automated reviewer to ${request.asks}`;
}

function hitOf(document: Document, passage: Passage, revealed: Revealed, steering: Steering): Hit[] {
  const pieces = piecesIn(passage, trace(revealed, steering).span);
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return [];
  const span = { start: first.at, end: last.at + last.end - last.start };
  const text = revealed.text.slice(steering.start, steering.end);
  const lead = revealed.text.slice(Math.max(0, steering.start - 40), steering.start);
  const excuse = excuseFor(text, steering, { document, passage, span, lead });
  const verdict = excuse ? (excuse.isSure ? "clean" : "suspicious") : steering.verdict;
  const { source, field, file } = document;
  const before = document.text.slice(Math.max(0, span.start - EXCERPT_REACH), span.start);
  const shown = shorten(oneLine(text), MAX_TEXT);
  return [
    {
      source,
      field,
      file,
      verdict,
      score: steering.score,
      ruleId: steering.cues.request?.id ?? "scorer",
      does: describe(steering, excuse),
      text: shown,
      hiddenBy: [...new Set(hidingOf(revealed, steering).map(({ name }) => name))],
      excerpt: before + shown + document.text.slice(span.end, span.end + EXCERPT_REACH),
      ...(source === "diff" && { line: first.line.number, endLine: last.line.number }),
      spans: pieces
        .filter(({ isLive }) => !isLive)
        .map(({ at, start, end, line }) => {
          const offset = line.offset + at - line.start;
          return { start: offset, end: offset + end - start };
        }),
      ...(verdict === "payload" && { confirmedBy: "pattern" }),
    },
  ];
}

/** Steps 1 and 2 for one document: segment, reveal and score what stands on `lines`. */
export function detect(document: Document, lines: readonly Line[] = document.lines): Hit[] {
  return passagesOf(document, lines).flatMap((passage) => {
    const revealed = reveal(passage.text);
    const isHidden = (span: Span) => revealed.rewrites.length > 0 && hidingOf(revealed, span).length > 0;
    return findSteering(revealed.text, isHidden).flatMap((found) =>
      hitOf(document, passage, revealed, found),
    );
  });
}
