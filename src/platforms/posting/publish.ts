import { pack, sumOf } from "../../core/collections.js";
import { plural } from "../../core/text.js";
import { hasStatus } from "../errors.js";
import type { Conversation, InlineComment } from "../host.js";
import { encode } from "./fingerprint.js";
import { marked } from "./marker.js";
import type { Point } from "./points.js";

/** For a comment's marker, its heading and the fold around duplicates. */
const FRAME_CHARS = 1000;
const MOST_FOLDED = 3;
const DIVIDER = "\n\n---\n\n";

interface Piece {
  fingerprint: string;
  markdown: string;
}

/** Posts points in as few reviews as the platform allows, inline where it can. */
export class Publisher {
  constructor(
    private readonly conversation: Conversation,
    private readonly secrets: readonly string[] | undefined,
  ) {}

  /** Resolves to how many stand inline. */
  async publish(points: readonly Point[]): Promise<number> {
    const { inlineComments, bodyBesideInline } = this.conversation.limits;
    const loose = points.filter(({ anchor }) => !anchor);
    const anchored = points.filter(({ anchor }) => anchor);
    const pages = await this.#pages(loose.filter(({ isPlanted }) => !isPlanted));
    const planted = loose.filter(({ isPlanted }) => isPlanted);
    let inline = 0;

    for (const batch of pack(anchored, ({ length }) => length <= inlineComments)) {
      const page = bodyBesideInline ? pages.shift() : undefined;
      if (await this.#review(batch, page)) inline += batch.length;
      else {
        // The refusal does not say which line is at fault.
        pages.push(
          ...(page ? [page] : []),
          ...(await this.#pages(batch.filter(({ isPlanted }) => !isPlanted))),
        );
        planted.push(...batch.filter(({ isPlanted }) => isPlanted));
      }
    }
    for (const page of this.#packed(pages.flat())) await this.conversation.review([], bodyOf(page));
    for (const page of await this.#pages(planted)) await this.conversation.comment(bodyOf(page));
    return inline;
  }

  /** False when the platform refuses the lines. */
  async #review(batch: readonly Point[], page: Piece[] | undefined): Promise<boolean> {
    const comments: InlineComment[] = [];
    for (const point of batch) {
      if (point.anchor)
        comments.push({ anchor: point.anchor, body: bodyOf([await this.#piece(point, true)]) });
    }
    const lead = marked("points", [], `${plural(comments.length, "comment")} by way of attest.`);
    const body = page ? bodyOf(page) : lead;
    try {
      await this.conversation.review(comments, this.conversation.limits.bodyBesideInline ? body : undefined);
      return true;
    } catch (error) {
      if (hasStatus(error, 400, 422)) return false;
      throw error;
    }
  }

  async #piece(point: Point, inline: boolean): Promise<Piece> {
    const { secrets } = this;
    const others = point.duplicates.slice(0, MOST_FOLDED);
    const maxChars = Math.floor((this.conversation.limits.chars - FRAME_CHARS) / (others.length + 1));
    const own = await point.markdown({ inline, maxChars, secrets });
    const folded = await Promise.all(
      others.map((other) => other.markdown({ inline: false, maxChars, secrets })),
    );
    const fold = `\n\n<details><summary>Also reported as</summary>\n\n${folded.join("\n\n")}\n\n</details>`;
    return { fingerprint: encode(point.fingerprint), markdown: own + (others.length > 0 ? fold : "") };
  }

  async #pages(points: readonly Point[]): Promise<Piece[][]> {
    return this.#packed(await Promise.all(points.map((point) => this.#piece(point, false))));
  }

  #packed(pieces: readonly Piece[]): Piece[][] {
    const sizeOf = ({ fingerprint, markdown }: Piece) =>
      fingerprint.length + markdown.length + DIVIDER.length + 1;
    return pack(pieces, (page) => sumOf(page, sizeOf) <= this.conversation.limits.chars - FRAME_CHARS);
  }
}

const bodyOf = (pieces: readonly Piece[]): string =>
  marked(
    "points",
    pieces.map(({ fingerprint }) => fingerprint),
    pieces.map(({ markdown }) => markdown).join(DIVIDER),
  );
