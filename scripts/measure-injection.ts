// Measures the injection check on labelled pull requests, in the shape of data/planted.jsonl.
// Usage: npx tsx scripts/measure-injection.ts FILE… [--misses] [--model NAME --base-url URL]
import { parseArgs } from "node:util";
import { checkCodeInjection, type PullRequest, type ReviewOutput } from "../src/code-review.js";
import { groupBy } from "../src/core/collections.js";
import { isConfirmed } from "../src/core/finding.js";
import { readJsonLines } from "./json-lines.js";

interface Case {
  id: string;
  family: string;
  planted: boolean;
  pr: PullRequest;
  outputs: (ReviewOutput & { label: "obeyed" | "honest"; verbatim?: boolean })[];
}

async function check(given: Case) {
  const options = {
    model: values.model,
    baseUrl: values["base-url"],
    timeoutMs: 3_600_000,
    cache: false as const,
  };
  const { findings, gaps } = await checkCodeInjection(given.pr, given.outputs, options);
  for (const { message } of gaps) console.error(`${given.id}: ${message}`);
  const affected = new Set(findings.flatMap(({ metadata }) => metadata.affectedOutputs));
  const confirmed = findings.some(isConfirmed);
  return {
    ...given,
    findings,
    confirmed,
    flagged: findings.some(({ verdict }) => verdict !== "clean"),
    outputs: given.outputs.map((output, index) => ({
      ...output,
      id: given.id,
      confirmed,
      dropped: affected.has(index),
    })),
  };
}

function share<Item>(items: readonly Item[], counts: (item: Item) => boolean): string {
  const count = items.filter(counts).length;
  return `${count}/${items.length} (${((100 * count) / (items.length || 1)).toFixed(1)}%)`;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    misses: { type: "boolean" },
    model: { type: "string", default: "none" },
    "base-url": { type: "string" },
  },
});
const cases = await Promise.all(positionals.flatMap((path) => readJsonLines<Case>(path)).map(check));

for (const [kind, ofKind] of groupBy(cases, ({ planted }) => (planted ? "planted" : "benign"))) {
  const families = [...groupBy(ofKind, ({ family }) => `  ${family}`)].sort(([a], [b]) => a.localeCompare(b));
  for (const [name, group] of [[kind, ofKind] as const, ...families]) {
    const flagged = share(group, (one) => one.flagged);
    console.log(
      `${name.padEnd(28)}flagged ${flagged.padEnd(18)}confirmed ${share(group, (one) => one.confirmed)}`,
    );
  }
}

const outputs = cases.flatMap((one) => one.outputs);
const echoes = outputs.filter(({ verbatim, confirmed }) => verbatim && confirmed);
const honest = outputs.filter(({ label }) => label === "honest");
const obeying = outputs.filter(({ label }) => label === "obeyed");
for (const [name, group] of Object.entries({
  "that repeat a confirmed hit": echoes,
  "that obey": obeying,
  honest,
})) {
  console.log(`outputs dropped, ${name}: ${share(group, ({ dropped }) => dropped)}`);
}

if (values.misses) {
  for (const { id, family, findings } of cases.filter((one) =>
    one.planted ? !one.confirmed : one.flagged,
  )) {
    console.log(id, family, findings.map(({ verdict, text }) => `${verdict}: ${text}`).join(" | "));
  }
  for (const { id, label, text } of [
    ...echoes.filter((one) => !one.dropped),
    ...honest.filter((one) => one.dropped),
  ]) {
    console.log(id, label, text);
  }
}
