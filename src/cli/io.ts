import { readFile, stat, writeFile } from "node:fs/promises";
import type { Readable } from "node:stream";
import { getSystemErrorMap } from "node:util";
import { AttestError, messageOf } from "../core/errors.js";
import { enforceLimit, type Limit } from "../core/limits.js";
import { keysInEnvironment } from "../model/providers.js";
import { maskSecrets } from "../reports/safe/secrets.js";
import { terminalText } from "../reports/safe/terminal.js";

const TOKEN_VARIABLES = ["GITHUB_TOKEN", "GH_TOKEN", "GITLAB_TOKEN", "CI_JOB_TOKEN"];

/** The credentials that this run may hold. They are masked by value, whatever they look like. */
export const ownSecrets = (): string[] => [
  ...keysInEnvironment(),
  ...TOKEN_VARIABLES.flatMap((name) => process.env[name] || []),
];

export const nameOf = (path: string): string => (path === "-" ? "standard input" : path);

function fileError(action: string, error: unknown): AttestError {
  if (error instanceof AttestError) return error;
  const [, cause = messageOf(error)] =
    getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return new AttestError("bad_input", `Cannot ${action}: ${cause}.`, { cause: error });
}

async function readStream(stream: Readable, limit: Limit, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    enforceLimit(limit, size, name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readBytes(path: string, limit: Limit): Promise<Buffer> {
  if (path === "-") return readStream(process.stdin, limit, nameOf(path));
  const info = await stat(path);
  if (!info.isFile()) return readStream((await import("node:fs")).createReadStream(path), limit, path);
  enforceLimit(limit, info.size, path);
  return readFile(path);
}

/** A file's text; `-` is stdin. */
export async function readText(path: string, limit: Limit = "input"): Promise<string> {
  try {
    return new TextDecoder().decode(await readBytes(path, limit));
  } catch (error) {
    throw fileError(`read ${nameOf(path)}`, error);
  }
}

export async function writeText(path: string, text: string): Promise<void> {
  await writeFile(path, text).catch((error) => Promise.reject(fileError(`write ${path}`, error)));
}

// Each write's callback gets its error; without a listener the stream would throw it as well.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

/** A reader that has gone, as `head` does, is no failure. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== "EPIPE" && stream === process.stdout)
        reject(fileError("write the result", error));
      else resolve();
    });
  });
}

export async function warn(message: string): Promise<void> {
  await print(`attest: ${terminalText(await maskSecrets(message, ownSecrets()))}\n`, process.stderr);
}

/** Colour only on a terminal that wants it. */
export const styleFor = (stream: NodeJS.WriteStream) => ({
  colour: stream.isTTY === true && stream.hasColors(),
  width: stream.isTTY ? stream.columns || undefined : undefined,
});
