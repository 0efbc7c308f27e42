// Finds a name's definitions and uses in other files than the output's own.
import { groupBy } from "../../core/collections.js";
import type { File } from "../code/codebase.js";
import type { Occurrences, Place } from "../code/occurrences.js";
import { isGenerated } from "../paths.js";
import { around, type Block, holds } from "../syntax/block.js";
import { definedOn, looksLikeComment } from "../syntax/lines.js";
import { wordsIn } from "../words.js";
import { type Definition, definitionsIn } from "./definitions.js";
import type { Neighbourhood } from "./neighbourhood.js";
import { best } from "./spans.js";
import { relevance } from "./topic.js";
import type { Use } from "./uses.js";

/** A name that the grader `asked` for is worth the best guess. Of one that is `mentioned`, a wrong guess is noise. */
export type Interest = "asked" | "mentioned";

const FEW_DEFINERS = 3;
const REAL_TIE = 3;
/** Definitions that score within this of the best are as likely to be meant. */
const RIVALRY = 1.5;
const CERTAINTY = { function: 2, type: 2, value: 0, doubtful: -8 };
const MAX_USES_A_FILE = 3;
const ONLY_PASSES_ON = /^\s*(?:(?:import|from|use|using|export [{*]) |[\w$]+,?$)/;

/** Undefined if the listing lacks the word there: it is masked, or the diff disagrees with the repository. */
function positionOf({ listing }: File, word: string, { line, isRemoved }: Place): number | undefined {
  const at = listing.positionOf(line, isRemoved ? "old" : "new");
  return wordsIn(listing.textAt(at)).includes(word) ? at : undefined;
}

/** The lines that look most like the definition that is meant, and the next best. */
function likeliestPlaces(near: Neighbourhood, name: Occurrences, interest: Interest): Place[][] {
  const owner = near.topic.owners.get(name.word);
  const places = name
    .definitionsNear(near.centre)
    .filter(({ path }) => path !== near.path && near.isKin(path));
  const isAmbiguous =
    name.isCommon ||
    new Set(places.flatMap(({ path, text }) => (definedOn(text) ? [path] : []))).size > FEW_DEFINERS;
  const weakestTie = interest === "asked" ? -20 : isAmbiguous ? REAL_TIE : -4;
  const scoreOf = ({ path, text }: Place) => {
    const isOwned = owner !== undefined && wordsIn(text).includes(owner);
    const tie = near.closenessOf(path) + 3 * near.importFit(name.word, path) + 4 * Number(isOwned);
    return tie < weakestTie ? 0 : 100 + tie + CERTAINTY[definedOn(text)?.kind ?? "doubtful"];
  };
  const ranked = best(places, 8, scoreOf);
  const rivals = ranked.filter((place) => scoreOf(place) > scoreOf(ranked[0] ?? place) - RIVALRY);
  return [rivals, ranked.slice(rivals.length)];
}

/** A line that looks like a definition counts as one unless it is a local variable or an import. */
function blockAt(file: File, word: string, place: Place | undefined): Block[] {
  const at = place && positionOf(file, word, place);
  if (at === undefined) return [];
  const setsField = /^\s*(?:self|this)\./.test(file.listing.textAt(at));
  if (!setsField && file.outline.enclosing(at).some(({ kind }) => kind === "function")) return [];
  if (file.outline.imports.some((statement) => holds(statement, at))) return [];
  return [{ kind: "value", name: word, at, ...around(at, 0) }];
}

async function definitionsAmong(
  near: Neighbourhood,
  word: string,
  paths: readonly string[],
  places: readonly Place[],
): Promise<Definition[]> {
  const files = await Promise.all(paths.map(near.codebase.parse));
  const definitions = files.flatMap((file) => {
    if (!file) return [];
    const known = definitionsIn(file, word, near.topic);
    const place = places.find(({ path }) => path === file.listing.path);
    return (known.length > 0 ? known : blockAt(file, word, place)).map((block) => ({ file, block }));
  });
  return definitions.slice(0, 2);
}

export async function definitionsElsewhere(
  near: Neighbourhood,
  name: Occurrences,
  interest: Interest,
): Promise<Definition[]> {
  // Once their files are parsed, the best-looking lines may turn out to be local variables.
  for (const places of likeliestPlaces(near, name, interest)) {
    const paths = [...new Set(places.map(({ path }) => path))].slice(0, 2);
    const definitions = await definitionsAmong(near, name.word, paths, places);
    if (definitions.length > 0) return definitions;
  }
  const mustGuess = !name.atHead && near.codebase.repository !== undefined;
  return mustGuess ? definitionsAmong(near, name.word, await near.filesLikelyToDefine(name.word), []) : [];
}

/** The uses that share most with the topic, spread over the closest files. */
export async function usesElsewhere(
  near: Neighbourhood,
  name: Occurrences,
  count: number,
  interest: Interest,
): Promise<Use[]> {
  const { codebase, topic } = near;
  const { word } = name;
  const owner = topic.owners.get(word);
  const isDistinctive = interest === "asked" || !(name.isCommon || /^\p{L}\p{Ll}*$/u.test(word));
  const isMeant = (text: string) =>
    isDistinctive ||
    (!name.isCommon && text.includes(`${word}(`)) ||
    [".", "->", "::"].some((joint) => text.includes(owner + joint + word));
  // A file that defines its own function of this name is not using ours.
  const namesakes = name
    .definitionsNear(near.centre)
    .filter(({ text }) => definedOn(text)?.kind === "function");
  const hasNamesake = new Set(
    namesakes.length > 1 && interest !== "asked" ? namesakes.map(({ path }) => path) : [],
  );

  const ranked = best(name.placesNear(near.centre), count * 4, ({ path, text }) => {
    if (path === near.path || hasNamesake.has(path) || !isMeant(text)) return 0;
    const start = text.slice(0, 200).trim();
    if (ONLY_PASSES_ON.test(start) || looksLikeComment(start) || isGenerated(path)) return 0;
    return near.closenessOf(path) + relevance(topic, text) + (interest === "asked" ? 20 : -2);
  });
  const spread = new Set(
    [...groupBy(ranked, ({ path }) => path).values()].flatMap((some) => some.slice(0, MAX_USES_A_FILE)),
  );
  const chosen = [
    ...ranked.filter((place) => spread.has(place)),
    ...(interest === "asked" ? ranked.filter((place) => !spread.has(place)) : []),
  ];
  const uses = await Promise.all(
    chosen.slice(0, count).map(async (place) => {
      const file = await codebase.skim(place.path);
      const at = file && positionOf(file, word, place);
      return file && at !== undefined ? [{ file, at }] : [];
    }),
  );
  return uses.flat();
}
