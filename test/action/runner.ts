import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "../support/cli.js";
import { writeFiles } from "../support/files.js";

export const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

/** Stands in for npm, so that no test needs a registry: it notes where it ran, and "builds" from this checkout. */
const NPM = `#!/bin/sh
echo "$PWD $*" >> "$RUNNER_TEMP/../npm.log"
case "$1" in
  ci) ln -s "${ROOT}node_modules" node_modules ;;
  run) ln -s "${ROOT}dist" dist ;;
esac
`;

/** The part of the expression language that action.yml uses. */
function evaluate(expression, contexts) {
  const lookUp = (path) => path.split(".").reduce((value, key) => value?.[key], contexts) ?? "";
  const code = expression.replace(/\b(?:inputs|github|steps)(?:\.[\w-]+)*/g, 'lookUp("$&")');
  return new Function("lookUp", "toJSON", "always", `return ${code}`)(lookUp, JSON.stringify, () => true);
}

/** The annotations that GitHub's runner would take from a log, and any other command that it would obey. */
function commandsIn(log) {
  let resume = "";
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, name, properties = "", message] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)/.exec(line) ?? /##\[([\w-]+)(.*?)\](.*)/.exec(line) ?? [];
    if (resume) resume = name === resume ? "" : resume;
    else if (name === "stop-commands") resume = message;
    else if (name)
      return { name, message, ...Object.fromEntries(properties.split(",").map((pair) => pair.split("="))) };
    return [];
  });
}

/** Runs action.yml's steps as a runner would, against a fake GitHub. Each `run` is a new job with the same cache. */
export function fakeRunner(github, { realNpm = false } = {}) {
  const root = mkdtempSync(join(tmpdir(), "attest-runner-"));
  const [temp, workspace, bin] = ["temp", "workspace", "bin"].map((name) => join(root, name));
  const cache = new Map();
  mkdirSync(bin);
  if (!realNpm) writeFileSync(join(bin, "npm"), NPM, { mode: 0o755 });
  // The action takes npm from beside its Node, which must then seem to be in this folder.
  if (!realNpm)
    writeFileSync(
      join(bin, "node"),
      `#!/bin/sh\n[ "$1" = -e ] && echo "$0" || exec "${process.execPath}" "$@"\n`,
      { mode: 0o755 },
    );
  const read = (name) => (existsSync(join(root, name)) ? readFileSync(join(root, name), "utf8") : "");
  const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true });

  function useCache(uses, { key, path }) {
    if (uses.startsWith("actions/cache/save@")) {
      cache.set(key, join(root, `cache-${cache.size}`));
      copy(path, cache.get(key));
      return {};
    }
    const found = [...cache.keys()].findLast((saved) => saved.startsWith(key));
    if (found) copy(cache.get(found), path);
    return { "cache-hit": found && String(found === key) };
  }

  async function runScript(script, cwd, env) {
    writeFiles(root, { script, output: "" });
    const child = spawn("bash", ["--noprofile", "--norc", "-e", "-o", "pipefail", join(root, "script")], {
      cwd,
      env,
    });
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
    const [status] = await once(child, "close");
    return {
      status,
      log,
      outputs: Object.fromEntries(
        [...read("output").matchAll(/^(.+?)=(.*)$/gm)].map((match) => match.slice(1)),
      ),
    };
  }

  async function run(
    given,
    {
      files = {},
      env = {},
      eventName = "pull_request",
      event = { pull_request: { number: 1, head: { sha: github.branch.head } } },
    } = {},
  ) {
    for (const dir of [temp, workspace]) {
      rmSync(dir, { recursive: true, force: true });
      mkdirSync(dir);
    }
    writeFiles(workspace, files);
    writeFiles(root, { event: JSON.stringify(event), summary: "" });
    const { GITHUB_TOKEN: token, ...urls } = github.env;
    const contexts = { github: { action_path: ROOT, token, job: "review", event }, steps: {} };
    const expand = (text) =>
      text.replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts));
    const expandAll = (values = {}, field) =>
      Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, expand((field ? value[field] : value) ?? "")]),
      );
    contexts.inputs = { ...expandAll(ACTION.inputs, "default"), ...given };
    const variables = {
      ...process.env,
      ...urls,
      PATH: bin + delimiter + process.env.PATH,
      GITHUB_SERVER_URL: github.origin,
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_WORKSPACE: workspace,
      GITHUB_EVENT_NAME: eventName,
      GITHUB_EVENT_PATH: join(root, "event"),
      GITHUB_OUTPUT: join(root, "output"),
      GITHUB_STEP_SUMMARY: join(root, "summary"),
      GITHUB_RUN_ID: "7",
      GITHUB_RUN_ATTEMPT: "1",
      RUNNER_TEMP: temp,
      RUNNER_TOOL_CACHE: join(root, "tools"),
      RUNNER_OS: "Linux",
      RUNNER_ARCH: "X64",
      ...env,
    };

    let [status, log] = [0, ""];
    for (const step of ACTION.runs.steps) {
      if ((status !== 0 && !step.if?.includes("always()")) || !evaluate(step.if ?? "true", contexts))
        continue;
      const done = step.uses
        ? { status: 0, log: "", outputs: useCache(step.uses, expandAll(step.with)) }
        : await runScript(expand(step.run), expand(step["working-directory"] ?? workspace), {
            ...variables,
            ...expandAll(step.env),
          });
      contexts.steps[step.id] = done;
      status ||= done.status;
      log += done.log;
    }
    return {
      status,
      log,
      commands: commandsIn(log),
      summary: read("summary"),
      outputs: expandAll(ACTION.outputs, "value"),
    };
  }

  return {
    run,
    root,
    npmRuns: () => read("npm.log").split("\n").filter(Boolean),
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}
