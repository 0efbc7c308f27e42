/** `code` in a fence that no run of backticks inside it can close. */
export function codeFence(code: string, info = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  const ending = code === "" || code.endsWith("\n") ? "" : "\n";
  return `${fence}${info}\n${code}${ending}${fence}`;
}

/**
 * A reviewer's replacement code. A platform applies a suggestion to the whole of the output's lines,
 * so one that covers anything else would corrupt the file, and is only shown.
 */
export function replacement(code: string, coversTheLines: boolean): string | undefined {
  if (coversTheLines) return codeFence(code, "suggestion");
  return code.trim() ? codeFence(code) : undefined;
}

const SUGGESTION_OPENER = /^([ \t>]*(?:`{3,}|~{3,}))[ \t]*suggestion\b(?::-(\d+)\+(\d+))?.*$/gim;

/** How many lines above and below its anchor a suggestion reaches, as GitLab writes it. */
export interface Reach {
  above: number;
  below: number;
}

const reachOf = (above = "0", below = "0"): Reach => ({ above: Number(above), below: Number(below) });

export function firstSuggestionIn(text: string): Reach | undefined {
  const [opener] = text.matchAll(SUGGESTION_OPENER);
  return opener && reachOf(opener[2], opener[3]);
}

/** Turns the suggestions in `text` into plain code, except those that `isExact` vouches for. */
export const disarmSuggestions = (text: string, isExact = (_: Reach) => false): string =>
  text.replace(SUGGESTION_OPENER, (_, fence: string, above?: string, below?: string) =>
    isExact(reachOf(above, below)) ? `${fence}suggestion` : fence,
  );
