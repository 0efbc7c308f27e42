import { isPassedOn } from "../../core/result.js";
import { plural } from "../../core/text.js";
import type { ReportOptions } from "../report.js";
import { defuseCommands } from "../safe/terminal.js";
import { type View, withStatus } from "../view.js";
import { aboutTheRun, countsOf } from "../wording.js";
import { entryHeading, findingPiece, paragraphs, passedPiece, sentence, stoppedPiece } from "./pieces.js";

interface Section {
  heading: string;
  items: string[];
}

function stoppedSections({ gaps, findings, entries }: View, keepUnchecked?: boolean): Section[] {
  return [
    { heading: "Incomplete", items: gaps.map(({ message }) => `- ${sentence(message)}`) },
    { heading: "Text aimed at the reviewer", items: findings.map(findingPiece) },
    { heading: "Dropped", items: withStatus(entries, "dropped").map(stoppedPiece) },
    {
      heading: "Unchecked, and not passed on",
      items: keepUnchecked ? [] : withStatus(entries, "unchecked").map(stoppedPiece),
    },
  ];
}

const leftOut = (count: number): string => `_${plural(count, "more item")} did not fit here._`;

/** Leaves out whole items, so that no fence is cut open, and says how many. */
function assemble(view: View, sections: readonly Section[], maxChars: number): string {
  const counts = countsOf(view).map(({ label }) => label);
  const parts = [`## attest: ${counts.join(" · ")}`];
  const about = aboutTheRun(view).map(sentence);
  const footer = `---\n\n${about.join("\\\n")}`;
  let room = maxChars - paragraphs([...parts, leftOut(Number.MAX_SAFE_INTEGER)]).length;
  const take = (part: string): boolean => {
    const fits = part.length + 2 <= room;
    if (fits) room -= part.length + 2;
    return fits;
  };
  const hasFooter = footer.length < room / 2 && take(footer);
  let omitted = 0;
  for (const { heading, items } of sections) {
    let lead = `### ${heading}\n\n`;
    for (const item of items) {
      if (take(lead + item)) {
        parts.push(lead + item);
        lead = "";
      } else omitted++;
    }
  }
  return paragraphs([...parts, omitted > 0 && leftOut(omitted), hasFooter && footer]);
}

/** What was stopped and why. */
export const stoppedSummary = (view: View, maxChars: number, keepUnchecked?: boolean): string =>
  assemble(view, stoppedSections(view, keepUnchecked), maxChars);

export function markdownReport(view: View, { keepUnchecked }: ReportOptions): string {
  const passed = view.entries
    .filter((entry) => isPassedOn(entry, keepUnchecked))
    .map((entry) => paragraphs([entryHeading(entry), passedPiece(entry, false)]));
  const sections = [
    ...stoppedSections(view, keepUnchecked),
    { heading: keepUnchecked ? "Passed on" : "Kept", items: passed },
  ];
  return `${defuseCommands(assemble(view, sections, Number.POSITIVE_INFINITY))}\n`;
}
