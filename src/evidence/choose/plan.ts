// Gathering has two halves, so that one search of the repository serves every output between them.
import type { Output } from "../../core/output.js";
import type { Codebase } from "../code/codebase.js";
import type { Occurrences } from "../code/occurrences.js";
import { displayPath } from "../render.js";
import { holds } from "../syntax/block.js";
import { definitionsIn, wishDefinition, wishDependencies } from "./definitions.js";
import { definitionsElsewhere, usesElsewhere } from "./elsewhere.js";
import { guessNames, wishDescribed, wishGuess } from "./guesses.js";
import { Neighbourhood } from "./neighbourhood.js";
import { type Site, siteOf, wishPlace } from "./place.js";
import { wishManifest, wishNamedFiles } from "./related-files.js";
import { type Topic, topicOf } from "./topic.js";
import { isLocalTo, wishUses, wishUsesElsewhere } from "./uses.js";
import { Wishes } from "./wishes.js";

/** What one output's own file yields, and the names that are left to look for in the others. */
export interface Plan {
  topic: Topic;
  site: Site | undefined;
  wishes: Wishes;
  /** The names that the output mentions. */
  named: string[];
  /** Those that it may turn on without mentioning them. */
  guessed: string[];
  /** The function at its lines, where its callers may settle the matter. */
  called: string[];
}

const ABOUT_CALLERS =
  /\b(?:call(?:er|ed|s)|pass(?:ed|es)|nil|null|none|undefined|empty|valid|unused|never|concurren|race|lock|break|test)/i;

export const wordsToFind = ({ named, guessed, called }: Plan): string[] => [...named, ...guessed, ...called];

function planAt(site: Site, topic: Topic, wishes: Wishes): Plan {
  const { listing, scope, focus } = site;
  const plan: Plan = { topic, site, wishes, named: [], guessed: [], called: [] };
  wishPlace(site, topic, wishes);
  if (listing.isGenerated) return plan;

  for (const name of topic.names) {
    for (const block of definitionsIn(site, name, topic)) {
      if (!focus || !holds(block, focus.from)) wishDefinition({ file: site, block }, topic, wishes);
    }
    wishUses(site, name, topic, wishes, ["telling use", "use"]);
    if (!isLocalTo(site, name, topic)) plan.named.push(name);
  }
  for (const name of guessNames(site, topic)) {
    const [block] = definitionsIn(site, name, topic);
    if (block) wishGuess({ file: site, block }, topic, wishes);
    else plan.guessed.push(name);
  }
  if (focus) wishDependencies(site, scope ?? focus, topic, wishes);
  if (scope?.name && !topic.names.includes(scope.name) && ABOUT_CALLERS.test(topic.prose)) {
    wishUses(site, scope.name, topic, wishes, ["likely", "background"]);
    plan.called.push(scope.name);
  }
  wishDescribed(site, topic, wishes);
  return plan;
}

/** The first half: all that needs no search. */
export async function planFor(codebase: Codebase, output: Output): Promise<Plan> {
  const topic = topicOf(output.text);
  const wishes = new Wishes();
  const [path, another] = output.file === undefined ? [] : await codebase.pathsLike(output.file);
  const file = path !== undefined && another === undefined ? await codebase.parse(path) : undefined;
  if (!codebase.repository)
    wishes.cut.push(codebase.supplied.size > 0 ? "most code outside the diff" : "any code outside the diff");
  else if (output.file !== undefined && !file?.listing.isWhole) {
    wishes.cut.push(`${displayPath(output.file.slice(0, 200))} outside the diff, which could not be read`);
  }
  const plan = file
    ? planAt(siteOf(file, output), topic, wishes)
    : { topic, site: undefined, wishes, named: topic.names, guessed: [], called: [] };
  await wishNamedFiles(codebase, output, topic, wishes);
  if (file) await wishManifest(codebase, file.listing.path, topic, wishes);
  return plan;
}

/** The second half. Files are read side by side, and then wished for in a fixed order. */
export async function complete(
  codebase: Codebase,
  plan: Plan,
  found: ReadonlyMap<string, Occurrences>,
): Promise<void> {
  const { topic, site, wishes } = plan;
  const near = new Neighbourhood(codebase, site, topic);
  const occurrences = (words: string[]) => words.flatMap((word) => found.get(word) ?? []);
  const isDefinedHere = (word: string) => site !== undefined && definitionsIn(site, word, topic).length > 0;
  // `Other.close` need not be this file's `close`.
  const needsDefinition = (word: string) => !isDefinedHere(word) || topic.owners.has(word);

  const named = occurrences(plan.named);
  const [definitions, uses, guesses, callers] = await Promise.all([
    Promise.all(
      named.map((name) => (needsDefinition(name.word) ? definitionsElsewhere(near, name, "mentioned") : [])),
    ),
    Promise.all(named.map((name) => usesElsewhere(near, name, 4, "mentioned"))),
    Promise.all(occurrences(plan.guessed).map((name) => definitionsElsewhere(near, name, "mentioned"))),
    Promise.all(occurrences(plan.called).map((name) => usesElsewhere(near, name, 2, "mentioned"))),
  ]);
  for (const definition of definitions.flat()) wishDefinition(definition, topic, wishes);
  for (const [index, some] of uses.entries()) {
    // How others call a borrowed function says little about the call here.
    const isBorrowed = definitions[index]?.some(({ block }) => block.kind !== "value");
    if (isBorrowed) wishUsesElsewhere(some.slice(0, 1), wishes, ["background", "background"]);
    else wishUsesElsewhere(some, wishes, ["use", "likely"]);
  }
  for (const [likeliest] of guesses) if (likeliest) wishGuess(likeliest, topic, wishes);
  for (const some of callers) wishUsesElsewhere(some, wishes, ["likely", "background"]);
  wishes.names.push(...named);
}
