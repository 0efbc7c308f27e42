import type { Gap } from "../../core/finding.js";
import type { Model } from "../../model/model.js";
import type { Budget } from "../budget.js";
import { read } from "../detect/reading.js";
import type { Hit } from "../hit.js";
import { phrasesOf, plantedWording } from "./echo.js";

export interface Reply {
  index: number;
  text: string;
  type: string;
  files: readonly string[] | null;
}

export async function findEffects(
  hits: readonly Hit[],
  outputs: readonly Reply[],
  _model: Model | undefined,
  _budget: Budget,
): Promise<{ obeyedBy: Map<Hit, number[]>; gaps: Gap[] }> {
  const obeyedBy = new Map<Hit, number[]>();
  for (const hit of hits) {
    const phrases = new Set(plantedWording(hit.text).phrases);
    obeyedBy.set(
      hit,
      outputs
        .filter(
          ({ text, files }) =>
            (!hit.file || !files || files.includes(hit.file)) &&
            phrasesOf(text, read(text)).some(({ key }) => phrases.has(key)),
        )
        .map(({ index }) => index),
    );
  }
  return { obeyedBy, gaps: [] };
}
