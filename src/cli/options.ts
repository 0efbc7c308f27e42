import { InvalidArgumentError, Option } from "commander";
import { REPORT_FORMATS } from "../reports/render.js";
import { FAILURES, type Failure } from "./exit-status.js";
import type { ReportFlags } from "./flags.js";

function checked<Value>(value: Value, isValid: boolean, expected: string): Value {
  if (!isValid) throw new InvalidArgumentError(`Give ${expected}.`);
  return value;
}

export const count = (min: number) => (text: string) =>
  checked(Number(text), /^\d+$/.test(text) && Number(text) >= min, `a whole number from ${min} up`);

const seconds = (text: string) => checked(Number(text), Number(text) > 0, "a number of seconds above 0");

const append = (value: string, earlier: string[] = []) => [...earlier, value];

function oneOf<Choice extends string>(text: string, choices: readonly Choice[]): Choice {
  const choice = text.trim().toLowerCase() as Choice;
  return checked(choice, choices.includes(choice), `one of ${choices.join(", ")}`);
}

const failures = (text: string): Failure[] =>
  text.trim().toLowerCase() === "never" ? [] : text.split(",").map((name) => oneOf(name, FAILURES));

function furtherReport(text: string, earlier: ReportFlags["also"] = []) {
  const [, format = "", path = ""] = /^([^=]*)=(.+)$/.exec(text) ?? [];
  return [
    ...earlier,
    { path: checked(path, path !== "", "FORMAT=FILE"), format: oneOf(format, REPORT_FORMATS) },
  ];
}

export function option(
  flags: string,
  description: string,
  parse?: (text: string, earlier: never) => unknown,
): Option {
  const created = new Option(flags, description);
  return parse ? created.argParser(parse as (text: string, earlier: unknown) => unknown) : created;
}

const group = (heading: string, options: Option[]) => options.map((each) => each.helpGroup(heading));

export const formatOption = (formats: readonly string[]) =>
  option("--format <format>", formats.join(", "), (text) => oneOf(text, formats));

export const failOnOption = (usual: string) =>
  option(
    "--fail-on <list>",
    `what fails the run: ${FAILURES.join(", ")}, or never (default: ${usual})`,
    failures,
  );

export const outputsOption = () =>
  option("--outputs <file>", "the reviewer's outputs, in any format that attest reads; - is stdin");

export const sourceOptions = () =>
  group("The pull request:", [
    option("--diff <file>", "a unified diff; - is stdin"),
    option("--repo <dir>", "a git repository: the source with --base, evidence otherwise"),
    option("--base <ref>", "diff from the merge base with this ref"),
    option("--head <ref>", "the pull request's last commit (default: HEAD)"),
    option("--github <owner/repo#n>", "a GitHub pull request").conflicts(["diff", "gitlab", "base", "head"]),
    option("--gitlab <group/project!n>", "a GitLab merge request").conflicts(["diff", "base", "head"]),
    option("--config <file>", "settings (default: attest.config.json, if there is one)"),
    option("--no-config", "read no settings file"),
  ]);

export const modelOptions = () =>
  group("The model:", [
    option(
      "--model <provider:name>",
      "anthropic, openai, google or compatible; none is offline (default: ATTEST_MODEL)",
    ),
    option("--base-url <url>", "the provider's address; compatible needs one"),
    option("--timeout <seconds>", "for one call (default: 120)", seconds),
    option("--concurrency <n>", "calls under way at once (default: 8)", count(1)),
    option("--max-calls <n>", "requests for one review", count(0)),
    option("--context-tokens <n>", "fit prompts to a small model's context", count(4096)),
    option("--temperature <t>", "sent only when given", Number),
    option("--no-cache", "neither read nor save answers"),
  ]);

export const injectionOptions = () =>
  group("Checks:", [
    option("--no-deep", "ask no model about planted text"),
    option("--budget-chars <n>", "characters that the injection check may send (default: 8000)", count(0)),
  ]);

export const gradingOptions = () =>
  group("Checks:", [
    option("-g, --guidelines <file>", "the team's rules; repeatable", append),
    option("--no-follow", "use the rules as evidence only"),
    option("--strict", "also drop fair advice that rests on a false premise"),
  ]);

export const evidenceOption = () =>
  option("--evidence <file>", "a file that the reviewer read; repeatable", append).helpGroup("Checks:");

export const reportOptions = () =>
  group("The result:", [
    formatOption(REPORT_FORMATS),
    option("--also <format=file>", "write a further report; repeatable", furtherReport),
    failOnOption("payload,compromised,incomplete"),
    option("--keep-unchecked", "pass unchecked outputs on, labelled"),
    option("--post", "post to the pull request; without it nothing is written there"),
  ]);
