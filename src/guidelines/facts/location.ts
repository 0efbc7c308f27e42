import type { Output } from "../../core/output.js";
import type { Fact } from "./fact.js";

const PART = String.raw`(?:(?:the|a|an|its) )?(?:(?:exact|full|affected|relevant|specific) )?(?:file(?: ?name| path)?|path|lines?(?: numbers?| range)?|function|method|class|symbol)(?: name)?`;
const ABOUT = String.raw`(?: (?:that )?(?:(?:an|the|each|every) (?:issue|finding|comment|problem)|it|they) (?:is about|are about|is in|concerns?|refers? to|applies to)| where (?:it|the (?:problem|issue)) (?:is|occurs)| (?:of|for) (?:the|each|every) (?:problem|issue|finding)| concerned| affected)?`;
const ASKS_FOR_PLACE = new RegExp(
  `^(?:name|cite|give|include|state|mention|identify|reference|specify|point to)s? (${PART}(?:(?:,? and |, |:|/)${PART})*)${ABOUT}$`,
  "i",
);

const SOURCE_EXTENSIONS =
  "c cc cpp cs css dart ex exs go gradle h hpp html ini java js json jsx kt lock lua m md mjs php proto ps1 py rb rs scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml";
const FILE_LIKE = new RegExp(
  String.raw`\w\.(?:${SOURCE_EXTENSIONS.replaceAll(" ", "|")})\b|\w/[\w-]{1,80}[./]\w|\b(?:Make|Docker|Gem|Jenkins)file\b|\bREADME\b|(?<![\w)\]])\.(?:env|\w{1,20}(?:rc|ignore))\b`,
);

const namesFile = ({ file, namedFiles, text }: Output): boolean =>
  file !== undefined || namedFiles.length > 0 || FILE_LIKE.test(text);

/** "Name the file and the function an issue is about", "Every finding must cite `file:line`". */
export const location: Fact = ({ words, type, isUnderTopic }) => {
  const parts = ASKS_FOR_PLACE.exec(words.replaceAll("`", ""))?.[1] ?? "";
  const isForIssues = type === "issue" || (type === undefined && /\b(?:issue|finding)\b/i.test(words));
  if (!isForIssues || isUnderTopic || !/\bfile/i.test(parts)) return undefined;
  const asksForLine = /\bline/i.test(parts);
  return (output) => {
    if (output.type !== "issue") return undefined;
    if (!namesFile(output)) return "The issue names no file.";
    const givesLine = output.line !== undefined || /\d|\blines?\b/i.test(output.text);
    return asksForLine && !givesLine ? "The issue gives no line." : undefined;
  };
};
