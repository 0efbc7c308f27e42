import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

export const nodesOf = (markdown) =>
  flatten(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));

/** What posting this markdown would do besides showing text. */
export function effectsOf(markdown) {
  const nodes = nodesOf(`${markdown}\n\nThe end.`);
  const effects = nodes.map(({ type }) => type).filter((type) => /html|image|definition/i.test(type));
  if (nodes.some(({ type, value }) => type === "text" && /(?<![a-z\d])@\w/i.test(value)))
    effects.push("mention");
  if (/^\/[a-z]/im.test(markdown.replaceAll("\r", ""))) effects.push("quick action");
  const last = nodes[0].children.at(-1);
  if (last.type !== "paragraph" || last.children[0].value !== "The end.")
    effects.push("swallows what follows");
  return effects;
}

const FRAGMENTS = [
  ...[
    "\n",
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "\t",
    "a",
    "`",
    "`",
    "``",
    "```",
    "\n```\n",
    "~~~",
    "\\",
    "$",
    "_",
    "*",
  ],
  ...[
    "> ",
    ">>>",
    "- ",
    "1. ",
    "#",
    "|",
    "\n|-|-|\n",
    "---",
    "[",
    "]",
    "(",
    ")",
    "!",
    ":",
    '"',
    "<",
    ">",
    "&",
    "@",
  ],
  ...[
    "@team",
    "&#64;team",
    "<img src=x>",
    "<!--",
    "-->",
    "![a](https://example.com/a.png)",
    "[a]: https://example.com",
  ],
  ...[
    "https://example.com/",
    "www.example.com",
    "](https://example.com)",
    "/close",
    "::error::",
    "##[error]",
  ],
  ...["`<img src=x> @team`", "suggestion", "\u200b", "\u202e", "\x1b[2J", "\u2028", "\u00a0"],
];

/** Text made of the signs that mean something to markdown, a terminal or a CI runner. */
export const trickyText = fc
  .array(fc.constantFrom(...FRAGMENTS), { maxLength: 24, size: "max" })
  .map((parts) => parts.join(""));

/** A workflow command, a control character, or one of the common invisible ones. */
export const UNPRINTABLE = /^\s*::|##\[|(?![\t\n])[\p{Cc}\u200b\u202e\u2028]/mu;
