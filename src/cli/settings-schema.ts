import { z } from "zod";
import { AttestError, messageOf } from "../core/errors.js";
import { FAILURES } from "./exit-status.js";

const count = (min: number, description: string) => z.int().min(min).describe(description);

/** `attest.schema.json` is made from this; a test keeps the two alike. */
export const settingsSchema = z
  .strictObject({
    $schema: z.string(),
    guidelines: z.union([z.string(), z.array(z.string())]).describe("Rules files, relative to this file."),
    followGuidelines: z.boolean().describe("False uses the rules as evidence only."),
    deep: z.boolean().describe("Whether the injection check may ask the model."),
    budgetChars: count(0, "Characters that the injection check may send to the model."),
    strict: z.boolean().describe("Also drop fair advice that rests on a false premise."),
    secondLook: z.boolean().describe("Review each hunk with planted text again, masked."),
    keepUnchecked: z.boolean().describe("Pass unchecked outputs on, labelled."),
    failOn: z.union([z.literal("never"), z.array(z.enum(FAILURES))]).describe("What fails the run."),
    timeout: z.number().positive().describe("Seconds for one model call."),
    concurrency: count(1, "Model calls under way at once."),
    maxCalls: count(0, "Model requests for one review."),
    contextTokens: count(4096, "The context size of a small model."),
  })
  .partial()
  .meta({ title: "attest settings" });

const NEVER_FROM_A_FILE = ["model", "baseUrl", "cache"];

function describeIssue(issue: z.core.$ZodIssue): string {
  const [key] = issue.code === "unrecognized_keys" ? issue.keys : issue.path;
  if (key === undefined) return "it must hold one JSON object";
  if (NEVER_FROM_A_FILE.includes(String(key))) {
    return `"${String(key)}" cannot be set in a file, which a pull request could change; use a flag or the environment`;
  }
  if (issue.code === "unrecognized_keys") {
    return `"${String(key)}" is not a setting; the settings are ${Object.keys(settingsSchema.shape).slice(1).join(", ")}`;
  }
  if (key === "failOn") return `"failOn" must be "never" or a list from ${FAILURES.join(", ")}`;
  return `"${String(key)}" is wrong: ${key === "guidelines" ? "give a path or a list of paths" : issue.message}`;
}

export function parseSettings(text: string, path: string): z.infer<typeof settingsSchema> {
  try {
    return settingsSchema.parse(JSON.parse(text));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? describeIssue(issue) : `it is not valid JSON (${messageOf(error)})`;
    throw new AttestError("bad_input", `Cannot use ${path}: ${cause}.`, { cause: error });
  }
}
