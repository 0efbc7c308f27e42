import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";

export interface Measure {
  ms: number;
  peakMb: number;
}

const REPORT_PEAK = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

export interface Run {
  args: string[];
  env?: Record<string, string>;
  /** Drives the process and returns its own timing. Without it, the whole process is timed. */
  drive?: (child: ReturnType<typeof spawn>) => Promise<number>;
}

/** Runs Node in a process of its own, so that start-up and peak memory are real. */
export async function measure({ args, env, drive }: Run, cwd: string): Promise<Measure> {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_PEAK, ...args], {
    cwd,
    env: { ...process.env, ATTEST_MODEL: "none", ...env },
    stdio: ["pipe", drive ? "pipe" : "ignore", "pipe", "pipe"],
  });
  const [ownMs, errors, peakKb, [status]] = await Promise.all([
    drive?.(child),
    text(child.stderr as Readable),
    text(child.stdio[3] as Readable),
    once(child, "close"),
  ]);
  if (status !== 0) throw new Error(`node ${args.join(" ")} ended with ${status}: ${errors}`);
  return { ms: ownMs ?? performance.now() - start, peakMb: Number(peakKb) / 1024 };
}
