import type { Output } from "../../core/output.js";
import type { Codebase } from "../code/codebase.js";
import type { Occurrences } from "../code/occurrences.js";
import { displayPath } from "../render.js";
import { holds, lengthOf } from "../syntax/block.js";
import { countShared, stemsIn } from "../words.js";
import { openFile, Surroundings, wishGuessed, wishNamed, wishUsesElsewhere } from "./elsewhere.js";
import {
  definitionsIn,
  isConstant,
  isLocalTo,
  namesIn,
  wishDefinition,
  wishDependencies,
  wishDescribed,
  wishUses,
} from "./names.js";
import { type Site, siteOf, wishChanges, wishPlace } from "./place.js";
import { best, positionsIn, rowsAbout } from "./spans.js";
import { type Topic, topicOf } from "./topic.js";
import { Wishes } from "./wishes.js";

/** What one output's own file yields, and the names that are left to look for in the others. */
export interface Plan {
  topic: Topic;
  site: Site | undefined;
  wishes: Wishes;
  /** The names that the output mentions. */
  named: string[];
  /** The callees and constants at its lines. */
  guessed: string[];
  /** The function at its lines, whose callers may settle it. */
  called: string[];
}

const ABOUT_CALLERS =
  /\b(?:call(?:er|ed|s)|pass(?:ed|es)|nil|null|none|undefined|empty|valid|unused|never|concurren|race|lock|break)/i;

export const wordsToFind = ({ named, guessed, called }: Plan): string[] => [...named, ...guessed, ...called];

/** The calls and constants at the output's lines that it may be about without naming them. */
function guessesAt(site: Site, topic: Topic): string[] {
  const { focus, listing, scope } = site;
  if (!focus) return [];
  const code = [...positionsIn(focus)]
    .slice(0, 20)
    .map((at) => listing.textAt(at).slice(0, 300))
    .join("\n");
  const overlap = (name: string) => countShared(stemsIn(name), topic.stems);
  const nearby = scope
    ? namesIn(site, scope, 130).filter((name) => isConstant(name) && overlap(name) > 1)
    : [];
  return best(new Set([...namesIn(site, focus, 20), ...nearby]), 3, (name) => {
    if (topic.names.includes(name) || name === scope?.name || isLocalTo(site, name, topic)) return 0;
    const isCalled = code.includes(`${name}(`);
    if (!isCalled && !isConstant(name)) return overlap(name) > 1 ? overlap(name) : 0;
    return overlap(name) + (lengthOf(focus) <= 3 ? 0.5 : 0) + (topic.suggested.includes(name) ? 0.25 : 0);
  });
}

function planAt(site: Site, topic: Topic, wishes: Wishes): Plan {
  const { listing, scope, focus } = site;
  wishPlace(site, topic, wishes);
  const plan: Plan = { topic, site, wishes, named: [], guessed: [], called: [] };
  if (listing.isGenerated) return plan;

  for (const name of topic.names) {
    const blocks = definitionsIn(site, name, topic);
    const others = blocks.filter((block) => !focus || !holds(block, focus.from));
    for (const block of others) wishDefinition(site, block, topic, wishes);
    wishUses(site, name, topic, wishes, ["telling use", "use"]);
    if (!isLocalTo(site, name, topic)) plan.named.push(name);
  }
  for (const name of guessesAt(site, topic)) {
    const [block] = definitionsIn(site, name, topic);
    if (block) wishGuessed([{ file: site, block }], topic, wishes);
    else plan.guessed.push(name);
  }
  if (scope ?? focus) wishDependencies(site, scope ?? focus ?? { from: 0, to: 0 }, topic, wishes);
  if (scope?.name && !topic.names.includes(scope.name) && ABOUT_CALLERS.test(topic.prose)) {
    wishUses(site, scope.name, topic, wishes, ["likely", "background"]);
    plan.called.push(scope.name);
  }
  wishDescribed(site, topic, wishes);
  return plan;
}

async function wishNamedFiles(
  codebase: Codebase,
  output: Output,
  topic: Topic,
  wishes: Wishes,
): Promise<void> {
  const meant = await Promise.all(topic.paths.map((path) => codebase.pathsLike(path)));
  const unambiguous = meant.flatMap((paths) => (paths.length === 1 ? paths : []));
  const paths = [...new Set([...output.namedFiles, ...unambiguous])].filter((path) => path !== output.file);
  for (const listing of await Promise.all(paths.slice(0, 4).map(codebase.open))) {
    if (!listing) continue;
    const whole = { from: 0, to: listing.rows.length - 1 };
    wishChanges(listing, undefined, wishes);
    if (listing.isGenerated) continue;
    const spans = rowsAbout(topic, listing, whole, 5).map((at) => ({ from: at - 1, to: at + 2 }));
    wishes.add("use", { listing, spans });
    if (lengthOf(whole) <= 80) wishes.add("likely", { listing, spans: [whole] });
  }
}

export async function planFor(codebase: Codebase, output: Output): Promise<Plan> {
  const topic = topicOf(output.text);
  const wishes = new Wishes();
  const [path, another] = output.file === undefined ? [] : await codebase.pathsLike(output.file);
  const file = path !== undefined && another === undefined ? await openFile(codebase, path) : undefined;
  if (!codebase.repository) wishes.cut.push("any code outside the diff");
  else if (output.file !== undefined && !file?.listing.isWhole) {
    wishes.cut.push(`${displayPath(output.file.slice(0, 200))} outside the diff, which could not be read`);
  }
  const plan = file
    ? planAt(siteOf(file, output), topic, wishes)
    : { topic, site: undefined, wishes, named: topic.names, guessed: [], called: [] };
  await wishNamedFiles(codebase, output, topic, wishes);
  return plan;
}

/** Adds what the other files hold. Files are read side by side, and wished for in a fixed order. */
export async function complete(
  codebase: Codebase,
  plan: Plan,
  found: ReadonlyMap<string, Occurrences>,
): Promise<void> {
  const { topic, site, wishes } = plan;
  const surroundings = new Surroundings(codebase, site, topic);
  const occurrences = (words: string[]) => words.flatMap((word) => found.get(word) ?? []);
  const isDefinedHere = ({ word }: Occurrences) =>
    site !== undefined &&
    definitionsIn(site, word, topic).length > 0 &&
    !topic.names.includes(topic.owners.get(word) ?? "");
  const named = occurrences(plan.named);
  const [definitions, uses, guesses, callers] = await Promise.all([
    Promise.all(named.map((name) => (isDefinedHere(name) ? [] : surroundings.definitionsOf(name)))),
    Promise.all(named.map((name) => surroundings.usesOf(name, 4))),
    Promise.all(occurrences(plan.guessed).map((name) => surroundings.definitionsOf(name))),
    Promise.all(occurrences(plan.called).map((name) => surroundings.usesOf(name, 2))),
  ]);
  for (const some of definitions) wishNamed(some, topic, wishes);
  for (const some of uses) wishUsesElsewhere(some, wishes, ["use", "likely"]);
  for (const some of guesses) wishGuessed(some, topic, wishes);
  for (const some of callers) wishUsesElsewhere(some, wishes, ["likely", "background"]);
  wishes.names.push(...named);
}
