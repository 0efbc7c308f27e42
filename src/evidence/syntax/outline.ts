import { groupBy } from "../../core/collections.js";
import type { Listing } from "../code/listing.js";
import { isProse } from "../paths.js";
import { stemsIn } from "../words.js";
import { type Block, holds, type Span } from "./block.js";
import { blocksFromText, importsIn } from "./text.js";
import { blocksFromTree } from "./tree.js";

const MAX_DEPTH = 50;

/** A listing's definitions and imports, by position in the listing. */
export class Outline {
  readonly #byName: Map<string | undefined, Block[]>;
  readonly #innermost: (Block | undefined)[] = [];
  #byStem: Map<string, { block: Block }[]> | undefined;

  constructor(
    private readonly blocks: readonly Block[],
    readonly imports: readonly Span[],
  ) {
    const open: Block[] = [];
    for (const block of blocks) {
      while (open.length > 0 && !holds(open.at(-1) as Block, block.to)) open.pop();
      block.parent = open.at(-1);
      if (open.length === MAX_DEPTH || block.from === block.to) continue;
      open.push(block);
      for (let at = block.from; at <= block.to; at++) this.#innermost[at] = block;
    }
    this.#byName = groupBy(blocks, ({ name }) => name);
  }

  named(name: string): readonly Block[] {
    return this.#byName.get(name) ?? [];
  }

  /** The definitions outside functions whose names hold a stem. */
  withStem(stem: string): Block[] {
    this.#byStem ??= groupBy(
      this.blocks
        .filter((block) => !isLocal(block))
        .flatMap((block) => [...stemsIn(block.name ?? "")].map((stem) => ({ stem, block }))),
      ({ stem }) => stem,
    );
    return this.#byStem.get(stem)?.map(({ block }) => block) ?? [];
  }

  /** The blocks of several lines that hold a position, innermost first. */
  enclosing(at: number): Block[] {
    const blocks: Block[] = [];
    for (let block = this.#innermost[at]; block; block = block.parent) blocks.push(block);
    return blocks;
  }
}

/** Whether a block is a variable inside a function. */
export function isLocal({ kind, parent }: Block): boolean {
  return kind === "value" && parent !== undefined && (parent.kind === "function" || isLocal(parent));
}

/** From the syntax tree where the whole file is at hand and has a grammar, else from the text. */
export async function outlineOf({ path, rows, isWhole, isGenerated }: Listing): Promise<Outline> {
  if (isGenerated || isProse(path)) return new Outline([], []);
  const isDeleted = rows.every(({ kind }) => kind === "removed");
  const positions = [...rows.keys()].filter((at) => isDeleted || rows[at]?.kind !== "removed");
  const lines = positions.map((at) => rows[at]?.text ?? "");
  const blocks = (isWhole && (await blocksFromTree(path, lines))) || blocksFromText(lines);
  const placed = ({ from, to }: Span) => ({ from: positions[from] ?? 0, to: positions[to] ?? 0 });
  return new Outline(
    blocks.map((block) => ({ ...block, ...placed(block), at: positions[block.at] ?? 0 })),
    importsIn(lines).map(placed),
  );
}
