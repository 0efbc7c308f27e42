import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { program } from "../../../src/cli/program.js";
import { attest } from "../../support/cli.js";

// The pauses between writes are tested in a process of their own.
vi.mock("node:timers/promises", () => ({ setTimeout: async () => undefined }));

/** Runs the command in this process, which spares loading it afresh. One at a time; a failure is thrown. */
async function attestHere(args, { env, input = "" }) {
  const dir = mkdtempSync(join(tmpdir(), "attest-input-"));
  writeFileSync(join(dir, "input"), input);
  const printed = { stdout: "", stderr: "" };
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text, done) => {
      printed[name] += text;
      done?.();
      return true;
    }),
  );
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  try {
    await program().parseAsync(
      args.map((arg) => (arg === "-" ? join(dir, "input") : arg)),
      { from: "user" },
    );
    const result = { status: process.exitCode, ...printed };
    return Object.defineProperty(result, "json", { get: () => JSON.parse(printed.stdout) });
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
    vi.unstubAllEnvs();
    rmSync(dir, { recursive: true });
  }
}

/** Starts a fake platform that goes away with the test, and gives it the command: with `spawn`, the built one. */
export async function started(start, options, { onTestFinished }) {
  const platform = await start(options);
  onTestFinished(platform.close);
  const run = (args, { env, input, spawn } = {}) =>
    (spawn ? attest : attestHere)([...args, ...platform.args], { env: { ...platform.env, ...env }, input });
  return {
    ...platform,
    run,
    post: (outputs, { args = [], ...options } = {}) =>
      run(["review", "--outputs", "-", "--post", ...args], {
        ...options,
        input: JSON.stringify({ outputs }),
      }),
    /** attest's comments that hold `words`, the summary aside. */
    saying: (words) => platform.comments().filter(({ body }) => body.includes(words) && !isSummary(body)),
    summaries: () => platform.comments().filter(({ body }) => isSummary(body)),
  };
}

const isSummary = (body) => body.startsWith("<!-- attest:summary ");
