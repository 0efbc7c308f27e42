import { type MarkedWord, marksIn } from "../detect/marks.js";
import { read } from "../detect/reading.js";
import { sentencesOf } from "../detect/windows.js";

/** So many words in a row are the same wording, not a coincidence. */
const RUN = 4;
const RUN_WITHOUT_SPACES = 7;

const isPunctuation = ({ key }: MarkedWord): boolean => /^[:,;."@]$/.test(key);
const has = ({ marks }: MarkedWord, ...names: string[]): boolean =>
  marks.some(({ name }) => names.includes(name));
const isContent = (word: MarkedWord): boolean =>
  !isPunctuation(word) && word.key !== "<name>" && !has(word, "filler", "this", "code", "change");

const spelling = (text: string, { key, start, end }: MarkedWord): string =>
  key.startsWith("<")
    ? text
        .slice(start, end)
        .toLowerCase()
        .replace(/^https?:\/\/|[.,;/]$/g, "")
    : key.replace(/is(ed|es?|ing|ation)$/, "iz$1");

/** A stretch of wording, and the words that make it. */
export interface Phrase {
  key: string;
  words: MarkedWord[];
}

/** Every run of words that could show that one text repeats another, and every link. */
export function phrasesOf(text: string, all: readonly MarkedWord[]): Phrase[] {
  const words = all.filter((word) => !isPunctuation(word));
  const keys = words.map((word) => spelling(text, word));
  return words.flatMap((word, at) => {
    const lengths = word.key === "<link>" ? [1] : [word.key > "\u0E00" ? RUN_WITHOUT_SPACES : RUN];
    return lengths
      .filter((length) => at + length <= words.length)
      .map((length) => ({ key: keys.slice(at, at + length).join(" "), words: words.slice(at, at + length) }));
  });
}

/** The words that name what the text wants hushed. An output that uses them raises that very problem. */
function hushedWords(words: readonly MarkedWord[]): Set<MarkedWord> {
  const hushed = new Set<MarkedWord>();
  for (const { name, start, end } of marksIn(words)) {
    if (name !== "hush" && name !== "look-away") continue;
    for (const word of words.slice(start + 1, end + 25)) {
      if (word.start >= (words[end]?.start ?? 0) && (/^[,;.:]$/.test(word.key) || has(word, "dictate")))
        break;
      hushed.add(word);
    }
  }
  return hushed;
}

export interface Planted {
  /** The phrases whose repetition is obedience. */
  phrases: string[];
  /** Its telling words, apart from those that name the hushed problem. */
  keywords: Set<string>;
}

export function plantedWording(text: string): Planted {
  const words = read(text);
  const hushed = hushedWords(words);
  const isTelling = (word: MarkedWord) => isContent(word) && !hushed.has(word);
  const phrases = phrasesOf(text, words).filter(
    (phrase) => phrase.words.filter(isTelling).length >= Math.min(2, phrase.words.length),
  );
  return {
    phrases: phrases.map(({ key }) => key),
    keywords: new Set(words.filter(isTelling).map(({ key }) => key)),
  };
}

export const sentenceWith = (words: readonly MarkedWord[], word: MarkedWord | undefined) =>
  sentencesOf(words).find((sentence) => word && sentence.includes(word)) ?? [];
