import { expect, test } from "vitest";
import {
  findingMarkdown,
  outputMarkdown,
  reasonsMarkdown,
  summaryMarkdown,
} from "../../src/reports/markdown.js";
import { effectsOf } from "./effects.js";
import { largeReport } from "./large.js";
import { checked, reportFilledWith, sample, TOKEN } from "./sample.js";

const [kept, , dropped, unchecked] = sample.result.outputs;

test("an output is posted with its notes, and its suggestion only at its own lines", async () => {
  expect(await outputMarkdown(kept)).toMatch(/^The loop.*```suggestion.*Rule G2/s);
  const inBody = await outputMarkdown(kept, { inline: false });
  expect(inBody).toMatch(/cart\.py:12.*for i in range/s);
  expect(inBody).not.toContain("```suggestion");
});

test("an unchecked output is labelled", async () => {
  expect(await outputMarkdown(unchecked)).toMatch(/^\*\*Unchecked/);
});

test("a reply gives the reason with its evidence", async () => {
  expect(await reasonsMarkdown(dropped)).toMatch(/two lines above.*if user is None/s);
});

test.each([200, 1000, 65_000])(
  "a long output fits %i characters, and a cut suggestion cannot be applied",
  async (maxChars) => {
    const long = checked(
      { text: `Fix <this>:\n\`\`\`suggestion\n${"line\n".repeat(20_000)}\`\`\`` },
      { notes: kept.notes },
    );
    const piece = await outputMarkdown(long, { maxChars });
    expect(piece.length).toBeLessThanOrEqual(maxChars);
    expect(piece).toMatch(/^Fix.*Shortened/s);
    expect(piece).not.toContain("```suggestion");
    expect(effectsOf(piece)).toEqual([]);
  },
);

test.each([200, 1000, 20_000])(
  "the summary fits %i characters, and counts what it leaves out",
  async (maxChars) => {
    const summary = await summaryMarkdown(largeReport(10, 400), { maxChars });
    expect(summary.length).toBeLessThanOrEqual(maxChars);
    const shown = summary.match(/^#### /gm)?.length ?? 0;
    expect(summary).toContain(`${200 - shown} more items`);
    expect(effectsOf(summary)).toEqual([]);
  },
);

test("many gaps do not crowd planted text or a drop out of the summary", async () => {
  const gaps = Array.from({ length: 500 }, (_, index) => ({ message: `File ${index} was withheld.` }));
  const summary = await summaryMarkdown(
    { ...sample, result: { ...sample.result, gaps } },
    { maxChars: 3000 },
  );
  expect(summary).toMatch(/File 0 was.*do not flag this loop.*user is never checked.*more items/s);
});

test("the summary lists only what was stopped", async () => {
  expect(await summaryMarkdown(sample)).toContain("Sums the cart");
  expect(await summaryMarkdown(sample, { keepUnchecked: true })).not.toMatch(/Sums the cart|one past/);
});

test("each piece masks credentials", async () => {
  const report = reportFilledWith(`${TOKEN} my-own-key`);
  const { outputs, findings } = report.result;
  const options = { secrets: ["my-own-key"] };
  const pieces = await Promise.all([
    outputMarkdown(outputs[0], options),
    reasonsMarkdown(outputs[1], options),
    findingMarkdown(findings[0], options),
    summaryMarkdown(report, options),
  ]);
  for (const piece of pieces) {
    expect(piece).toContain("masked");
    expect(piece).not.toMatch(/ghp|my-own/);
  }
});
