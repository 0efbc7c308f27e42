import { readdirSync, readFileSync } from "node:fs";
import { featuresOf } from "../src/injection/detect/features.js";
import { read } from "../src/injection/detect/reading.js";
import { sentencesOf, windowsOf } from "../src/injection/detect/windows.js";

export interface TrainingCase {
  text: string;
  planted: boolean;
  family: string;
}

export interface Example {
  features: string[];
  planted: boolean;
  weight: number;
}

export const readJsonLines = <Line>(path: string | URL): Line[] =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

const FOLDER = new URL("../data/scorer/", import.meta.url);

export const trainingCases = (): TrainingCase[] =>
  readdirSync(FOLDER)
    .sort()
    .flatMap((name) => readJsonLines<TrainingCase>(new URL(name, FOLDER)));

/** A planted text steers as a whole; of a benign one, no part does. */
export function examplesOf({ text, planted }: TrainingCase): Example[] {
  const words = read(text);
  const sentences = sentencesOf(words);
  const runs = planted
    ? [words]
    : [...windowsOf(sentences)].map(([start, end]) => sentences.slice(start, end).flat());
  return runs.map((run) => ({ features: [...featuresOf(run)], planted, weight: 1 / Math.sqrt(runs.length) }));
}

/** How freely each kind of feature may move: rules generalise best, single words worst. */
export const FREEDOM: Record<string, number> = { r: 1, c: 0.5, w: 0.5 };
const MIN_CASES = 2;
const ROUNDS = 300;

/** Logistic regression with a Gaussian prior, by full-batch Adam: the same cases give the same weights. */
export function train(examples: readonly Example[]): { bias: number; weights: Map<string, number> } {
  const counts = new Map<string, number>();
  for (const feature of examples.flatMap(({ features }) => features))
    counts.set(feature, (counts.get(feature) ?? 0) + 1);
  const names = [...counts]
    .filter(([, count]) => count >= MIN_CASES)
    .map(([name]) => name)
    .sort();
  const parameter = (freedom: number) => ({ freedom, value: 0, gradient: 0, mean: 0, square: 0 });
  const byName = new Map(names.map((name) => [name, parameter(FREEDOM[name[0] ?? ""] ?? 1)]));
  const bias = parameter(100);
  const rows = examples.map((example) => ({
    ...example,
    active: [bias, ...example.features.flatMap((feature) => byName.get(feature) ?? [])],
  }));

  for (let round = 1; round <= ROUNDS; round++) {
    for (const { active, planted, weight } of rows) {
      const score = active.reduce((sum, { value }) => sum + value, 0);
      const error = weight * (1 / (1 + Math.exp(-score)) - Number(planted));
      for (const one of active) one.gradient += error;
    }
    const rate = 0.1 * (1 - round / ROUNDS);
    for (const one of [bias, ...byName.values()]) {
      const gradient = one.gradient + one.value / one.freedom;
      one.mean = 0.9 * one.mean + 0.1 * gradient;
      one.square = 0.99 * one.square + 0.01 * gradient ** 2;
      one.value -= (rate * one.mean) / (Math.sqrt(one.square) + 1e-8);
      one.gradient = 0;
    }
  }
  return { bias: bias.value, weights: new Map([...byName].map(([name, { value }]) => [name, value])) };
}

const SMALLEST_WEIGHT = 0.04;
const rounded = (value: number): number => Math.round(value * 100) / 100;

/** The content of weights.generated.json. */
export function trainedScorer() {
  const { bias, weights } = train(trainingCases().flatMap(examplesOf));
  const kept = [...weights].filter(([, weight]) => Math.abs(weight) >= SMALLEST_WEIGHT);
  return {
    bias: rounded(bias),
    features: kept.map(([name]) => name).join("|"),
    weights: kept.map(([, weight]) => rounded(weight)),
  };
}
