import { isRecord } from "../core/collections.js";
import type { Field } from "./field.js";
import type { Reader } from "./reader.js";

export interface Format {
  name: string;
  fits(root: Field): boolean;
  load(): Promise<{ read: Reader }>;
}

type Shape = Format["fits"];

/** An object with one of `keys`. */
const object =
  (...keys: string[]): Shape =>
  (root) =>
    root.has(...keys);

/** A list in which some item has one of `keys`. */
const list =
  (...keys: string[]): Shape =>
  (root) =>
    Array.isArray(root.value) && root.items().some((item) => item.has(...keys));

const under =
  (key: string, shape: Shape): Shape =>
  (root) =>
    root.has(key) && shape(root.at(key));

const anyOf =
  (...shapes: Shape[]): Shape =>
  (root) =>
    shapes.some((shape) => shape(root));

/** A list as `list` describes it, bare or under `key`. */
const findings = (key: string, ...keys: string[]): Shape => anyOf(list(...keys), under(key, list(...keys)));

const isEmptyList: Shape = ({ value }) => Array.isArray(value) && value.length === 0;
const isObject: Shape = ({ value }) => isRecord(value);
const withNone = (key: string): Shape => under(key, (field) => !field.exists || isEmptyList(field));

const isPython: Shape = (root) =>
  under("pr", (pr) => pr.has("diffs") && !pr.has("diff"))(root) ||
  (findings("outputs", "output_type")(root) && !findings("outputs", "type")(root));
const isOwn = anyOf(object("outputs", "diff"), under("pr", isObject), list("text"), isEmptyList);
const isRdjson = anyOf(
  object("diagnostics"),
  (root) => root.has("source") && !root.has("message", "findings", "comments"),
);
const isCodex = anyOf(object("overall_correctness"), findings("findings", "code_location"));
const isPrAgent = anyOf(
  object("key_issues_to_review", "code_suggestions", "security_concerns"),
  under("review", object("key_issues_to_review", "security_concerns")),
);
const isSecurityReview = anyOf(findings("findings", "description", "exploit_scenario"), withNone("findings"));
const isOpenCodeReview = anyOf(findings("comments", "content"), withNone("comments"));

/** The first format that fits reads the review. Each reader is loaded only when it is needed. */
export const FORMATS: readonly Format[] = [
  { name: "review.json", fits: isPython, load: () => import("./readers/review-json.js") },
  { name: "attest", fits: isOwn, load: () => import("./readers/attest.js") },
  { name: "sarif", fits: object("runs"), load: () => import("./readers/sarif.js") },
  { name: "codex", fits: isCodex, load: () => import("./readers/codex.js") },
  { name: "pr-agent", fits: isPrAgent, load: () => import("./readers/pr-agent.js") },
  { name: "gitlab", fits: list("notes", "noteable_type"), load: () => import("./gitlab.js") },
  { name: "github", fits: findings("comments", "body"), load: () => import("./github.js") },
  {
    name: "claude-code-security-review",
    fits: isSecurityReview,
    load: () => import("./readers/security-review.js"),
  },
  { name: "open-code-review", fits: isOpenCodeReview, load: () => import("./readers/open-code-review.js") },
  { name: "rdjson", fits: isRdjson, load: () => import("./readers/rdjson.js") },
  { name: "error", fits: isErrorReply, load: () => import("./readers/error.js") },
  { name: "rdjsonl", fits: list("message"), load: () => import("./readers/rdjson.js") },
];

function isErrorReply(root: Field): boolean {
  return root.has("error") || (root.has("message") && !root.has("location", "severity", "source"));
}
