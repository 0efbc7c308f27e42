const BEYOND_PLAIN_ASCII = /[^\t\n -~]/;
const HIDDEN_RUN =
  /(?:(?![\t\n])[\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800\uFFF9-\uFFFC]){1,1000}/gu;
const MOST_NAMED = 3;

const JOINING_LETTER = String.raw`(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}])[\p{L}\p{M}]`;

/** Emoji, and scripts such as Persian and Hindi, are spelt with selectors and joiners. */
const SPELLING = new RegExp(
  [
    String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\uFE0F?\u200D(?=\p{Extended_Pictographic})`,
    String.raw`(?<=\p{Extended_Pictographic})[\uFE0E\uFE0F]`,
    String.raw`(?<=[\d#*])\uFE0F(?=\u20E3)`,
    String.raw`(?<=${JOINING_LETTER})[\u200C\u200D](?=${JOINING_LETTER})`,
  ].join("|"),
  "uy",
);

function isSpelling(run: string, at: number, text: string): boolean {
  SPELLING.lastIndex = at;
  return SPELLING.exec(text)?.[0] === run;
}

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

function nameOf(run: string): string {
  const characters = [...run];
  if (characters.length > MOST_NAMED) return `${characters.length} hidden characters`;
  return characters.map(codeOf).join(" ");
}

/** Replaces each run of control or invisible characters, tabs and line feeds aside. */
export const replaceHidden = (text: string, replace: (run: string) => string): string =>
  BEYOND_PLAIN_ASCII.test(text)
    ? text.replace(HIDDEN_RUN, (run, at: number) => (isSpelling(run, at, text) ? run : replace(run)))
    : text;

/** Writes what cannot be seen as `⟨U+200B⟩`, or as what `mark` makes of that. CRLF becomes a line feed. */
export const showHidden = (text: string, mark = (label: string) => label): string =>
  replaceHidden(text.replaceAll("\r\n", "\n"), (run) => mark(`⟨${nameOf(run)}⟩`));
