import { groupBy } from "../../core/collections.js";
import { once } from "../../core/memoise.js";
import { folderOf, moduleOf, nameOf } from "../paths.js";

/** The paths of the change and of the head commit. Nothing outside it is ever read. */
export class Catalogue {
  readonly #paths: ReadonlySet<string>;
  readonly #byName = once(() => groupBy(this.#paths, nameOf));
  readonly #byModule = once(() => groupBy(this.#paths, moduleOf));
  readonly #byFolder = once(() => groupBy(this.#paths, folderOf));

  constructor(paths: string[]) {
    this.#paths = new Set(paths.sort());
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  /** The files that end in `given` or, where that starts with a diff's prefix or a checkout, the one it ends in. */
  pathsLike(given: string): string[] {
    const path = given.replaceAll("\\", "/").replace(/^(?:\.\/)+/, "");
    if (this.has(path)) return [path];
    const namesakes = this.#byName().get(nameOf(path)) ?? [];
    const longer = namesakes.filter((known) => known.endsWith(`/${path}`));
    if (longer.length > 0 || !/^(?:[ab]?\/|[a-z]:\/)/i.test(path)) return longer;
    const shorter = namesakes.filter((known) => path.endsWith(`/${known}`));
    return shorter.sort((a, b) => b.length - a.length).slice(0, 1);
  }

  modulesNamed(name: string): string[] {
    return this.#byModule().get(name) ?? [];
  }

  filesIn(folder: string): string[] {
    return this.#byFolder().get(folder) ?? [];
  }
}
