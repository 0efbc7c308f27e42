import type { Block } from "./markdown/blocks.js";
import { LABEL_LEVEL, LEAD_IN_LEVEL, Outline, type Setting } from "./outline.js";
import { endsWithColon, givesAnOrder, isCaption, sentencesOf, statesARule, wordCount } from "./wording.js";

/** A rule as it stands in its document, before it has an id and the file's own scope. */
export interface Statement extends Setting {
  isListItem: boolean;
  text: string;
  line: number;
}

const BOLD_LINE = /^[^\p{L}*_]{0,6}(\*\*|__)(?:(?!\1).){1,100}(?<![.!。])\1(?: ?\([^()]*\))?:?$/u;

const isListed = (block: Block | undefined): boolean => block?.kind === "item" || block?.kind === "row";

/** Reads a document from the top, giving each rule the headings and lead-in above it and the code below. */
class Reader {
  readonly statements: Statement[] = [];
  readonly #outline = new Outline();
  /** The rule that a code example at this point belongs to. */
  #illustrated: Statement | undefined;
  /** The words that announced the code example to come. */
  #caption = "";
  /** The latest heading, while nothing has been stated under it. */
  #bareHeading: { block: Block; level: number; setting: Setting } | undefined;

  read(block: Block, previous: Block | undefined, next: Block | undefined): void {
    if (block.kind === "heading") this.#heading(block, block.level, next);
    else if (block.kind === "paragraph") this.#paragraph(block, previous, next);
    else if (block.kind === "code") this.#code(block);
    else if (block.kind === "divider") this.#outline.close(LABEL_LEVEL);
    else this.#state(block);
  }

  /** A heading that gives an order, with no rule below it, is the rule. */
  endSection(): void {
    const heading = this.#bareHeading;
    if (heading && givesAnOrder(heading.block.text) && wordCount(heading.block.text) > 3) {
      this.#state(heading.block, heading.setting);
    }
  }

  #state({ kind, text, line }: Block, setting = this.#outline.setting): void {
    this.#illustrated = { ...setting, isListItem: kind === "item", text, line };
    this.statements.push(this.#illustrated);
    this.#bareHeading = undefined;
  }

  #heading(block: Block, level: number, next: Block | undefined): void {
    if (next?.kind === "code" && isCaption(block.text)) {
      if (level <= (this.#bareHeading?.level ?? 0)) this.endSection();
      this.#caption = block.text;
      return;
    }
    if (level <= (this.#bareHeading?.level ?? 0)) this.endSection();
    this.#outline.close(level);
    this.#bareHeading = { block, level, setting: this.#outline.setting };
    this.#outline.open(level, block.text);
    this.#illustrated = undefined;
  }

  #paragraph(block: Block, previous: Block | undefined, next: Block | undefined): void {
    const { text } = block;
    const hasColon = endsWithColon(text);
    if (next?.kind === "code" && isCaption(text)) {
      this.#caption = text;
      return;
    }
    const isLabel = BOLD_LINE.test(text) && !(hasColon && isListed(next));
    if (isLabel) {
      this.#heading(block, LABEL_LEVEL, next);
      return;
    }
    const isAnnounced = previous?.kind === "paragraph" && endsWithColon(previous.text);
    if (!isAnnounced) this.#outline.close(LEAD_IN_LEVEL);

    const leadsIn = isListed(next) || (hasColon && next?.kind === "paragraph");
    const isTitle =
      !/[.!?:。]/.test(text) && !givesAnOrder(text) && (leadsIn || this.#outline.setting.context === "");
    const onlyLeadsIn = leadsIn && hasColon && sentencesOf(text).length === 1;
    if (!onlyLeadsIn && !(isTitle && wordCount(text) < 8) && statesARule(text)) this.#state(block);
    if (!leadsIn) return;
    // "Examples:" means nothing without the paragraph before it.
    const continues =
      previous?.kind === "paragraph" && !BOLD_LINE.test(previous.text) && (isAnnounced || isCaption(text));
    this.#outline.open(LEAD_IN_LEVEL, continues ? `${previous.text} ${text}` : text);
  }

  #code(block: Block): void {
    if (!this.#illustrated) this.endSection();
    if (this.#illustrated)
      this.#illustrated.text += `\n${this.#caption && `${this.#caption}\n`}${block.text}`;
    this.#caption = "";
  }
}

export function statementsIn(blocks: readonly Block[]): Statement[] {
  const reader = new Reader();
  for (const [at, block] of blocks.entries()) reader.read(block, blocks[at - 1], blocks[at + 1]);
  reader.endSection();
  return reader.statements;
}
