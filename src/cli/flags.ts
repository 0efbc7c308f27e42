import type { ReportFormat } from "../reports/render.js";
import type { Failure } from "./exit-status.js";

export interface SourceFlags {
  diff?: string;
  repo?: string;
  base?: string;
  head?: string;
  github?: string;
  gitlab?: string;
  outputs?: string;
}

export interface ModelFlags {
  model?: string;
  baseUrl?: string;
  timeout?: number;
  concurrency?: number;
  maxCalls?: number;
  cache?: false;
  contextTokens?: number;
  temperature?: number;
}

export interface CheckFlags {
  guidelines?: string[];
  follow?: boolean;
  deep?: boolean;
  budgetChars?: number;
  strict?: boolean;
  secondLook?: boolean;
  evidence?: string[];
}

export interface ReportFlags {
  format?: ReportFormat;
  also?: { format: ReportFormat; path: string }[];
  failOn?: Failure[];
  keepUnchecked?: boolean;
  filter?: boolean;
  post?: boolean;
}

/** A flag that was not given is undefined, so that the settings file can supply it. */
export interface Flags extends SourceFlags, ModelFlags, CheckFlags, ReportFlags {
  config?: string | false;
  fromAuthor?: string;
}

export const modelOptionsOf = (flags: ModelFlags) => ({
  model: flags.model,
  baseUrl: flags.baseUrl,
  timeoutMs: flags.timeout && Math.ceil(flags.timeout * 1000),
  concurrency: flags.concurrency,
  maxCalls: flags.maxCalls,
  cache: flags.cache,
  contextTokens: flags.contextTokens,
  temperature: flags.temperature,
});

export const checkOptionsOf = (flags: CheckFlags) => ({
  guidelines: flags.guidelines,
  followGuidelines: flags.follow,
  deep: flags.deep,
  budgetChars: flags.budgetChars,
  strict: flags.strict,
  secondLook: flags.secondLook,
});

export const scanOptionsOf = (flags: ModelFlags & CheckFlags) => ({
  ...modelOptionsOf(flags),
  deep: flags.deep,
  budgetChars: flags.budgetChars,
  rulesFiles: flags.guidelines,
});
