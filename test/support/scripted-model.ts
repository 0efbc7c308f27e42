import { MockLanguageModelV3 } from "ai/test";

/** The texts that a prompt fences under `name`, in order. */
export const fenced = (prompt, name) =>
  [...prompt.matchAll(new RegExp(`<<<${name} (\\w+)>>>\\n([^]*?)\\n<<<END \\1>>>`, "g"))].map(
    (match) => match[2],
  );

/**
 * An AI SDK model that answers from `script`, which maps a question's name to a function from the
 * prompt to the list of answers. `model.calls` records each call.
 */
export function scriptedModel(script) {
  const calls = [];
  const model = new MockLanguageModelV3({
    doGenerate: async ({ prompt: messages, responseFormat: { name } }) => {
      const prompt = messages
        .filter(({ role }) => role === "user")
        .flatMap(({ content }) => content.map(({ text }) => text))
        .join("");
      calls.push({ name, prompt });
      if (!script[name]) throw new Error(`The script has no answer to ${name}`);
      const answers = (await script[name](prompt)).map((answer, index) => ({ id: index + 1, ...answer }));
      return {
        content: [{ type: "text", text: JSON.stringify({ answers }) }],
        finishReason: { unified: "stop" },
        usage: { inputTokens: { total: 100 }, outputTokens: { total: 10 } },
        warnings: [],
      };
    },
  });
  return Object.assign(model, { calls });
}
