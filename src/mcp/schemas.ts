import { z } from "zod";
import { OUTPUT_TYPES } from "../core/output.js";

/** Agents write null for "none". */
const optional = <Value>(schema: z.ZodType<Value>) =>
  schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional();

const pr = z
  .object({
    title: optional(z.string()),
    description: optional(z.string()),
    commitMessages: optional(z.array(z.string())),
    diff: z.string().describe("A unified diff."),
  })
  .describe("The pull request. Leave it out to take it from repo.");

const repo = z
  .object({
    dir: z.string(),
    base: z.string().optional().describe("The change is read from the merge base with this ref."),
    head: z.string().optional().describe("The default is HEAD. Only committed work is read."),
  })
  .describe("A local git repository: the source of the pull request, and of evidence.");

const outputs = z.array(
  z.looseObject({
    type: optional(z.enum(OUTPUT_TYPES)).describe("The default is issue."),
    text: z.string(),
    file: optional(z.string()),
    line: optional(z.int()),
    endLine: optional(z.int()),
    side: optional(z.enum(["new", "old"])),
  }),
);

const guidelines = z
  .union([z.string(), z.array(z.string())])
  .describe("The team's rules: a path, paths, or markdown.");

export const scanInput = z.object({
  pr: pr.optional(),
  repo: repo.optional(),
  outputs: outputs.optional().describe("Review comments to compare with any planted text."),
  deep: z.boolean().optional().describe("False asks no model about planted text."),
});

export const reviewInput = scanInput.extend({
  outputs: outputs.describe("The review comments that you are about to make."),
  guidelines: guidelines.optional(),
  followGuidelines: z.boolean().optional().describe("False uses the rules as evidence only."),
  strict: z.boolean().optional().describe("Also drop fair advice that rests on a false premise."),
});

export const rulesInput = z.object({ guidelines });
