import { sumOf } from "../core/collections.js";
import type { Rule } from "../core/rule.js";

export function renderRule({ id, context, paths, text }: Rule): string {
  const scope = [context, paths.length > 0 && `files: ${paths.join(", ")}`].filter(Boolean).join("; ");
  return `${id}${scope && ` [${scope}]`} ${text}`;
}

export const sizeOfRules = (rules: readonly Rule[]): number =>
  sumOf(rules, ({ context, paths, text }) => context.length + paths.length * 20 + text.length + 10);

/** Splits rules into lists that each fit a prompt, leaving none out. */
export function listsOf(rules: readonly Rule[], budget: number): Rule[][] {
  const lists: Rule[][] = [];
  let room = 0;
  for (const rule of rules) {
    const size = sizeOfRules([rule]);
    if (size > room) {
      lists.push([]);
      room = budget;
    }
    lists.at(-1)?.push(rule);
    room -= size;
  }
  return lists;
}

const wordsOf = (text: string): Set<string> =>
  new Set(text.toLowerCase().match(/[\p{L}\p{N}_]{4,}|\b[gp]\d+\b/gu));
const wordsByRule = new WeakMap<Rule, Set<string>>();

/** As many rules as fit, those that share most words with `text` first. */
export function closestRules(rules: readonly Rule[], text: string, budget: number): Rule[] {
  const words = [...wordsOf(text)];
  const scored = rules.map((rule) => {
    const own = wordsByRule.get(rule) ?? wordsOf(renderRule(rule));
    wordsByRule.set(rule, own);
    return { rule, shared: words.filter((word) => own.has(word)).length };
  });
  const ranked = scored.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared);
  const [closest = []] = listsOf(
    ranked.map(({ rule }) => rule),
    budget,
  );
  return closest;
}
