import { severityIn, wordsOf } from "./badges.js";
import { fileOn } from "./place.js";

/** What a heading that only sorts a review says of all that is under it. */
export interface Topic {
  holds?: "issues" | "summary";
  severity?: string;
  file?: string;
}

const vocabulary = (words: string): Set<string> => new Set(words.split(" "));

const ISSUES = vocabulary(
  "issue issues finding findings bug bugs problem problems concern concerns comments suggestions recommendations improvements " +
    "nit nits nitpick nitpicks blocker blockers blocking non-blocking warnings errors vulnerabilities risks fix must-fix should-fix " +
    "critical major minor high medium low important required requested p0 p1 p2 p3",
);
const SUMMARY = vocabulary(
  "summary overview walkthrough overall verdict conclusion assessment strengths positives positive good well changes changed description",
);
const NEUTRAL = vocabulary(
  "code review pr pull request security performance correctness style quality tests test testing coverage documentation design " +
    "maintainability notes observations feedback questions potential possible other additional key main detailed specific general full " +
    "found must should to of and or for the by per file files priority severity outside diff range duplicate optional final what what's " +
    "looks done areas considerations inline aspects points",
);

const NUMBERED_FINDING = /^(?:\w+ )?(?:issue|finding|bug|problem) \d+$/i;
const COUNTED_COMMENTS = /\bcomments\b.* \(\d+\)$/i;
const DETAIL =
  /^(?:(?:suggested|proposed|recommended|possible|committable|example|minimal|the) )*(?:fix|suggestion|recommendation|solution|patch|diff|refactor|change|example|code|issue|problem|impact|why|reason(?:ing)?|explanation|evidence|details?|description|location|how to fix|why (?:this|it) matters)$/i;

const ORNAMENT =
  /^(?:poem|estimated (?:code )?review effort|pre-merge checks.*|(?:passed|failed) checks \(.*|possibly related \w+|suggested (?:reviewers|labels))$/i;

/** Whether a heading is one that a bot puts over something other than its review. */
export const isOrnament = (title: string): boolean => ORNAMENT.test(wordsOf(title));

/** Whether a title names a part of a finding, such as "Suggested fix". */
export const isDetailTitle = (title: string): boolean => DETAIL.test(wordsOf(title));

export const namesTheReview = (title: string): boolean =>
  /^(?:\S+ ){0,3}review(?:$|:| of | for | -| \()/i.test(wordsOf(title));

/** Undefined for a title that says something of its own, as a finding's does. */
export function topicOf(title: string): Topic | undefined {
  const file = fileOn(title);
  if (file) return { file };
  if (NUMBERED_FINDING.test(wordsOf(title))) return undefined;
  if (COUNTED_COMMENTS.test(wordsOf(title)))
    return { holds: "issues", severity: severityIn(wordsOf(title).split(" ", 1).join()) };
  const words = wordsOf(title)
    .toLowerCase()
    .split(/[ ()/&:]+/)
    .filter((word) => /\p{L}/u.test(word));
  if (!words.every((word) => ISSUES.has(word) || SUMMARY.has(word) || NEUTRAL.has(word))) return undefined;
  if (words.some((word) => ISSUES.has(word)) && !words.includes("summary")) {
    const severity = severityIn(title);
    return severity ? { holds: "issues", severity } : { holds: "issues" };
  }
  return words.some((word) => SUMMARY.has(word)) ? { holds: "summary" } : {};
}
