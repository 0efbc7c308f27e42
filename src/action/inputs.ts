import { resolve } from "node:path";
import { AttestError } from "../core/errors.js";

export interface Inputs {
  /** The arguments of the command, without the pull request and the reports. */
  args: string[];
  pullRequest: string;
  hasOutputsFile: boolean;
  isFromAuthor: boolean;
  post: boolean;
}

const COMMANDS = ["review", "scan", "write"];
const AS_FLAGS = ["model", "base-url", "from-author", "config", "fail-on"];

const badInput = (message: string) => new AttestError("bad_usage", message);

/** `given` is the step's `inputs`. The runner does not enforce `required`, so this does. */
export function readInputs(given: Record<string, string | undefined>, workspace: string): Inputs {
  const text = (name: string) => given[name]?.trim() ?? "";
  const isOn = (name: string) => {
    if (!/^(?:true|false|)$/i.test(text(name))) throw badInput(`The input "${name}" must be true or false.`);
    return text(name).toLowerCase() === "true";
  };
  if (!text("model"))
    throw badInput('The input "model" is required: PROVIDER:NAME, or none for the offline checks.');

  const [outputs, author, post] = [text("outputs"), text("from-author"), isOn("post")];
  const command = text("command").toLowerCase() || (outputs || author ? "review" : "scan");
  if (!COMMANDS.includes(command))
    throw badInput(`The input "command" must be one of ${COMMANDS.join(", ")}.`);
  if (command === "review" && !outputs && !author)
    throw badInput('A review needs the input "outputs" or "from-author".');

  const guidelines = text("guidelines")
    .split("\n")
    .map((path) => path.trim())
    .filter(Boolean);
  // With "=", no value can be taken for a flag.
  const args = [
    command,
    ...AS_FLAGS.filter(text).map((name) => `--${name}=${text(name)}`),
    ...guidelines.map((path) => `--guidelines=${path}`),
    ...(outputs ? [`--outputs=${resolve(workspace, outputs)}`] : []),
    ...(post ? ["--post"] : []),
    ...(isOn("keep-unchecked") ? ["--keep-unchecked"] : []),
  ];
  return {
    args,
    pullRequest: text("pull-request"),
    hasOutputsFile: outputs !== "",
    isFromAuthor: author !== "",
    post,
  };
}
