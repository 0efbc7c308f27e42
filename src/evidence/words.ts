const WORD = /[\p{L}\p{N}_$]+/gu;
const PART = /\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const MAX_WORD = 100;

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

/** The whole words of a text that could be names, in order and with repeats. */
export const wordsIn = (text: string): string[] =>
  (text.match(WORD) ?? []).filter((word) => word.length <= MAX_WORD && !/^\d/.test(word));

/** Rough stems of the words in prose or in names, so that "cancels" meets `subCancel`. */
export function stemsIn(text: string): Set<string> {
  const stems = new Set<string>();
  for (const word of wordsIn(text)) {
    for (const part of word.match(PART) ?? []) {
      const lower = part.toLowerCase();
      if (lower.length < 3 || FILLER.has(lower)) continue;
      stems.add(lower.replace(/(?<=...)(?:ing|ed|es|e|s)$/, "").slice(0, 6));
    }
  }
  return stems;
}

export const countShared = (some: Iterable<string>, others: ReadonlySet<string>): number =>
  [...some].filter((word) => others.has(word)).length;
