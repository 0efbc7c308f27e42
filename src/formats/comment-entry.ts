import type { BotComment } from "./bot-comment.js";
import type { Field } from "./field.js";
import type { Entry, ReadOutput } from "./reader.js";

/** The entry of a comment: it is removed with its last claim, and loses the others one by one. */
export function commentEntry<Output extends ReadOutput>(
  item: Field,
  body: Field,
  comment: BotComment,
  outputs: Output[],
): Entry<Output> {
  return {
    outputs,
    edits(fates) {
      if (fates.every(({ kept, label }) => kept && !label)) return [];
      return fates.some(({ kept }) => kept)
        ? [{ path: body.path, text: comment.rewrite(fates) }]
        : [{ path: item.path }];
    },
  };
}
