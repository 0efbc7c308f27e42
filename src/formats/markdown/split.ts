import { severityIn, wordsOf } from "./badges.js";
import { type Block, blocksOf } from "./blocks.js";
import { linesOf, outline, type Section } from "./outline.js";
import { opensWithPlace, type Place, placeIn, placeOf } from "./place.js";
import { isDetailTitle, isOrnament, namesTheReview, type Topic, topicOf } from "./titles.js";
import { blank, LIST_MARKER, saysSomething, type VisibleLine } from "./visible.js";

/** The lines that make one output. */
export interface Part extends Place {
  type: "issue" | "summary";
  severity?: string;
  lines: VisibleLine[];
}

const NOTHING_FOUND =
  /^(?:none|nothing|n\/a|no (?:\w+ ){0,2}(?:issues?|concerns?|problems?|findings?|bugs?|blockers?))(?: (?:were |was )?(?:found|identified|noted|to report))?$/i;
const NUMBERED = /^\W{0,8}(?:issue|finding|bug|problem) #?\d/i;
const TABLE_RULE = /^\|[-:| ]+$/;
const SEVERITY_TAG = /^[^\p{L}]{0,12}(?:severity[:*\s]{1,6}\w+|\w+(?=[\])*:]| \|))/iu;

const proseOf = (lines: readonly VisibleLine[]): string[] =>
  lines.filter((line) => line.kind !== "code" && saysSomething(line)).map(({ text }) => text);

const saysNothingFound = (lines: readonly VisibleLine[]): boolean =>
  proseOf(lines).every((text) => NOTHING_FOUND.test(wordsOf(text.replace(LIST_MARKER, ""))));

function severityOf(lines: readonly VisibleLine[]): string | undefined {
  const tags = proseOf(lines)
    .slice(0, 4)
    .map((text) => SEVERITY_TAG.exec(text)?.[0] ?? "");
  return lines.find(({ severity }) => severity)?.severity ?? severityIn(tags.join(" "));
}

const issueOf = (lines: VisibleLine[], topic: Topic): Part => ({
  type: "issue",
  lines,
  ...placeOf(proseOf(lines), topic.file),
  severity: severityOf(lines) ?? topic.severity,
});

function isIssue({ form, lines }: Block, { holds, file }: Topic, isBareList: boolean): boolean {
  if (holds === "summary" || saysNothingFound(lines)) return false;
  if (form === "leader" || (form === "item" && (isBareList || holds === "issues" || file !== undefined)))
    return true;
  return placeOf(proseOf(lines), file).line !== undefined;
}

/** Whether a block opens as a finding does, rather than as one of several places that a finding lists. */
function opensFinding({ form, lines: [first] }: Block): boolean {
  const text = first?.text ?? "";
  return (
    form === "leader" ||
    (form !== "paragraph" && placeIn(text) !== undefined && text.split(" ", 7).length > 5)
  );
}

/** Whether a titled section is one finding, rather than a list of them or a part of the summary. */
function isFinding(section: Section, topic: Topic): boolean {
  const { title, body, children } = section;
  if (placeIn(title)) return true;
  if (topic.holds === "summary" || (!topic.holds && namesTheReview(title))) return false;
  const isLocated = placeOf(proseOf(body)).file !== undefined;
  const isSubtopic = (child: Section) =>
    !isDetailTitle(child.title) && (!isLocated || topicOf(child.title)?.holds || placeIn(child.title));
  if (
    blocksOf(body).filter(opensFinding).length > 1 ||
    children.some((child) => child.head && isSubtopic(child))
  )
    return false;
  const lines = linesOf(section);
  const isMarked = severityOf(lines) !== undefined || placeOf(proseOf(lines), topic.file).file !== undefined;
  return isMarked || NUMBERED.test(title) || (topic.holds === "issues" && !saysNothingFound(lines));
}

/** A card repeats its title and whole path inside, and shortens both on the fold. */
function findingLines(section: Section): VisibleLine[] {
  const repeatsTitle =
    section.head?.kind === "open" && opensWithPlace(proseOf(section.body)[0] ?? "") && placeIn(section.title);
  return linesOf(section).map((line) => (repeatsTitle && line === section.head ? blank(line) : line));
}

/** What is left of a section once its findings are taken out. */
function restOf(lines: VisibleLine[], topic: Topic, hasIssues: boolean): Part[] {
  if (!lines.some(saysSomething)) return [];
  const isMarked =
    topic.holds === "issues" || topic.file !== undefined || lines.some(({ severity }) => severity);
  const isIssue = isMarked && !hasIssues && topic.holds !== "summary" && !saysNothingFound(lines);
  return [isIssue ? issueOf(lines, topic) : { type: "summary", lines }];
}

function partsOf(section: Section, above: Topic): Part[] {
  const { head, title, body, children, foot } = section;
  if (isOrnament(title)) return children.flatMap((child) => partsOf(child, above));
  const own = topicOf(title);
  if (!own && isFinding(section, above)) return [issueOf(findingLines(section), above)];
  const topic = { ...above, ...own };
  const blocks = blocksOf(body);
  const isBareList = own !== undefined && LIST_MARKER.test(proseOf(body)[0] ?? "");
  const areIssues = blocks.map((block) => isIssue(block, topic, isBareList));
  const isRule = (index: number) =>
    TABLE_RULE.test(blocks[index]?.lines[0]?.text ?? "") && areIssues[index + 1];
  const issues = blocks.filter((_, index) => areIssues[index]).map(({ lines }) => issueOf(lines, topic));
  // The head of a table of findings belongs to none of them, and says nothing itself.
  const rest = blocks
    .filter((_, index) => !areIssues[index] && !isRule(index) && !isRule(index + 1))
    .flatMap(({ lines }) => lines);
  // A title that says something is a claim too, unless it only names the review.
  const isClaim = head && !own && (rest.some(saysSomething) || !namesTheReview(title));
  const framed = isClaim ? [head, ...rest, ...(foot ? [foot] : [])] : rest;
  // "Code review summary" above sections of findings speaks only of its own text.
  const below = topic.holds === "summary" && head?.kind !== "open" ? { ...topic, holds: undefined } : topic;
  return [
    ...restOf(framed, topic, issues.length > 0 || children.some((child) => child.head)),
    ...issues,
    ...children.flatMap((child) => partsOf(child, child.head ? below : topic)),
  ];
}

/** Cuts a review into its findings and the stretches of summary between them. */
export const splitReview = (lines: readonly VisibleLine[]): Part[] => partsOf(outline(lines), {});
