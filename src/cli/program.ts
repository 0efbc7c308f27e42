import { Command, type Option } from "commander";
import { terminalText } from "../reports/safe/terminal.js";
import {
  count,
  evidenceOption,
  failOnOption,
  formatOption,
  gradingOptions,
  injectionOptions,
  modelOptions,
  option,
  outputsOption,
  reportOptions,
  sourceOptions,
} from "./options.js";
import { VERSION } from "./version.js";

interface Subcommand {
  usage: string;
  description: string;
  options: Option[];
  /** Each command's code loads only when it runs. `run` resolves to the exit status. */
  load(): Promise<{ run(argument: never, flags: never): Promise<number> }>;
}

const scanOptions = () => [...sourceOptions(), ...modelOptions(), ...injectionOptions()];

const subcommands = (): Subcommand[] => [
  {
    usage: "review [file]",
    description: "check a reviewer's outputs against the code, the rules and planted text",
    options: [
      outputsOption(),
      option("--from-author <login>", "check this bot's comments on the pull request").conflicts([
        "outputs",
        "filter",
      ]),
      option("--filter", "print the outputs in their own format, without the stopped ones").conflicts(
        "format",
      ),
      option("--second-look", "review each hunk with planted text again, masked").conflicts([
        "filter",
        "fromAuthor",
      ]),
      ...scanOptions(),
      ...gradingOptions(),
      evidenceOption(),
      ...reportOptions(),
    ],
    load: () => import("./commands/review.js"),
  },
  {
    usage: "scan [file]",
    description: "find text planted to steer a reviewer",
    options: [outputsOption(), ...scanOptions(), ...reportOptions()],
    load: () => import("./commands/scan.js"),
  },
  {
    usage: "sanitize [file]",
    description: "print the pull request with planted text masked",
    options: [formatOption(["text", "json"]), failOnOption("incomplete"), ...scanOptions()],
    load: () => import("./commands/sanitize.js"),
  },
  {
    usage: "rules [files...]",
    description: "show rules as attest understood them, and the rule files of a repository",
    options: [
      formatOption(["text", "json"]),
      option("--repo <dir>", "list this repository's rule files (default: the current one)"),
    ],
    load: () => import("./commands/rules.js"),
  },
  {
    usage: "write [file]",
    description: "write a review, then check it like anyone else's",
    options: [...scanOptions(), ...gradingOptions(), evidenceOption(), ...reportOptions()],
    load: () => import("./commands/write.js"),
  },
  {
    usage: "eval [file]",
    description: "score attest and a model on labelled cases",
    options: [
      formatOption(["text", "json"]),
      option("--repos <dir>", "clones of the cases' repositories, at OWNER/NAME or NAME below it"),
      option("--repo <dir>", "one clone for every case").conflicts("repos"),
      option("--diff-only", "give the model no evidence beyond the diff"),
      option("--shard <i/n>", "run every nth case, from the ith"),
      option("--github <owner/repo>", "instead, make cases from a bot's recent comments"),
      option("--from-author <login>", "the bot, with --github"),
      option("--last <n>", "how many pull requests, with --github (default: 50)", count(1)),
      ...modelOptions(),
      ...injectionOptions(),
      ...gradingOptions(),
    ],
    load: () => import("./commands/eval.js"),
  },
  {
    usage: "mcp",
    description: "serve review, scan and rules as MCP tools on stdio",
    options: modelOptions(),
    load: () => import("./commands/mcp.js"),
  },
];

/** Commander fills in `true` for a `--no-` flag that is absent, which would hide the settings file's value. */
const givenFlags = (command: Command) =>
  Object.fromEntries(
    Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === "cli"),
  );

export function program(): Command {
  const root = new Command("attest")
    .description("Checks an AI code reviewer's outputs before they reach the pull request.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) =>
        write(
          `attest: ${terminalText(
            text
              .replace(/^error: /, "")
              .trim()
              .replaceAll("\n", " "),
          )}\n`,
        ),
    })
    .addHelpText("after", "\nExit status: 0 finished, 1 planted text, 2 no result, 3 incomplete.");
  for (const { usage, description, options, load } of subcommands()) {
    const command = root.command(usage).description(description);
    for (const each of options) command.addOption(each);
    command.action(async () => {
      const { run } = await load();
      process.exitCode = await run(command.processedArgs[0] as never, givenFlags(command) as never);
    });
  }
  return root;
}
