import { isScalar, LineCounter, parseDocument } from "yaml";
import { AttestError, messageOf } from "../../core/errors.js";
import type { Edit, Source } from "../reader.js";

function edited(text: string, edits: readonly Edit[]): string {
  const document = parseDocument(text, { intAsBigInt: true });
  // From the end, so that a removal moves no item that a later edit names.
  for (const { path, text } of edits.toReversed()) {
    const node = document.getIn(path, true);
    if (text === undefined) document.deleteIn(path);
    else if (isScalar(node)) node.value = text;
    else document.setIn(path, text);
  }
  return document.toString({ lineWidth: 0 });
}

/** `firstLine` is where `text` starts in its file. */
export function parseYaml(text: string, firstLine: number): Source {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    const place = `line ${firstLine + line - 1}, column ${col}`;
    throw new AttestError(
      "bad_input",
      `The YAML is not valid at ${place}: ${error.message}. Correct it there.`,
    );
  }
  try {
    return { value: document.toJS(), write: (edits) => (edits.length > 0 ? edited(text, edits) : text) };
  } catch (cause) {
    const message = `The YAML's aliases cannot be expanded (${messageOf(cause)}). Write the values out.`;
    throw new AttestError("bad_input", message, { cause });
  }
}
