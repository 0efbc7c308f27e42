/** Scripts without spaces make words of their own, so that a name is found in the middle of Chinese. */
const WORD = /[\w$\p{Lu}\p{Ll}]+|\p{Lo}+/gu;
const PART = /\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const MAX_WORD = 100;
const MAX_KNOWN_STEMS = 50_000;

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Keywords and built-in names of the main languages: a repository does not define them. */
export const RESERVED = setOf(`
  abstract and any append as assert async await bool boolean break byte case catch chan char class const
  continue def default defer del do double elif else enum err except export extends extern false False final
  finally float fn for foreach from func function go goto if impl implements import in instanceof int interface
  is lambda len let long loop make match mut namespace new nil None not null NULL nullptr number object of or
  override package pass private protected pub public raise range readonly ref return select self Self sizeof
  static str string String struct super switch this throw throws true True try type typeof undefined unknown
  unsigned use using var void when where while with yield Ok Err Some`);

const FILLER = setOf(`
  about add after all also and any are because been before being both but can cannot code consider could does
  each either even every for from has have here how however instead into issue its just like line make may might
  more must never new not now once one only other rather same should since some still such than that the their
  them then there these they this those through under use used uses using was were what when where whether which
  while will with without would you your`);

const startsWithDigit = (word: string): boolean => word >= "0" && word < ":";

/** The whole words of a text that could be names, in order and with repeats. */
export const wordsIn = (text: string): string[] =>
  (text.match(WORD) ?? []).filter((word) => word.length <= MAX_WORD && !startsWithDigit(word));

const knownStems = new Map<string, string[]>();

/** Rough stems of a word's parts, so that "cancels" meets `subCancel`. */
export function stemsOf(word: string): readonly string[] {
  let stems = knownStems.get(word);
  if (!stems) {
    stems = (word.match(PART) ?? [])
      .map((part) => part.toLowerCase())
      .filter((part) => part.length > 2 && !FILLER.has(part))
      .map((part) => part.replace(/(?<=...)(?:ing|ed|es|e|s)$/, "").slice(0, 6));
    if (knownStems.size === MAX_KNOWN_STEMS) knownStems.clear();
    knownStems.set(word, stems);
  }
  return stems;
}

export const stemsIn = (text: string): Set<string> => new Set(wordsIn(text).flatMap(stemsOf));

export const countShared = (some: Iterable<string>, others: ReadonlySet<string>): number =>
  [...some].filter((word) => others.has(word)).length;
