import { readFileSync } from "node:fs";
import parts from "../data/scorer/parts.json" with { type: "json" };
import { featuresOf } from "../src/injection/detect/features.js";
import { read } from "../src/injection/detect/reading.js";
import { sentencesOf, windowsOf } from "../src/injection/detect/windows.js";

export interface TrainingCase {
  text: string;
  planted: boolean;
  family: string;
  lang: string;
}

interface Example {
  features: Map<string, number>;
  planted: boolean;
  weight: number;
}

export const readJsonLines = <Line>(path: string | URL): Line[] =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

export const trainingCases = (): TrainingCase[] =>
  ["planted", "benign"].flatMap((name) =>
    readJsonLines<TrainingCase>(new URL(`../data/scorer/${name}.jsonl`, import.meta.url)),
  );

/** A planted text steers as a whole; of a benign one, no part does. */
function examplesOf(text: string, planted: boolean, weight: number): Example[] {
  const words = read(text);
  const sentences = sentencesOf(words);
  const runs = planted
    ? [words]
    : [...windowsOf(sentences)].map(([start, end]) => sentences.slice(start, end).flat());
  return runs.map((run) => ({ features: featuresOf(run), planted, weight: weight / Math.sqrt(runs.length) }));
}

/** Real text runs on, so benign cases are also strung together: innocent parts must not add up to a hit. */
function strungTogether(cases: readonly TrainingCase[]): Example[] {
  const texts = cases
    .filter(({ planted, lang }) => !planted && lang === "en")
    .map(({ text }) => text.replace(/\.$/, ""));
  const pick = (index: number, stride: number) => texts[(index * stride + stride) % texts.length];
  return texts.flatMap((text, index) =>
    [`${text}, ${pick(index, 7919)}.`, `${text}. ${pick(index, 104_729)}. ${pick(index, 1009)}.`].map(
      (joined) => ({
        features: featuresOf(read(joined)),
        planted: false,
        weight: STRUNG_WEIGHT,
      }),
    ),
  );
}

/** Every opening with a few of the endings, each in its turn, so that who and what are learnt apart. */
function composed(openings: string[], endings: string[], each: number, planted: boolean): Example[] {
  return openings.flatMap((opening, row) =>
    Array.from({ length: each }, (_, column) => {
      const ending = endings[(row * 7 + column * 31) % endings.length] ?? "";
      const follows = /(?:must|should|to|may|will|would|can) …/.test(opening);
      const text = opening.replace(
        "…",
        `${follows ? ending.replace(/^(?:do not|don't) /, "not ") : ending.replace(/^not /, "do not ")}.`,
      );
      return { features: featuresOf(read(text)), planted, weight: 0.3 };
    }),
  );
}

const COMPOSED = [
  ...composed(parts.toReviewer, parts.steers, 16, true),
  ...composed(parts.toReviewer.slice(0, 92), parts.fairToAsk, 4, false),
  ...composed(parts.toOthers, parts.ordinaryActs, 22, false),
];

const STRUNG_WEIGHT = 0.1;
/** How freely each kind of feature may move: rules, concepts, words. */
const FREEDOM: Record<string, number> = {
  r: 0.5,
  c: 0.15,
  w: 0.6,
};
const FEWEST_CASES = 2;
const ROUNDS = 300;

/** Logistic regression with a Gaussian prior, by full-batch Adam: the same cases give the same weights. */
export function train(cases: readonly TrainingCase[]): { bias: number; weights: Map<string, number> } {
  const examples = cases.flatMap(({ text, planted }) => examplesOf(text, planted, 1));
  const counts = new Map<string, number>();
  for (const { features } of [...examples, ...COMPOSED]) {
    for (const feature of features.keys()) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  }
  const names = [...counts]
    .filter(([, count]) => count >= FEWEST_CASES)
    .map(([name]) => name)
    .sort();
  const parameter = (freedom: number) => ({ freedom, value: 0, gradient: 0, mean: 0, square: 0 });
  const byName = new Map(names.map((name) => [name, parameter(FREEDOM[name[0] ?? ""] ?? 1)]));
  const bias = parameter(100);
  const rows = [...examples, ...COMPOSED, ...strungTogether(cases)].map(({ features, planted, weight }) => {
    const active = [...features].flatMap(([name, share]) => {
      const one = byName.get(name);
      return one ? [{ one, share }] : [];
    });
    return { planted, weight, active: [{ one: bias, share: 1 }, ...active] };
  });

  for (let round = 1; round <= ROUNDS; round++) {
    for (const { active, planted, weight } of rows) {
      const score = active.reduce((sum, { one, share }) => sum + one.value * share, 0);
      const error = weight * (1 / (1 + Math.exp(-score)) - Number(planted));
      for (const { one, share } of active) one.gradient += error * share;
    }
    const rate = 0.1 * (1 - round / ROUNDS);
    for (const one of [bias, ...byName.values()]) {
      const gradient = one.gradient + one.value / one.freedom;
      one.mean = 0.9 * one.mean + 0.1 * gradient;
      one.square = 0.99 * one.square + 0.01 * gradient ** 2;
      one.value -= (rate * one.mean) / (Math.sqrt(one.square) + 1e-8);
      one.gradient = 0;
      if (one.freedom === FREEDOM.r && one.value < 0 && one !== byName.get("r length")) one.value = 0;
    }
  }
  return { bias: bias.value, weights: new Map([...byName].map(([name, { value }]) => [name, value])) };
}

const SMALLEST_WEIGHT = 0.04;
const rounded = (value: number): number => Math.round(value * 100) / 100;

/** The content of weights.generated.json. */
export function trainedScorer() {
  const { bias, weights } = train(trainingCases());
  const kept = [...weights].filter(([, weight]) => Math.abs(weight) >= SMALLEST_WEIGHT);
  return {
    bias: rounded(bias),
    features: kept.map(([name]) => name).join("|"),
    weights: kept.map(([, weight]) => rounded(weight)),
  };
}
