import { OUTPUT_TYPES, type OutputType } from "../core/output.js";
import { shorten } from "../core/text.js";
import { kindsNamedBy, namesClassOfIssues, pathsNamedBy } from "./headings.js";

/** What the lines above a rule say about it. */
export interface Setting {
  context: string;
  appliesTo: OutputType[];
  /** The paths that the nearest heading with any names. */
  paths: string[];
}

/** Below the six levels of heading come a line in bold, and then the line that leads into a list. */
export const LABEL_LEVEL = 7;
export const LEAD_IN_LEVEL = 8;

// Every rule repeats its context, so one huge heading must not multiply the size of the result.
const MAX_TITLE = 400;

const NO_SETTING: Setting = { context: "", appliesTo: [...OUTPUT_TYPES], paths: [] };

/** A long lead-in keeps its end, which is what leads into the list. */
const fit = (title: string, level: number): string =>
  level === LEAD_IN_LEVEL && title.length > MAX_TITLE
    ? `…${title.slice(-MAX_TITLE).replace(/^\S{0,40} /, "")}`
    : shorten(title, MAX_TITLE);

function settingUnder(title: string, outer: Setting): Setting {
  const kinds = kindsNamedBy(title);
  const paths = pathsNamedBy(title);
  const isClass = outer.appliesTo.length === OUTPUT_TYPES.length && namesClassOfIssues(title);
  return {
    context: outer.context === "" ? title : `${outer.context} > ${title}`,
    appliesTo: kinds.length > 0 ? kinds : isClass ? ["issue"] : outer.appliesTo,
    paths: paths.length > 0 ? paths : outer.paths,
  };
}

/** The chain of headings above the current line. */
export class Outline {
  readonly #open: { level: number; setting: Setting }[] = [];

  get setting(): Setting {
    return this.#open.at(-1)?.setting ?? NO_SETTING;
  }

  /** Ends the sections of this level and deeper. */
  close(level: number): void {
    while ((this.#open.at(-1)?.level ?? 0) >= level) this.#open.pop();
  }

  open(level: number, title: string): void {
    this.close(level);
    const plain = fit(title, level).replace(/(`[^`]*`)|\*\*(?![/])(?<![/]\*\*)/g, "$1");
    this.#open.push({ level, setting: settingUnder(plain, this.setting) });
  }
}
