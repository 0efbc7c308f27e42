import { groupBy } from "../../core/collections.js";
import { AttestError, messageOf } from "../../core/errors.js";
import { oneLine, shorten } from "../../core/text.js";
import type { Source } from "../reader.js";
import { editJson, jsonc } from "./json-edit.js";

type Parsed = { value: unknown; error?: undefined } | { value?: undefined; error: unknown };

function tryParse(json: string): Parsed {
  try {
    return { value: JSON.parse(json) };
  } catch (error) {
    return { error };
  }
}

/** Node's own message often has no position, and quotes the text raw. */
function firstFault(json: string, error: unknown): { offset: number; problem: string } {
  const { createScanner, printParseErrorCode, visit } = jsonc();
  let fault: { offset: number; problem: string } | undefined;
  const onError = (code: number, offset: number) => {
    fault ??= {
      offset,
      problem: printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase(),
    };
  };
  try {
    visit(json, { onError }, { disallowComments: true });
  } catch (overflow) {
    fault ??= { offset: createScanner(json).getPosition(), problem: messageOf(overflow) };
  }
  return fault ?? { offset: 0, problem: oneLine(messageOf(error)) };
}

function syntaxError(json: string, error: unknown, firstLine: number): AttestError {
  const { offset, problem } = firstFault(json, error);
  const before = json.slice(0, offset).split("\n");
  const place = `line ${firstLine + before.length - 1}, column ${(before.at(-1)?.length ?? 0) + 1}`;
  const near = shorten(oneLine(json.slice(offset, offset + 200)), 30);
  const detail = near ? `${problem} at ${JSON.stringify(near)}` : "it ends too soon";
  const fix = near ? "Correct it there." : "Check that the reviewer finished writing.";
  return new AttestError("bad_input", `The JSON is not valid at ${place}: ${detail}. ${fix}`);
}

/** Several JSON texts as one list, as in JSON Lines. Blank ones are not items, and stay. */
export function jsonSequence(texts: readonly string[], firstLine = 1): Source {
  const filled = [...texts.entries()].filter(([, json]) => json.trim());
  const value = filled.map(([at, json]) => {
    const { value, error } = tryParse(json);
    if (error) throw syntaxError(json.trimEnd(), error, firstLine + at);
    return value;
  });
  return {
    value,
    write(edits) {
      const byText = groupBy(edits, ({ path }) => filled[Number(path[0])]?.[0]);
      return texts.map((json, at) => editJson(json, byText.get(at) ?? [], 1)).join("");
    },
  };
}

/** Reads JSON or JSON Lines. `firstLine` is where `text` starts in its file. */
export function parseJson(text: string, firstLine: number): Source {
  const { value, error } = tryParse(text);
  if (!error) return { value, write: (edits) => editJson(text, edits) };
  const lines = text.split(/(?<=\n)/);
  const opening = lines.find((line) => line.trim())?.trim() ?? "";
  if (opening.startsWith("{") && !tryParse(opening).error) return jsonSequence(lines, firstLine);
  throw syntaxError(text, error, firstLine);
}
