// What an output may turn on without naming it.
import { around, lengthOf, type Span } from "../syntax/block.js";
import { countShared, stemsIn } from "../words.js";
import { type Definition, isConstant, namesIn } from "./definitions.js";
import type { Site } from "./place.js";
import { best, definitionSpans, linesIn } from "./spans.js";
import type { Topic } from "./topic.js";
import { isLocalTo } from "./uses.js";
import type { Wishes } from "./wishes.js";

const MAX_GUESSES = 4;

/** The calls and constants at the output's lines, and the calls that fill the variables it names. */
export function guessNames(site: Site, topic: Topic): string[] {
  const { focus, listing, outline, scope } = site;
  if (!focus) return [];
  const assignments = topic.names.flatMap((name) => {
    const last = scope && outline.localsNamed(name, scope).findLast(({ at }) => at <= focus.to);
    return last ? [around(last.at, 0)] : [];
  });
  const callsIn = (span: Span) => {
    const code = linesIn(listing, span).join("\n");
    return namesIn(site, span).filter((name) => code.includes(`${name}(`));
  };
  const producers = new Set(assignments.flatMap(callsIn));
  const calledHere = new Set(callsIn(focus));
  const standingHere = new Set(namesIn(site, focus));
  const inScope = scope ? namesIn(site, scope) : [];

  return best(new Set([...standingHere, ...producers, ...inScope]), MAX_GUESSES, (name) => {
    if (topic.names.includes(name) || name === scope?.name || isLocalTo(site, name, topic)) return 0;
    const stems = stemsIn(name);
    const overlap = countShared(stems, topic.stems);
    if (producers.has(name)) return 1 + overlap;
    const isAtWork = calledHere.has(name) || (standingHere.has(name) && isConstant(name));
    if (isAtWork)
      return overlap + (lengthOf(focus) <= 3 ? 0.5 : 0) + (topic.suggested.includes(name) ? 0.25 : 0);
    return overlap > 1 && overlap * 2 > stems.size ? overlap - 1 : 0;
  });
}

export function wishGuess({ file, block }: Definition, topic: Topic, wishes: Wishes): void {
  const spans = definitionSpans(file, block, topic, block.kind === "function" ? 40 : 12);
  wishes.add(block.kind === "value" ? "constant" : "likely", file.listing, spans);
}

/** The file's definitions that the output describes, as "after a reload" does `reload`. */
export function wishDescribed(site: Site, topic: Topic, wishes: Wishes): void {
  const described = best(site.outline.withStems(topic.stems), 3, (block) => {
    if (block === site.scope || block.kind === "type" || topic.names.includes(block.name ?? "")) return 0;
    const stems = stemsIn(block.name ?? "");
    const shared = countShared(stems, topic.stems);
    return shared / stems.size > 0.6 ? shared : 0;
  });
  for (const block of described) {
    wishes.add("likely", site.listing, definitionSpans(site, block, topic, 30));
  }
}
