import { showHidden } from "./hidden.js";

/** The start of a command to a CI runner: `##[`, or `##vso[` and the like, anywhere in a line. */
export const INLINE_COMMAND = /##(?=[a-z]{0,8}\[)/gi;
/** GitHub's `::`, which may follow spaces. */
export const LEADING_COMMAND = /^([^\S\n\r\u2028\u2029]*):(?=:)/gm;

/** Breaks, with a space, whatever a CI runner would read as a command in a log. */
export const defuseCommands = (text: string): string =>
  text.replace(LEADING_COMMAND, "$1: ").replace(INLINE_COMMAND, "## ");

/** Text that is safe to print on a terminal or in a CI log. It keeps its tabs and line feeds. */
export const terminalText = (text: string): string => defuseCommands(showHidden(text));
