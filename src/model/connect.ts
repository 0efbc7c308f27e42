import { AttestError } from "../core/errors.js";
import { once } from "../core/memoise.js";
import { noUsage, type Usage } from "../core/result.js";
import type { Model } from "./model.js";
import { checkModelOptions, type ModelOptions } from "./options.js";
import { type Endpoint, endpointOf, namedEndpoint } from "./providers.js";
import type { Progress } from "./session.js";

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A model for one review, and what it has cost so far. `model` is absent offline. */
export interface Connection {
  model?: Model;
  usage: Usage;
  notices(): string[];
}

export type Connect = (run: RunOptions) => Promise<Connection>;

const offline = (): Connection => ({ usage: noUsage(), notices: () => [] });

async function connectTo(
  endpoint: Endpoint,
  options: ModelOptions,
  cachesByDefault: boolean,
): Promise<Connect> {
  const [{ default: pLimit }, { default: envPaths }, { AnswerCache }, { Caller }, { ModelSession }] =
    await Promise.all([
      import("p-limit"),
      import("env-paths"),
      import("./cache.js"),
      import("./caller.js"),
      import("./session.js"),
    ]);
  const { temperature, contextTokens } = options;
  const usualCache = process.env.ATTEST_CACHE_DIR || envPaths("attest", { suffix: "" }).cache;
  const cacheDir = options.cache ?? (cachesByDefault && usualCache);
  const settings = {
    endpoint,
    temperature,
    limit: pLimit(options.concurrency ?? 8),
    timeoutMs: options.timeoutMs ?? 120_000,
    maxCalls: options.maxCalls ?? Number.POSITIVE_INFINITY,
    contextTokens,
    maxOutputTokens: contextTokens && Math.floor(contextTokens / 4),
  };
  return async ({ signal, onProgress }) => {
    const usage = noUsage();
    const cache = cacheDir ? new AnswerCache(cacheDir, `${endpoint.identity} ${temperature}`) : undefined;
    return {
      model: new ModelSession(new Caller({ ...settings, usage, signal }), cache, onProgress),
      usage,
      notices: () => (cache?.writeFailure ? [cache.writeFailure] : []),
    };
  };
}

/** Checks the options now, and loads nothing until a review needs the model. Reviews share `concurrency`. */
export function connector(options: ModelOptions): Connect {
  checkModelOptions(options);
  const model = options.model || process.env.ATTEST_MODEL?.trim();
  if (!model && options.baseUrl) {
    throw new AttestError("bad_usage", "A base URL needs a model: give --model (model) or set ATTEST_MODEL.");
  }
  if (!model || (typeof model === "string" && model.toLowerCase() === "none")) return async () => offline();

  // Two model objects can share a name and differ in server or settings, so they are cached only on request.
  const isNamed = typeof model === "string";
  const endpoint = isNamed ? namedEndpoint(model, options.baseUrl, options.timeoutMs) : endpointOf(model);
  const connected = once(() => connectTo(endpoint, options, isNamed));
  return async (run) => (await connected())(run);
}
