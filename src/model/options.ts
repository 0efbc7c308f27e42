import { AttestError } from "../core/errors.js";
import { badField, optionalCount, optionalText } from "../core/fields.js";
import type { SdkModel } from "./providers.js";

export interface ModelOptions {
  /** `PROVIDER:NAME`, an AI SDK model, or `none` to run offline. The default is `ATTEST_MODEL`. */
  model?: string | SdkModel;
  baseUrl?: string;
  /** For one call. The default is 120,000. */
  timeoutMs?: number;
  /** Calls under way at once. The default is 8. */
  concurrency?: number;
  /** Requests for one review, retries included. */
  maxCalls?: number;
  /** A folder, or false. The default is the user's cache folder for a named model, and none for an object. */
  cache?: string | false;
  /** The context size of a small model, to which prompts are then fitted. */
  contextTokens?: number;
  /** Sent only when given, as several models refuse one. */
  temperature?: number;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function checkModelOptions(options: ModelOptions): void {
  const { timeoutMs, temperature, cache } = options;
  optionalText("baseUrl", options.baseUrl);
  optionalCount("concurrency", options.concurrency, 1);
  optionalCount("maxCalls", options.maxCalls);
  optionalCount("contextTokens", options.contextTokens, 4096);
  if ((optionalCount("timeoutMs", timeoutMs, 1) ?? 0) > LONGEST_TIMER_MS) {
    throw new AttestError("bad_usage", "The time-out must be under 24 days.");
  }
  if (temperature !== undefined && !(temperature >= 0))
    throw badField("temperature", "0 or more", temperature);
  if (cache !== false) optionalText("cache", cache);
}
