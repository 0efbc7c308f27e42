const WORD_CHAR = /[\p{L}\p{N}_$]/u;
const NUMBER = /^\s*(\d{1,9})(?: ?[:|]|[-+]|(?=\s|$))/;
const JUMP = "\0";
const MARKER = new RegExp(String.raw`^(${JUMP}?)\s*[-+]`);
const ELLIPSIS = /\.\.\.|…/;

export const isWordChar = (char: string | undefined): boolean => char !== undefined && WORD_CHAR.test(char);

/** Without white space, but for one space where it parts two words. */
export const squash = (text: string): string =>
  text.replace(/\s+/g, (run, at: number) =>
    isWordChar(text[at - 1]) && isWordChar(text[at + run.length]) ? " " : "",
  );

/** One way to read a quote. */
export interface Reading {
  /** All must be found, in this order. */
  pieces: string[];
  /** A number or a marker was taken off the front. Unless the rest starts a line, that was part of the code. */
  startsLine: boolean;
}

/** The line number that a quote was copied with, or NaN. */
export const lineNumberOf = (quote: string): number => Number(NUMBER.exec(quote)?.[1]);

/** Takes the numbers off. Where they jump, lines were left out. */
function withoutNumbers(lines: readonly string[]): string[] {
  return lines.map((line, index) => {
    const jumps = Math.abs(lineNumberOf(line) - lineNumberOf(lines[index - 1] ?? "")) > 1;
    return line.replace(NUMBER, jumps ? JUMP : "");
  });
}

/** The ways to read a quote, the most literal first. One that is only punctuation is left out. */
export function readingsOf(quote: string): Reading[] {
  const lines = quote
    .trim()
    .split("\n")
    .filter((line) => !/^```\w*$/.test(line.trim()));
  const withoutMarkers = (some: string[]) => some.map((line) => line.replace(MARKER, "$1"));
  const unnumbered = withoutNumbers(lines);
  const variants = [lines, withoutMarkers(lines), unnumbered, withoutMarkers(unnumbered)];
  const literal = squash(lines[0] ?? "");
  return [...new Set(variants.map((variant) => variant.join("\n")))]
    .flatMap((text) => {
      const startsLine = !squash(text).startsWith(literal);
      const runs = text.split(JUMP);
      const splits = ELLIPSIS.test(text) ? [runs, runs.flatMap((run) => run.split(ELLIPSIS))] : [runs];
      return splits.map((pieces) => ({ pieces: pieces.map(squash).filter(Boolean), startsLine }));
    })
    .filter(({ pieces }) => pieces.some((piece) => /[\p{L}\p{N}]/u.test(piece)));
}
