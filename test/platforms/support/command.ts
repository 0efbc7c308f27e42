import { attest } from "../../support/cli.js";

/** Starts a fake platform that goes away with the test, and gives it the real command. */
export async function started(start, options, { onTestFinished }) {
  const platform = await start(options);
  onTestFinished(platform.close);
  const run = (args, { env, input } = {}) =>
    attest([...args, ...platform.args], { env: { ...platform.env, ...env }, input });
  return {
    ...platform,
    run,
    post: (outputs, { args = [], env } = {}) =>
      run(["review", "--outputs", "-", "--post", ...args], { env, input: JSON.stringify({ outputs }) }),
    /** attest's comments that hold `words`, the summary aside. */
    saying: (words) => platform.comments().filter(({ body }) => body.includes(words) && !isSummary(body)),
    summaries: () => platform.comments().filter(({ body }) => isSummary(body)),
  };
}

const isSummary = (body) => body.startsWith("<!-- attest:summary ");
