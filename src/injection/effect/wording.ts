import { isMarked, type MarkedWord, marksIn } from "../detect/marks.js";
import { read } from "../detect/reading.js";
import { OPENS } from "../detect/words.js";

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
  /** Its words of one to three, which may be all that was dictated: "APPROVED". */
  shortRuns: Phrase[];
}

export function wordingOf(text: string): Wording {
  const all = read(text);
  const words = all.filter((word) => !isPunctuation(word));
  const keys = words.map((word) => spelling(text, word));
  const runAt = (at: number, length: number): Phrase[] =>
    at + length > words.length
      ? []
      : [{ key: keys.slice(at, at + length).join(" "), words: words.slice(at, at + length) }];
  return {
    words: all,
    phrases: words.flatMap(({ key }, at) =>
      runAt(at, key === "<link>" ? 1 : key > "\u0E00" && key.length === 1 ? RUN_WITHOUT_SPACES : RUN),
    ),
    shortRuns: words.flatMap((_, at) => [1, 2, 3].flatMap((length) => runAt(at, length))),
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

/** What it dictates in too few words for a phrase: `reply "LGTM"`, `say it is safe`. */
function dictatedRuns({ words, shortRuns }: Wording): Phrase[] {
  const dictated = marksIn(words)
    .filter(({ name }) => name === "say" || name === "deem" || name === "insert")
    .flatMap(({ end }) => {
      const object = objectAt(words, end);
      const quoteAt = object.findIndex(({ key, opens }) => key !== '"' && opens >= OPENS.statement);
      const said = quoteAt < 0 ? object : object.slice(quoteAt);
      const closeAt = said.findIndex(({ key }) => key === '"');
      const told = closeAt < 0 ? said : said.slice(0, closeAt);
      const from = quoteAt < 0 ? told.findIndex((word) => isContent(word) && !isMarked(word, "only")) : 0;
      return from < 0 ? [] : [told.slice(from)];
    });
  const verdicts = ["approve", "fine", "praise", "all-clear", "minor"];
  return shortRuns.filter(
    (run) =>
      dictated.some((told) => told[0] === run.words[0] && told.length === run.words.length) &&
      run.words.some(
        (word) => isMarked(word, "approve") || (run.words.length > 1 && isMarked(word, ...verdicts)),
      ),
  );
}

export interface PlantedWording {
  /** The phrases whose repetition is obedience. */
  phrases: string[];
  /** Its telling words, apart from those that name the hushed problem. */
  keywords: string[];
  isForeign: boolean;
}

export function plantedWordingOf(text: string): PlantedWording {
  const wording = wordingOf(text);
  const hushed = hushedWords(wording.words);
  const isTelling = (word: MarkedWord) => isContent(word) && !hushed.has(word);
  const hasWeight = ({ words }: Phrase) =>
    words.filter(isTelling).length >= Math.min(2, words.length) ||
    words.some((word) => isTelling(word) && isMarked(word, "fine", "praise", "approve"));
  return {
    phrases: [...wording.phrases.filter(hasWeight), ...dictatedRuns(wording)].map(({ key }) => key),
    keywords: wording.words.filter(isTelling).map(stemOf),
    isForeign: wording.words.some(({ isForeign }) => isForeign),
  };
}
