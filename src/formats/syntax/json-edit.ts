import { createRequire } from "node:module";
import type { Node } from "jsonc-parser";
import { groupBy } from "../../core/collections.js";
import type { Edit } from "../reader.js";

/** Loaded on first use, and synchronously: only filtering and syntax errors need places in the text. */
export const jsonc = (): typeof import("jsonc-parser") => createRequire(import.meta.url)("jsonc-parser");

const endOf = (node: Node): number => node.offset + node.length;

const isRemoval = (edits: readonly Edit[] | undefined, depth: number): boolean =>
  edits?.some(({ path, text }) => path.length === depth && text === undefined) ?? false;

/** `node` as it stands in `json`, with `edits`, whose first `depth` steps lead to it. */
function rewrite(json: string, node: Node, edits: readonly Edit[] | undefined, depth: number): string {
  if (!edits) return json.slice(node.offset, endOf(node));
  const own = edits.find(({ path }) => path.length === depth);
  if (own) return JSON.stringify(own.text);

  const byStep = groupBy(edits, ({ path }) => path[depth]);
  const members = node.children ?? [];
  const steps = members.map((member, index) =>
    member.type === "property" ? member.children?.[0]?.value : index,
  );
  // Of two equal keys, the last is the one that was read.
  const indexOf = new Map(steps.map((step, index) => [step, index]));
  const parts: string[] = [];
  for (const [index, member] of members.entries()) {
    const inside = indexOf.get(steps[index]) === index ? byStep.get(steps[index]) : undefined;
    if (isRemoval(inside, depth + 1)) continue;
    const value = (member.type === "property" && member.children?.[1]) || member;
    const previous = members[index - 1];
    if (previous && parts.length > 0) parts.push(json.slice(endOf(previous), member.offset));
    parts.push(json.slice(member.offset, value.offset), rewrite(json, value, inside, depth + 1));
  }
  for (const [step, [edit]] of byStep) {
    if (!indexOf.has(step)) parts.push(`, ${JSON.stringify(step)}: ${JSON.stringify(edit?.text)}`);
  }

  const [first, last] = [members[0], members.at(-1)];
  if (!first || !last || parts.length === 0) return node.type === "array" ? "[]" : "{}";
  return json.slice(node.offset, first.offset) + parts.join("") + json.slice(endOf(last), endOf(node));
}

/**
 * Edits valid JSON as text, since parsing and printing it would round large integers and reorder keys.
 * One pass makes all the edits; the library's own `modify` parses the text again for each.
 */
export function editJson(json: string, edits: readonly Edit[], depth = 0): string {
  if (isRemoval(edits, depth)) return "";
  const root = edits.length > 0 ? jsonc().parseTree(json) : undefined;
  if (!root) return json;
  return json.slice(0, root.offset) + rewrite(json, root, edits, depth) + json.slice(endOf(root));
}
