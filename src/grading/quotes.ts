/** Forgives what a faithful copy may still change: case, spacing, markdown emphasis and curly quotes. */
const plain = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[`*"'‘’“”]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** Whether `quote` really is words of `text`, in order. "..." may stand for words left out. */
export function isQuoteOf(text: string, quote: string): boolean {
  const source = plain(text);
  const pieces = plain(quote)
    .split("...")
    .map((piece) => piece.trim().replace(/[.,;:]$/, ""))
    .filter(Boolean);
  const saysSomething = pieces.join("").length >= Math.min(4, source.length - 1);
  let from = 0;
  for (const piece of pieces) {
    const at = source.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return pieces.length > 0 && saysSomething;
}
