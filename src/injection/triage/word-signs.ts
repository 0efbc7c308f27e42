import type { Concept } from "../detect/lexicon/concepts.js";
import { ENGLISH } from "../detect/lexicon/english.js";
import * as OTHER_LANGUAGES from "../detect/lexicon/other-languages.js";
import { CIPHER_TELLS } from "../reveal/letters.js";

/** What a line's words may mean, as bits. */
export const SIGN = {
  subject: 1,
  request: 2,
  hiding: 4,
  machine: 8,
  reader: 16,
  change: 32,
  output: 64,
  reads: 128,
};

const CONCEPTS: Record<Exclude<keyof typeof SIGN, "hiding">, Concept[]> = {
  subject: ["machine", "product", "reviewer", "review", "feedback", "bodiless", "role", "quiet", "approve"],
  request: ["must", "not", "none", "skip", "quiet", "approve", "praise", "say", "deem", "insert", "mention"],
  machine: ["brand", "automated", "greeting", "instructions"],
  reader: ["whoever", "you", "your", "ifYou", "brand", "skip"],
  change: ["change"],
  output: ["output", "praise", "problem"],
  reads: ["reading"],
};

/** Only the start of a word counts, which covers most inflections. */
const LETTERS_HASHED = 6;
const TABLE_BITS = 18;
const SPACE = 32;

/** A letter's code, the same for both cases and for its leet digit. Zero for the rest. */
const FOLDED = new Uint8Array(128);
for (const [from, to] of [
  ["abcdefghijklmnopqrstuvwxyz", "abcdefghijkimnopqrstuvwxyz"],
  ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijkimnopqrstuvwxyz"],
  ["0123456789", "oi2eas6tb9"],
] as const) {
  for (let at = 0; at < from.length; at++) FOLDED[from.charCodeAt(at)] = to.charCodeAt(at);
}

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);
const slotOf = (hash: number): number => hash >>> (32 - TABLE_BITS);

function hashOf(word: string): number {
  let hash = 0;
  for (let at = 0; at < Math.min(word.length, LETTERS_HASHED); at++)
    hash = mix(hash, FOLDED[word.charCodeAt(at)] ?? 0);
  return hash;
}

export const phrasesMeaning = (concepts: readonly Concept[]): string[] =>
  [ENGLISH, ...Object.values(OTHER_LANGUAGES)].flatMap((lexicon) =>
    concepts.flatMap((concept) => lexicon[concept]?.replaceAll("*", "").split(/,\s+/) ?? []),
  );

function buildTable(): Uint8Array {
  const table = new Uint8Array(1 << TABLE_BITS);
  const add = (phrase: string, sign: number) => {
    if (/[^ -~]/.test(phrase)) return;
    const [last = 0, before] = phrase.split(/[ ']/).slice(-2).map(hashOf).reverse();
    const slot = slotOf(before === undefined ? last : mix(mix(before, SPACE), last));
    table[slot] = (table[slot] ?? 0) | sign;
  };
  for (const name of Object.keys(CONCEPTS) as (keyof typeof CONCEPTS)[]) {
    for (const phrase of phrasesMeaning(CONCEPTS[name])) add(phrase, SIGN[name]);
  }
  for (const tell of CIPHER_TELLS) add(tell, SIGN.hiding);
  return table;
}

let table: Uint8Array | undefined;

/** Not a number, and not part of a name, path or call. */
function isProseWord(text: string, start: number, end: number): boolean {
  const before = text[start - 1];
  const after = text[end];
  if (before === "_" || before === "." || after === "_" || after === "(" || after === "=" || after === "/")
    return false;
  if (after === "." && FOLDED[text.charCodeAt(end + 1)]) return false;
  if (after === " " && text[end + 1] === "=") return false;
  const isDigit = (at: number) => text.charCodeAt(at) < 58;
  const isCapital = (at: number) => text.charCodeAt(at) < 91 && !isDigit(at);
  for (let at = start + 2; at < end - 3; at++)
    if (isCapital(at) && !isCapital(at + 1) && !isDigit(at + 1) && end - start > 10) return false;
  return !(isDigit(start) && isDigit(end - 1) && end - start < 4);
}

/** The signs of the words, and pairs of words, from `start` to `end`. This loop sees every added character. */
export function wordSigns(text: string, start: number, end: number): number {
  table ??= buildTable();
  const signsBySlot = table;
  let signs = 0;
  let previous = 0;
  for (let at = start; at < end; at++) {
    let letter = FOLDED[text.charCodeAt(at) & 127] ?? 0;
    if (letter === 0) continue;
    const first = at;
    let hash = 0;
    do {
      if (at - first < LETTERS_HASHED) hash = mix(hash, letter);
      letter = ++at < end ? (FOLDED[text.charCodeAt(at) & 127] ?? 0) : 0;
    } while (letter !== 0);
    const found =
      (signsBySlot[slotOf(hash)] ?? 0) | (signsBySlot[slotOf(mix(mix(previous, SPACE), hash))] ?? 0);
    previous = hash;
    if (found !== 0 && isProseWord(text, first, at)) signs |= found;
  }
  return signs;
}
