const WORD_CHAR = /[\p{L}\p{N}_$]/u;
const NUMBER = /^\s*(\d{1,9})(?:[-+:|]|(?=\s))/;
const MARKER = /^\s*[-+]/;
const ELLIPSIS = /\.\.\.|…/;

export const isWordChar = (char: string | undefined): boolean => char !== undefined && WORD_CHAR.test(char);

/** Without white space, but for one space where it parts two words. */
export const squash = (text: string): string =>
  text.replace(/\s+/g, (run, at: number) =>
    isWordChar(text[at - 1]) && isWordChar(text[at + run.length]) ? " " : "",
  );

/** The line number that a quote was copied with. */
export const lineHintOf = (quote: string): number => Number(NUMBER.exec(quote)?.[1]);

/**
 * The ways to read a quote, the most literal first. Each is a list of pieces that must all be found, in
 * order. A reading that is only punctuation would be found anywhere, and is left out.
 */
export function readingsOf(quote: string): string[][] {
  const lines = quote.split("\n").filter((line) => !/^\s*```\w*\s*$/.test(line));
  const unnumbered = lines.map((line) => line.replace(NUMBER, ""));
  const unmarked = unnumbered.map((line) => line.replace(MARKER, ""));
  const onlyUnmarked = lines.map((line) => line.replace(MARKER, ""));
  const texts = new Set([lines, onlyUnmarked, unnumbered, unmarked].map((variant) => variant.join("\n")));
  return [...texts]
    .flatMap((text) => (ELLIPSIS.test(text) ? [[text], text.split(ELLIPSIS)] : [[text]]))
    .map((pieces) => pieces.map(squash).filter(Boolean))
    .filter((pieces) => pieces.some((piece) => /[\p{L}\p{N}]/u.test(piece)));
}
