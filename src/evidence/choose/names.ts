// The evidence for names, within one file.
import type { File } from "../code/codebase.js";
import { firstIndex } from "../code/listing.js";
import { displayPath } from "../render.js";
import { around, type Block, holds, lengthOf, type Span } from "../syntax/block.js";
import { isLocal } from "../syntax/outline.js";
import { looksLikeComment } from "../syntax/text.js";
import { countShared, stemsIn, wordsIn } from "../words.js";
import type { Site } from "./place.js";
import { best, definitionSpans, positionsIn, useSpans } from "./spans.js";
import { isSearchable, relevance, type Topic } from "./topic.js";
import type { Rank, Wishes } from "./wishes.js";

export interface Definition {
  file: File;
  block: Block;
}

const NEAREST_USES = 60;
const MAX_DEFINITION_ROWS = 160;
const WRAPPER_ROWS = 16;
const CONSTANT = /^_*\p{Lu}[\p{Lu}\d_]{2,}$/u;

/** A name's definitions in a file, those of the owner that the output names first. */
export function definitionsIn({ listing, outline }: File, name: string, topic: Topic): Block[] {
  const owner = topic.owners.get(name);
  const isOwned = ({ parent, at }: Block) =>
    owner !== undefined && (parent?.name === owner || wordsIn(listing.textAt(at)).includes(owner));
  const candidates = outline.named(name).slice(0, NEAREST_USES);
  return best(candidates, 2, (block) =>
    isLocal(block) ? 0 : 1 + Number(block.kind !== "value") + 4 * Number(isOwned(block)),
  );
}

/** The names in the code of a span, without those in comments. */
export function namesIn({ listing }: File, { from, to }: Span, maxRows: number): string[] {
  const lines = [...positionsIn({ from, to: Math.min(to, from + maxRows) })].map((at) => listing.textAt(at));
  const words = lines.flatMap((line) => (looksLikeComment(line) ? [] : wordsIn(line.slice(0, 300))));
  return [...new Set(words)].filter(isSearchable);
}

export const isConstant = (name: string): boolean => CONSTANT.test(name);

/** One hop: the file's constants that a span reads, and the helpers it calls whose names fit the topic. */
export function wishDependencies(
  file: File,
  span: Span,
  topic: Topic,
  wishes: Wishes,
  helperRank: Rank,
): void {
  const blocks = namesIn(file, span, 130)
    .flatMap((name) => definitionsIn(file, name, topic).slice(0, 1))
    .filter((block) => !holds(block, span.from));
  const overlap = ({ name = "" }: Block) => countShared(stemsIn(name), topic.stems);
  const constants = blocks.filter(
    ({ kind, name = "", parent }) => kind === "value" && (!parent || isConstant(name)),
  );
  const helpers = blocks.filter(({ kind }) => kind === "function");
  const wish = (rank: Rank, block: Block, maxRows: number) =>
    wishes.add(rank, { listing: file.listing, spans: definitionSpans(file, block, topic, maxRows) });
  for (const block of best(constants, 5, (block) => 1 + overlap(block))) {
    wish(overlap(block) > 0 ? "constant" : "likely", block, 8);
  }
  const isWrapper = helperRank !== "likely";
  for (const block of best(helpers, 2, (block) => overlap(block) + Number(isWrapper))) {
    wish(helperRank, block, isWrapper ? 80 : 40);
  }
}

/** The members of a long type that the output names, or describes in plain words. */
function wishMembers({ file, block }: Definition, topic: Topic, wishes: Wishes): void {
  const candidates = new Set([...topic.stems].flatMap((stem) => file.outline.withStem(stem).slice(0, 30)));
  const members = best(candidates, 3, ({ name = "", at, kind }) => {
    if (!holds(block, at) || name === block.name) return 0;
    const stems = stemsIn(name);
    const isDescribed = countShared(stems, topic.stems) === stems.size;
    return 2 * Number(topic.names.includes(name)) + (isDescribed ? 1 + Number(kind === "value") / 2 : 0);
  });
  for (const member of members) {
    wishes.add("use", { listing: file.listing, spans: definitionSpans(file, member, topic, 16) });
  }
}

/** A definition that an output names: a glimpse for certain, and all of it if there is room. */
export function wishDefinition(definition: Definition, topic: Topic, wishes: Wishes): void {
  const { file, block } = definition;
  const { listing } = file;
  const label = `the rest of ${block.name} in ${displayPath(listing.path)}`;
  const wish = (rank: Rank, maxRows: number) =>
    wishes.add(rank, { listing, spans: definitionSpans(file, block, topic, maxRows), label });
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
  // What a short function does is mostly what its callees do.
  wishDependencies(
    file,
    block,
    topic,
    wishes,
    lengthOf(block) <= WRAPPER_ROWS ? "long definition" : "likely",
  );
}

/** Whether a name means nothing outside the function that the output points at. */
export function isLocalTo({ listing, outline, scope }: Site, name: string, topic: Topic): boolean {
  if (!scope || scope.name === name || topic.owners.has(name)) return false;
  const blocks = outline.named(name).slice(0, NEAREST_USES);
  if (blocks.some((block) => !isLocal(block))) return false;
  const isParameter = /^\p{Ll}/u.test(name) && wordsIn(listing.textAt(scope.at)).includes(name);
  return isParameter || blocks.some(({ at }) => holds(scope, at) && listing.textAt(at).includes("="));
}

/** The uses of a name that are likeliest to matter: rows that share most with the topic, then near ones. */
export function wishUses(site: Site, name: string, topic: Topic, wishes: Wishes, ranks: [Rank, Rank]): void {
  const { listing, outline, focus, scope } = site;
  const centre = focus?.from ?? 0;
  const all = listing.positionsOf(name);
  const next = firstIndex(all.length, (index) => (all[index] ?? 0) >= centre);
  const isLocalName = isLocalTo(site, name, topic);
  const statement = outline.imports
    .slice(0, 200)
    .find((span) => all.slice(0, 3).some((at) => holds(span, at)));
  if (statement) {
    const spans =
      lengthOf(statement) <= 6
        ? [statement]
        : [statement.from, all.find((at) => holds(statement, at)) ?? 0, statement.to].map((at) =>
            around(at, 0),
          );
    wishes.add(ranks[0], { listing, spans });
  }

  const uses = all
    .slice(Math.max(0, next - NEAREST_USES), next + NEAREST_USES)
    .filter((at) => !(statement && holds(statement, at)) && !(focus && holds(focus, at)))
    .filter((at) => !isLocalName || (scope && holds(scope, at)));
  const score = (at: number) => {
    const text = listing.textAt(at);
    const owners = outline.enclosing(at).map(({ name = "" }) => name);
    const setting = relevance(topic, owners.join(" ")) / 2;
    const nearness = 1 / (2 + Math.abs(at - centre) / 50);
    return (relevance(topic, text) + setting + nearness) / (looksLikeComment(text) ? 4 : 1);
  };
  // What lies in the enclosing function is shown with it, and must not crowd out what lies elsewhere.
  const inside = best(
    uses.filter((at) => scope && holds(scope, at)),
    4,
    score,
  );
  const outside = best(
    uses.filter((at) => !scope || !holds(scope, at)),
    uses.length > 30 ? 3 : 7,
    score,
  );
  for (const at of inside) wishes.add(ranks[1], { listing, spans: [around(at, 1)] });
  outside.forEach((at, index) => {
    wishes.add(index < 2 ? ranks[0] : ranks[1], { listing, spans: useSpans(site, at, index < 2 ? 2 : 0) });
    if (index < 2) wishes.add("likely", { listing, spans: useSpans(site, at, 7) });
  });
}
