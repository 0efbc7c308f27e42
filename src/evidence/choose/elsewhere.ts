// The evidence for names, in other files than the output's own.
import type { Codebase } from "../code/codebase.js";
import type { Occurrences, Place } from "../code/occurrences.js";
import { familyOf, folderOf, isGenerated, isProse, isTest, moduleOf, nameOf, nearness } from "../paths.js";
import { around, type Block } from "../syntax/block.js";
import { definedOn, looksLikeComment } from "../syntax/text.js";
import { wordsIn } from "../words.js";
import { definitionsIn, wishDefinition } from "./names.js";
import type { Site } from "./place.js";
import { best, definitionSpans, type File, positionsIn, useSpans } from "./spans.js";
import { relevance, type Topic } from "./topic.js";
import type { Rank, Wishes } from "./wishes.js";

/** How sure a name's tie to a file must be when the name is defined all over the repository. */
const CLOSE = 3;
const IMPORT_LINE = /^\s*(?:import|from|use|using|export \{|export \*)\b|^\s*[\w$]+,?\s*$/;

export async function openFile(codebase: Codebase, path: string): Promise<File | undefined> {
  const listing = await codebase.open(path);
  return listing && { listing, outline: await codebase.outlineOf(listing) };
}

/** Looks for names beyond one site. Without a site, the changed files are the closest. */
export class Surroundings {
  readonly #path: string;
  readonly #imports: Set<string>[];
  readonly #closeness = new Map<string, number>();

  constructor(
    private readonly codebase: Codebase,
    private readonly site: Site | undefined,
    private readonly topic: Topic,
  ) {
    this.#path = site?.listing.path ?? "";
    this.#imports = (site?.outline.imports.slice(0, 100) ?? []).map(
      (span) =>
        new Set([...positionsIn(span)].flatMap((at) => site?.listing.textAt(at).match(/[\w$-]+/g) ?? [])),
    );
  }

  /** A name's likeliest definitions. They are files that have been read, and are wished for by `then`. */
  async definitionsOf(name: Occurrences): Promise<{ file: File; block: Block }[]> {
    const { word } = name;
    const owner = this.topic.owners.get(word);
    const statement = this.#imports.find((words) => words.has(word) || words.has(owner ?? ""));
    const isImported = (path: string) =>
      statement?.has(moduleOf(path)) || statement?.has(nameOf(folderOf(path).slice(0, -1)));
    const places = [
      ...name.definitionsNear(this.#path),
      ...(await this.#importedFiles(name, statement)),
    ].filter(({ path }) => path !== this.#path && (!this.site || familyOf(path) === familyOf(this.#path)));
    const needed = new Set(places.map(({ path }) => path)).size > 3 || name.isCommon ? CLOSE : 0;
    const scoreOf = ({ path, text }: Place) => {
      const tie =
        this.#closenessOf(path) + (isImported(path) ? 4 : 0) + (owner && text.includes(owner) ? 4 : 0);
      const isDeclaration = definedOn(text)?.kind === "value";
      return tie < needed - 4 * Number(needed === 0) ? 0 : 10 + tie + (isDeclaration ? 0 : 2);
    };
    const ranked = best(places, 6, scoreOf);
    const rivals = ranked.filter((place) => scoreOf(place) > scoreOf(ranked[0] ?? place) - 1.5);
    const paths = [...new Set(rivals.map(({ path }) => path))].slice(0, 2);
    const files = await Promise.all(paths.map((path) => openFile(this.codebase, path)));
    return files
      .flatMap((file) => (file ? this.#blocksIn(file, word, rivals).map((block) => ({ file, block })) : []))
      .slice(0, 2);
  }

  /** The uses of a name in other files that share most with the topic. */
  async usesOf(name: Occurrences, count: number): Promise<{ file: File; at: number }[]> {
    const { word, isCommon } = name;
    const owner = this.topic.owners.get(word);
    const isPlainWord = /^\p{L}\p{Ll}*$/u.test(word);
    const places = best(name.placesNear(this.#path), count * 3, ({ path, text }) => {
      if (path === this.#path || isGenerated(path) || IMPORT_LINE.test(text) || looksLikeComment(text))
        return 0;
      const isAsQuoted = owner !== undefined && text.includes(owner);
      if ((isCommon || isPlainWord) && !isAsQuoted) return 0;
      return this.#closenessOf(path) + relevance(this.topic, text) - 2;
    });
    const spread = places.filter(
      ({ path }, index) => places.slice(0, index).filter((place) => place.path === path).length < 3,
    );
    const uses = await Promise.all(
      spread.slice(0, count).map(async (place) => {
        const file = await openFile(this.codebase, place.path);
        const at = file && this.#positionOf(file, word, place);
        return file && at !== undefined ? [{ file, at }] : [];
      }),
    );
    return uses.flat();
  }

  /** Where the repository cannot be searched, an import still tells which file to read. */
  async #importedFiles({ word, atHead }: Occurrences, statement: Set<string> | undefined): Promise<Place[]> {
    if (atHead || !this.codebase.repository) return [];
    const modules = [word, ...[...(statement ?? [])].slice(-4), ...[...(statement ?? [])].slice(1, 5)];
    const paths = await Promise.all([...new Set(modules)].map((name) => this.codebase.modulesNamed(name)));
    const kin = paths
      .flatMap((some) => some.slice(0, 200))
      .filter((path) => familyOf(path) === familyOf(this.#path));
    const nearest = best(kin, 2, (path) => 10 + this.#closenessOf(path));
    const files = await Promise.all(nearest.map((path) => openFile(this.codebase, path)));
    return files.flatMap((file) =>
      (file ? definitionsIn(file, word, this.topic) : []).flatMap(({ at }) => {
        const row = file?.listing.rows[at];
        return file && row ? [{ path: file.listing.path, line: row.line, text: row.text }] : [];
      }),
    );
  }

  #blocksIn(file: File, word: string, places: readonly Place[]): Block[] {
    const blocks = definitionsIn(file, word, this.topic);
    if (blocks.length > 0) return blocks;
    const place = places.find(({ path }) => path === file.listing.path);
    const at = place && this.#positionOf(file, word, place);
    const isInFunction =
      at !== undefined && file.outline.enclosing(at).some(({ kind }) => kind === "function");
    return at === undefined || isInFunction ? [] : [{ kind: "value", name: word, at, ...around(at, 0) }];
  }

  /** Undefined if the listing lacks the word there: it is masked, or the diff disagrees with the repository. */
  #positionOf({ listing }: File, word: string, { line, isRemoved }: Place): number | undefined {
    const at = listing.positionOf(line, isRemoved ? "old" : "new");
    return wordsIn(listing.textAt(at)).includes(word) ? at : undefined;
  }

  #closenessOf(path: string): number {
    const known = this.#closeness.get(path);
    if (known !== undefined) return known;
    const own = this.#path;
    const signs: [boolean, number][] = [
      [this.codebase.patches.has(path), this.site ? 1.5 : 5],
      [this.site !== undefined && folderOf(path) === folderOf(own), 2],
      [moduleOf(path) === moduleOf(own), 1],
      [this.#imports.some((words) => words.has(moduleOf(path))), 2.5],
      [
        this.topic.names.includes(moduleOf(path)) || this.topic.paths.some((named) => path.endsWith(named)),
        3,
      ],
      [isTest(path) && !/\btest/i.test(this.topic.prose), isTest(own) ? -1 : -6],
      [isProse(path) && !isProse(own), -6],
      [this.site !== undefined && familyOf(path) !== familyOf(own), -2],
    ];
    const closeness = signs.reduce(
      (sum, [holds, weight]) => sum + (holds ? weight : 0),
      this.site ? 1.5 * nearness(own, path) : 0,
    );
    this.#closeness.set(path, closeness);
    return closeness;
  }
}

export type Found = Awaited<ReturnType<Surroundings["definitionsOf"]>>;

export function wishNamed(found: Found, topic: Topic, wishes: Wishes): void {
  for (const { file, block } of found) wishDefinition(file, block, topic, wishes);
}

export function wishGuessed(found: Found, topic: Topic, wishes: Wishes): void {
  for (const { file, block } of found.slice(0, 1)) {
    const rank = block.kind === "value" ? "constant" : "likely";
    wishes.add(rank, {
      listing: file.listing,
      spans: definitionSpans(file, block, topic, block.kind === "function" ? 40 : 12),
    });
  }
}

export function wishUsesElsewhere(
  uses: Awaited<ReturnType<Surroundings["usesOf"]>>,
  wishes: Wishes,
  ranks: [Rank, Rank],
): void {
  uses.forEach(({ file, at }, index) => {
    wishes.add(index === 0 ? ranks[0] : ranks[1], {
      listing: file.listing,
      spans: useSpans(file, at, index < 2 ? 2 : 1),
    });
  });
}
