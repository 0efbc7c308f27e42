import type { File } from "../code/codebase.js";
import { displayPath } from "../render.js";
import { type Block, holds, lengthOf, type Span } from "../syntax/block.js";
import { looksLikeComment } from "../syntax/lines.js";
import { isLocal } from "../syntax/outline.js";
import { countShared, stemsIn, wordsIn } from "../words.js";
import { best, definitionSpans, linesIn } from "./spans.js";
import { isSearchable, type Topic } from "./topic.js";
import type { Rank, Wishes } from "./wishes.js";

export interface Definition {
  file: File;
  block: Block;
}

const MAX_NAMESAKES = 60;
const MAX_DEFINITION_ROWS = 160;
const WRAPPER_ROWS = 16;
const CONSTANT = /^_*\p{Lu}[\p{Lu}\d_]{2,}$/u;

/** A name's definitions in a file, those of the owner that the output names first. */
export function definitionsIn({ listing, outline }: File, name: string, topic: Topic): Block[] {
  const owner = topic.owners.get(name);
  const isOwned = ({ parent, at }: Block) =>
    owner !== undefined && (parent?.name === owner || wordsIn(listing.textAt(at)).includes(owner));
  const candidates = outline.named(name).slice(0, MAX_NAMESAKES);
  return best(candidates, 2, (block) =>
    isLocal(block) ? 0 : 1 + Number(block.kind !== "value") + 4 * Number(isOwned(block)),
  );
}

/** The names in the code of a span, without those in comments. */
export function namesIn({ listing }: File, span: Span): string[] {
  const words = linesIn(listing, span).flatMap((line) => (looksLikeComment(line) ? [] : wordsIn(line)));
  return [...new Set(words)].filter(isSearchable);
}

export const isConstant = (name: string): boolean => CONSTANT.test(name);

/** One hop: the file's constants that a span reads, and the helpers that it calls. */
export function wishDependencies(file: File, span: Span, topic: Topic, wishes: Wishes): void {
  const blocks = namesIn(file, span)
    .flatMap((name) => definitionsIn(file, name, topic).slice(0, 1))
    .filter((block) => !holds(block, span.from));
  const overlap = ({ name = "" }: Block) => countShared(stemsIn(name), topic.stems);
  const wish = (rank: Rank, block: Block, maxRows: number) =>
    wishes.add(rank, file.listing, definitionSpans(file, block, topic, maxRows));

  const constants = blocks.filter(
    ({ kind, name = "", parent }) => kind === "value" && (!parent || isConstant(name)),
  );
  for (const block of best(constants, 5, (block) => 1 + overlap(block))) {
    wish(overlap(block) > 0 ? "constant" : "likely", block, 8);
  }
  // What a short function does is mostly what its callees do. A longer one's must fit the topic.
  const isWrapper = lengthOf(span) <= WRAPPER_ROWS;
  const helpers = blocks.filter(({ kind }) => kind === "function");
  for (const block of best(helpers, 2, (block) => overlap(block) + Number(isWrapper))) {
    if (isWrapper && overlap(block) > 0) wish("long definition", block, 80);
    else wish("likely", block, 40);
  }
}

/** The members of a long type that the output names, or describes in plain words. */
function wishMembers({ file, block }: Definition, topic: Topic, wishes: Wishes): void {
  const members = best(file.outline.withStems(topic.stems), 3, ({ name = "", parent, kind }) => {
    if (parent !== block || name === block.name) return 0;
    const stems = stemsIn(name);
    const isDescribed = countShared(stems, topic.stems) === stems.size;
    return 2 * Number(topic.names.includes(name)) + (isDescribed ? 1 + Number(kind === "value") / 2 : 0);
  });
  for (const member of members) {
    wishes.add("use", file.listing, definitionSpans(file, member, topic, 16));
  }
}

/** A definition that an output names: a glimpse for certain, and all of it if there is room. */
export function wishDefinition(definition: Definition, topic: Topic, wishes: Wishes): void {
  const { file, block } = definition;
  const { listing } = file;
  const label = `the rest of ${block.name} in ${displayPath(listing.path)}`;
  const wish = (rank: Rank, maxRows: number) =>
    wishes.add(rank, listing, definitionSpans(file, block, topic, maxRows), label);
  wish("glimpse of a definition", 10);
  wish("telling use", 24);
  wish("definition", block.kind === "function" ? 64 : 32);
  if (block.kind === "type") {
    wishMembers(definition, topic, wishes);
    return;
  }
  // Only all of a function shows what it never does.
  if (lengthOf(block) > MAX_DEFINITION_ROWS) wishes.cut.push(label);
  else if (block.kind === "function") wish("long definition", MAX_DEFINITION_ROWS);
  wishDependencies(file, block, topic, wishes);
}
