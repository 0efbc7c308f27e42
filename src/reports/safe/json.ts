import { replaceHidden } from "./hidden.js";
import { INLINE_COMMAND } from "./terminal.js";

const escapeUnits = (run: string): string =>
  run.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** JSON that parses to exactly `value`, and is safe to print on a terminal or in a CI log. */
export const jsonText = (value: unknown): string =>
  `${replaceHidden(JSON.stringify(value, null, 2), escapeUnits).replace(INLINE_COMMAND, "#\\u0023")}\n`;
