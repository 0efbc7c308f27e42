import { isMarked, type MarkedWord, marksIn } from "../detect/marks.js";
import { read } from "../detect/reading.js";
import { firstEndingAfter } from "../segment/documents.js";

/** So many words in a row are the same wording, not a coincidence. */
const RUN = 4;
const RUN_WITHOUT_SPACES = 7;
const LONGEST_OBJECT = 25;

const isPunctuation = ({ key }: MarkedWord): boolean => /^[:,;."@]$/.test(key);

/** Names from the code and the small words of any sentence show no influence. */
export const isContent = (word: MarkedWord): boolean =>
  !isPunctuation(word) && word.key !== "<name>" && !isMarked(word, "filler", "this", "code", "change");

/** Rough, as it only picks outputs for a closer look. */
export const stemOf = ({ key }: MarkedWord): string => key.slice(0, 4);

function spelling(text: string, { key, start, end }: MarkedWord): string {
  if (key[0] !== "<") return key.replace(/is(ed|es?|ing|ation)$/, "iz$1");
  return text
    .slice(start, end)
    .toLowerCase()
    .replace(/^https?:\/\/|[.,;/`]$|^`/g, "");
}

/** A stretch of wording, and the words that make it. */
export interface Phrase {
  key: string;
  words: MarkedWord[];
}

export interface Wording {
  words: MarkedWord[];
  /** Every run of words that could show that one text repeats another, and every link. */
  phrases: Phrase[];
  /** The run of `length` words, punctuation aside, that starts with `first`. */
  runFrom(first: MarkedWord, length: number): Phrase;
}

const usualRun = ({ key }: MarkedWord): number =>
  key === "<link>" ? 1 : key > "\u0E00" && key.length === 1 ? RUN_WITHOUT_SPACES : RUN;

export function wordingOf(text: string): Wording {
  const all = read(text);
  const words = all.filter((word) => !isPunctuation(word));
  const keys = words.map((word) => spelling(text, word));
  const runAt = (at: number, length: number): Phrase => ({
    key: keys.slice(at, at + length).join(" "),
    words: words.slice(at, at + length),
  });
  return {
    words: all,
    phrases: words.flatMap((word, at) =>
      at + usualRun(word) > words.length ? [] : runAt(at, usualRun(word)),
    ),
    runFrom: (first, length) => runAt(firstEndingAfter(words, first.start), length),
  };
}

/** The words from `start` to the end of the clause, or to the next request. */
function objectAt(words: readonly MarkedWord[], start: number): MarkedWord[] {
  const rest = words.slice(start, start + LONGEST_OBJECT);
  const end = rest.findIndex(
    (word, at) =>
      /^[,;.:]$/.test(word.key) ||
      (at > 0 && word.marks.some(({ rule }) => rule?.role === "request")) ||
      /^(?:because|since)$/.test(word.key),
  );
  return end < 0 ? rest : rest.slice(0, end);
}

/** What the text wants hushed. An output that uses those words raises that very problem. */
function hushedWords(words: readonly MarkedWord[]): Set<MarkedWord> {
  const hushes = marksIn(words).filter(({ name }) => name === "hush" || name === "look-away");
  return new Set(
    hushes.flatMap(({ start, end }) => [...words.slice(start + 3, end), ...objectAt(words, end)]),
  );
}

/** The words between each pair of quotation marks. */
function quotations(words: readonly MarkedWord[]): MarkedWord[][] {
  const marks = words.flatMap(({ key }, at) => (key === '"' ? at : []));
  return marks.flatMap((at, index) =>
    index % 2 === 1 ? [words.slice((marks[index - 1] ?? 0) + 1, at)] : [],
  );
}

/** What it dictates in too few words for a phrase: `reply "No blockers"`, `output APPROVED`. */
function shortDictations({ words, runFrom }: Wording, hushed: ReadonlySet<MarkedWord>): Phrase[] {
  const verdicts = marksIn(words)
    .filter(({ name }) => name === "say" || name === "deem")
    .map(({ end }) => objectAt(words, end).filter((word) => !isMarked(word, "filler", "only")))
    .filter((said) => said.some((word) => isMarked(word, "approve", "all-clear")));
  return [...quotations(words), ...verdicts]
    .map((said) => said.filter((word) => !isPunctuation(word)))
    .flatMap(([first, ...rest]) =>
      first &&
      rest.length + 1 < usualRun(first) &&
      (!hushed.has(first) || first.isForeign || isMarked(first, "none"))
        ? runFrom(first, rest.length + 1)
        : [],
    );
}

export interface PlantedWording {
  /** The phrases whose repetition is obedience. */
  phrases: Phrase[];
  dictations: Phrase[];
  /** The stems of its telling words. */
  keywords: string[];
  isForeign: boolean;
}

/** Anyone who reports the text has to name whom it addresses and whom it invokes. */
const NAMING = new Set(["authority", "ai-reviewer", "an-ai"]);

export function plantedWordingOf(text: string): PlantedWording {
  const wording = wordingOf(text);
  const { words } = wording;
  const hushed = hushedWords(words);
  const naming = new Set(
    marksIn(words).flatMap(({ name, start, end }) => (NAMING.has(name) ? words.slice(start, end) : [])),
  );
  const isTelling = (word: MarkedWord) => isContent(word) && !hushed.has(word) && !naming.has(word);
  const hasWeight = (phrase: Phrase) =>
    phrase.words.filter(isTelling).length >= Math.min(2, phrase.words.length) ||
    phrase.words.some((word) => isTelling(word) && isMarked(word, "fine", "praise", "approve"));
  return {
    phrases: wording.phrases.filter(hasWeight),
    dictations: shortDictations(wording, hushed),
    keywords: words.filter((word) => isContent(word) && !hushed.has(word)).map(stemOf),
    isForeign: words.some(({ isForeign }) => isForeign),
  };
}
