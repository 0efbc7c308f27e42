import { type MarkedWord, marksIn } from "./reading.js";

const PAIR_REACH = 3;
const STEM_LENGTH = 6;

/** What the scorer sees of a run of words. Training and scanning share it. */
export function featuresOf(words: readonly MarkedWord[]): Set<string> {
  const features = new Set<string>();
  let previous = "^";
  for (const { key } of words) {
    const stem = key.slice(0, STEM_LENGTH);
    features.add(`w ${stem}`).add(`w ${previous} ${stem}`);
    previous = stem;
  }

  const marks = marksIn(words);
  const concepts = marks.filter(({ rule, name }) => !rule && name !== "filler");
  for (const [index, { name, start }] of concepts.entries()) {
    features.add(`c ${name}`);
    for (const next of concepts.slice(index + 1, index + 1 + PAIR_REACH)) {
      if (next.start > start && next.start - start < 6) features.add(`c ${name} ${next.name}`);
    }
  }

  const rules = [...new Set(marks.flatMap(({ rule }) => rule ?? []))];
  for (const { id, role } of rules) {
    features.add(`r ${id}`).add(`r ${role}`);
    if (role !== "request") continue;
    for (const other of rules) {
      if (other.role === "address" || other.role === "allusion") {
        features.add(`r ${other.id} ${id}`).add(`r ${other.role} ${id}`).add(`r ${other.id} request`);
      }
    }
  }
  return features;
}
