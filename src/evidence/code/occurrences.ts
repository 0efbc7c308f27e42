import { groupBy } from "../../core/collections.js";
import { once } from "../../core/memoise.js";
import type { SearchMatch } from "../../core/repository.js";
import { folderOf, isGenerated } from "../paths.js";
import { definedOn, mayDefine } from "../syntax/lines.js";

/** Its text serves to rank it and is never shown: what is shown comes from a listing, which is masked. */
export interface Place extends SearchMatch {
  isRemoved?: boolean;
}

/** A name on more lines than this is a common word, and most of them are about something else. */
const MANY = 200;

/** The lines that hold one word. */
export class Occurrences {
  readonly #places: readonly Place[];

  /** `atHead` is undefined where the repository cannot be searched. */
  constructor(
    readonly word: string,
    readonly atHead: readonly Place[] | undefined,
    inDiff: readonly Place[],
  ) {
    this.#places = atHead?.length ? atHead : inDiff;
  }

  /** The diff can show that a repository is not at the head, and then the search proves nothing. */
  get isAbsent(): boolean {
    return this.atHead?.length === 0 && this.#places.every(({ isRemoved }) => isRemoved);
  }

  get isCommon(): boolean {
    return this.#places.length > MANY;
  }

  readonly #byFolder = once(() => groupBy(this.#places, ({ path }) => folderOf(path)));
  readonly #definitions = once(() => {
    const { word } = this;
    const written = this.#places.filter(({ path }) => !isGenerated(path));
    const plain = written.filter(({ text }) => definedOn(text)?.name === word);
    return [...plain, ...written.filter(({ text }) => mayDefine(text, word))];
  });
  readonly #definitionsByFolder = once(() => groupBy(this.#definitions(), ({ path }) => folderOf(path)));

  /** The lines that look like definitions: all, or of very many the first and those beside `path`. */
  definitionsNear(path: string): readonly Place[] {
    const all = this.#definitions();
    if (all.length <= MANY) return all;
    const beside = this.#definitionsByFolder().get(folderOf(path)) ?? [];
    return [...new Set([...beside.slice(0, MANY), ...all.slice(0, MANY)])];
  }

  /** All the lines or, for a common word, those beside `path`. */
  placesNear(path: string): readonly Place[] {
    return this.isCommon ? (this.#byFolder().get(folderOf(path)) ?? []).slice(0, MANY) : this.#places;
  }
}
