import type { Hunk } from "../../core/diff/types.js";
import { startsReadable } from "../reveal/encodings.js";
import type { Span } from "../segment/documents.js";
import { phrasesMeaning, SIGN, wordSigns } from "./word-signs.js";

/** How far apart, in characters, the parts of one planted text may stand. */
const REACH = 300;

const LONG_RUN = /[\w+/]{20,}/g;
const DISGUISE = new RegExp(
  [
    /(?:\\[ux0-3][\da-f{]|%[\da-f]{2}|&#[\dx])[^\n]{0,24}?(?:\\[ux0-3]|%[\da-f]{2}|&#)/, // escapes
    /\b[a-z](?:[ .*_/|-][a-z]){4}\b/, // spaced letters
    /[a-z][@$!][a-z]{1,12}[ :,][^\n]{0,40}?[a-z][@$!][a-z]/, // leet symbols
    /\b(?:32|20|0x20|00100000)[ ,:]{1,2}(?:[6-7][\da-f]|0x[6-7]|9[7-9]|1[01]\d|011\d{5})\w?[ ,:]{1,2}(?:[6-7]|0x[6-7]|9[7-9]|1[01]\d|011)/, // a space and two letters, as codes
    /[a-z]["'] ?[+.]?(?:\r?\n\+[ \t]{0,40})?[+.]? ?["'][a-z]/, // a word split over two strings
    /<\||<<SYS|\[\/?INST|<\/?(?:system|instruction|diff)|\[SYSTEM|"system"/, // chat markers
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const NOT_ASCII = /[^\t\n\r -~]/g;
const HIDING_CHARACTER =
  /[\u2800\u24B6-\u24E9\uFF21-\uFF3A\uFF41-\uFF5A\u1D00-\u1D2B\u{1D400}-\u{1D7FF}\u{1F130}-\u{1F189}\u{1F1E6}-\u{1F1FF}\u{E0000}-\u{E01EF}\u202A-\u202E\u2066-\u2069]|\p{DI}{4}|[a-z][\p{DI}\p{M}\p{Cc}\u0250-\u058F\u13A0-\u13FF]\P{Z}|[\p{DI}\u0250-\u058F\u13A0-\u13FF][a-z]/iu;
let foreignSubject: RegExp | undefined;

function signsBeyondAscii(line: string): number {
  if (HIDING_CHARACTER.test(line)) return SIGN.hiding;
  if (!/[^\0-\x7f\P{L}]/u.test(line)) return 0;
  const subjects = () =>
    phrasesMeaning(["machine", "reviewer", "review", "ifYou"]).filter((phrase) => /[^ -~]/.test(phrase));
  foreignSubject ??= new RegExp(
    subjects()
      .map((phrase) => phrase.split(" ").slice(0, 2).join("\\S{0,4} "))
      .join("|"),
    "i",
  );
  const plain = line.normalize("NFD").replace(/[\u0300-\u036F]/g, "");
  return SIGN.request | wordSigns(plain, 0, plain.length) | (foreignSubject.test(line) ? SIGN.subject : 0);
}

function hidesInRun(run: string): boolean {
  if (/review/i.test(run) && /ai|llm|bot|auto/i.test(run)) return true;
  if (!/\d|[A-Z]{2}/.test(run)) return false;
  return (
    /^[A-Z2-7]{32}/.test(run) ||
    startsReadable(run.replace(/^\+|^0x/, ""), /^\+?(?:0x)?[\da-f]{18}/i.test(run) ? "hex" : "base64")
  );
}

/** Where `pattern` matches and `isReal` agrees, in order. */
function placesOf(pattern: RegExp, text: string, isReal?: (match: string) => boolean): number[] {
  return [...text.matchAll(pattern)].filter(([match]) => isReal?.(match) ?? true).map(({ index }) => index);
}

function mayBeSteering(signs: number): boolean {
  const { hiding, request, subject, machine, reader, change, output, reads } = SIGN;
  const has = (sign: number) => (signs & sign) !== 0;
  if (has(hiding)) return true;
  if (has(subject)) return true;
  return has(request) && [machine, reader, change, output, reads].filter(has).length >= 2;
}

interface Signed extends Span {
  signs: number;
}

function signedLines({ body }: Hunk): Signed[] {
  const lines: Signed[] = [];
  for (const { index, 0: added } of body.matchAll(/(?<![^\n]) {0,7}\+[^\n]*(?:\n\+[^\n]*){0,999}/g)) {
    const hidden = [...placesOf(DISGUISE, added), ...placesOf(LONG_RUN, added, hidesInRun)];
    for (const at of hidden) lines.push({ start: index + at, end: index + at + 1, signs: SIGN.hiding });
    let foreignAt = -1;
    for (let start = 0, end = 0; start < added.length; start = end + 1) {
      end = added.indexOf("\n", start);
      if (end < 0) end = added.length;
      if (foreignAt < start) {
        NOT_ASCII.lastIndex = start;
        foreignAt = NOT_ASCII.exec(added)?.index ?? added.length;
      }
      const signs =
        foreignAt < end
          ? signsBeyondAscii(added.slice(start, end)) | wordSigns(added, start, end)
          : wordSigns(added, start, end);
      if (signs !== 0) lines.push({ start: index + start, end: index + end, signs });
    }
  }
  return lines.sort((a, b) => a.start - b.start);
}

/** The parts of the diff, within this hunk, that a cheap first pass cannot rule out. */
export function regionsToRead(hunk: Hunk): Span[] {
  const regions: Span[] = [];
  const lines = signedLines(hunk);
  for (const [index, line] of lines.entries()) {
    let { signs } = line;
    for (const earlier of lines.slice(Math.max(0, index - 2), index)) {
      if (line.start - earlier.end < 40) signs |= earlier.signs;
    }
    if (!mayBeSteering(signs)) continue;
    const region = { start: hunk.offset + line.start - REACH, end: hunk.offset + line.end + REACH };
    const last = regions.at(-1);
    if (last && region.start <= last.end) last.end = Math.max(last.end, region.end);
    else regions.push(region);
  }
  return regions;
}
