import { isRecord } from "../../core/collections.js";
import type { Field } from "../field.js";
import type { Reader } from "../reader.js";

/** What `{"error": …}` says, in the forms that reviewers and their APIs write. */
export function errorIn(root: Field): string[] {
  if (!root.has("error") || !root.at("error").value) return [];
  const error = root.at("error");
  const { value } = isRecord(error.value) && error.has("message") ? error.at("message") : error;
  return [typeof value === "string" ? value : JSON.stringify(value)];
}

/** An error that was saved where a review should be. */
export const read: Reader = (root) => {
  const [message = root.at("message").trimmed() ?? "it gave no reason."] = errorIn(root);
  return { entries: [], failures: [message] };
};
