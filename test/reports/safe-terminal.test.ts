import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonText } from "../../src/reports/safe/json.js";
import { terminalText } from "../../src/reports/safe/terminal.js";
import { trickyText, UNPRINTABLE } from "./effects.js";

test.each([
  ["\x1b[2Jgone\x07", "⟨U+001B⟩[2Jgone⟨U+0007⟩"],
  ["safe\rover\r\nnext\tcell", "safe⟨U+000D⟩over\nnext\tcell"],
  ["a\u202eb\u200b\u200dc\u009b", "a⟨U+202E⟩b⟨U+200B U+200D⟩c⟨U+009B⟩"],
  [`a${"\u{e0041}".repeat(9)}`, "a⟨9 hidden characters⟩"],
  ["re\u200dviewer 😀\ufe0f\ufe0f", "re⟨U+200D⟩viewer 😀⟨U+FE0F U+FE0F⟩"],
  ["⚠️ 👩🏽‍💻 क्‍ष std::vector", "⚠️ 👩🏽‍💻 क्‍ष std::vector"],
  ["a\n \u00a0::error::b", "a\n \u00a0: :error::b"],
  ["a ##[group]b ##vso[task.complete]", "a ## [group]b ## vso[task.complete]"],
])("%j is printed as %j", (text, printed) => expect(terminalText(text)).toBe(printed));

const anyText = fc.oneof(trickyText, fc.string({ unit: "binary" }));

test("no text is printed as a command or a control character", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(terminalText(text)).not.toMatch(UNPRINTABLE);
    }),
  );
});

test("JSON is safe to print and still exact", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const json = jsonText({ [text]: text });
      expect(json).not.toMatch(UNPRINTABLE);
      expect(JSON.parse(json)).toEqual({ [text]: text });
    }),
  );
});
