import { failuresIn } from "../failures.js";
import type { Reader } from "../reader.js";

/** Lines of errors, or one, saved where a review should be. */
export const read: Reader = (root) => ({ entries: [], failures: failuresIn(root.rows()) });
