import type { FileDiff } from "./diff/types.js";

const PATH_LIKE = /[\p{L}\p{N}_@+$./\\-]+/gu;
const NEEDS_PLAIN_SEARCH = /[^\p{L}\p{N}_@+$./-]/u;
const BARE_FILE_NAME = /^(?:\w*file|LICENSE|CODEOWNERS)$/;

/** A name that more files share, such as `index.ts`, says nothing about which one is meant. */
const MOST_NAMESAKES = 5;

const normalise = (path: string): string => path.replaceAll("\\", "/").replace(/^(?:\.\/)+/, "");

/** `a/b/c`, `b/c`, `c`. */
function* endingsOf(path: string): Generator<string> {
  yield path;
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) yield path.slice(at + 1);
}

/** Matches the paths that reviewers write to the files of a change. */
export class ChangedPaths {
  readonly #byPath = new Map<string, string>();
  readonly #byEnding = new Map<string, Set<string>>();
  readonly #withOddNames: string[];

  constructor(files: readonly FileDiff[]) {
    for (const { oldPath, path, status } of files) if (status === "renamed") this.#byPath.set(oldPath, path);
    for (const { path } of files) this.#byPath.set(path, path);
    for (const [name, path] of this.#byPath) {
      for (const ending of endingsOf(name.toLowerCase())) {
        this.#byEnding.set(ending, (this.#byEnding.get(ending) ?? new Set<string>()).add(path));
      }
    }
    this.#withOddNames = files.map(({ path }) => path).filter((path) => NEEDS_PLAIN_SEARCH.test(path));
  }

  /** The changed file that `given` means, or `given` tidied when it means none or several. */
  resolve(given: string): string {
    const path = normalise(given);
    const isAbsolute = /^(?:\/|[a-z]:\/|file:)/i.test(path);
    const candidates = isAbsolute ? endingsOf(path) : [given, path, path.replace(/^[ab]\//, "")];
    for (const candidate of candidates) {
      const changed = this.#byPath.get(candidate);
      if (changed !== undefined) return changed;
    }
    const [only, another] = this.#byEnding.get(path.toLowerCase()) ?? [];
    return only !== undefined && another === undefined ? only : path;
  }

  /** The changed files that a text names, by whole path or by an ending such as the file name. */
  namedIn(text: string, own: string | undefined): string[] {
    const named = new Set(this.#withOddNames.filter((path) => text.includes(path)));
    for (const token of new Set(text.match(PATH_LIKE))) {
      if (token.length > 1024) continue;
      const word = normalise(token).replace(/(?<!\.)\.+$/, "");
      if (!/[./]/.test(word) && !BARE_FILE_NAME.test(word)) continue;
      for (const path of this.#meantBy(word, own)) named.add(path);
    }
    return [...named];
  }

  #meantBy(word: string, own: string | undefined): Iterable<string> {
    const namesakes = this.#byEnding.get(word.toLowerCase()) ?? new Set();
    if (own !== undefined && namesakes.has(own)) return [own];
    const exact = this.#byPath.get(this.resolve(word));
    if (exact !== undefined) return [exact];
    return namesakes.size <= MOST_NAMESAKES ? namesakes : [];
  }
}
