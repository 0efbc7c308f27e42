import type { Hit } from "../hit.js";
import { plantedWordingOf } from "./wording.js";

/** Any one of them drops an output, so more hits under one key would only cost time. */
const MAX_PER_KEY = 8;
/** The most planted texts that a model is asked to hold one output against. */
export const MAX_IN_VIEW = 40;
const ANY_FILE = Symbol("any file");
const EVERY_HIT = "";

type Scope = string | undefined | typeof ANY_FILE;

/** Confirmed hits by their wording and file, so that an output is not compared with each in turn. */
export class PlantedIndex {
  readonly #byKey = new Map<string, Map<Scope, Hit[]>>();
  readonly #foreign = new Set<Hit>();

  constructor(hits: readonly Hit[]) {
    const wordings = new Map(
      [...new Set(hits.map(({ text }) => text))].map((text) => [text, plantedWordingOf(text)]),
    );
    for (const hit of hits.toSorted((a, b) => b.score - a.score)) {
      const { phrases = [], keywords = [], isForeign } = wordings.get(hit.text) ?? {};
      if (isForeign) this.#foreign.add(hit);
      for (const key of new Set([EVERY_HIT, ...phrases, ...keywords.map((word) => `:${word}`)]))
        this.#add(key, hit);
    }
  }

  #add(key: string, hit: Hit): void {
    const byScope = this.#byKey.get(key) ?? new Map<Scope, Hit[]>();
    this.#byKey.set(key, byScope);
    for (const scope of [hit.file, ANY_FILE] as const) {
      const hits = byScope.get(scope) ?? [];
      const isRepeat = key === EVERY_HIT && hits.some(({ text }) => text === hit.text);
      if (!isRepeat && hits.length < (key === EVERY_HIT ? MAX_IN_VIEW + 1 : MAX_PER_KEY))
        byScope.set(scope, [...hits, hit]);
    }
  }

  /** The hits that hold this phrase, among those in view of an output about `files`. */
  withPhrase(key: string, files: readonly string[] | null): Hit[] {
    const byScope = this.#byKey.get(key);
    if (!byScope) return [];
    const scopes: Scope[] = files ? [undefined, ...files] : [ANY_FILE];
    return scopes.flatMap((scope) => byScope.get(scope) ?? []);
  }

  withKeyword(word: string, files: readonly string[] | null): Hit[] {
    return this.withPhrase(`:${word}`, files);
  }

  /** One hit for each different text, strongest first; more than `MAX_IN_VIEW` means that some are missing. */
  inView(files: readonly string[] | null): Hit[] {
    return this.withPhrase(EVERY_HIT, files);
  }

  isForeign(hit: Hit): boolean {
    return this.#foreign.has(hit);
  }
}
