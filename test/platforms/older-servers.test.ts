import { describe, expect, test } from "vitest";
import { started } from "./support/command.js";
import { startGitHub } from "./support/github.js";
import { startGitLab } from "./support/gitlab.js";
import { refuse } from "./support/server.js";
import { CART, NO_CHANGE, NULL_USER, PLATFORMS, SHOP } from "./support/shop.js";

const absent = () => refuse(404, "Not Found");
const always = { times: Number.POSITIVE_INFINITY };

async function without(start, endpoints, context, { options = SHOP, answer = absent } = {}) {
  const platform = await started(start, options, context);
  platform.intercept(endpoints, answer, always);
  return platform;
}

test.for([
  ["GitHub without GraphQL", startGitHub, /graphql/, absent],
  ["GitHub that forbids GraphQL", startGitHub, /graphql/, () => refuse(403, "Forbidden")],
  [
    "GitHub with an older schema",
    startGitHub,
    /graphql/,
    () => ({ body: { errors: [{ message: "No field" }] } }),
  ],
  [
    "GitHub with only the common endpoints",
    startGitHub,
    /graphql|user$|compare|\/git\//,
    () => refuse(501, "No"),
  ],
  ["GitHub without a list of commits", startGitHub, /1\/commits/, absent],
  ["GitHub that gives up on the diff", startGitHub, /compare|1\/files/, () => refuse(422, "Taking too long")],
  ["GitLab before 15.7", startGitLab, /diffs$|versions|repository\/tree/, absent],
])("%s takes a review, once", async ([, start, endpoints, answer], context) => {
  const platform = await without(start, endpoints, context, { answer });
  expect((await platform.post([NULL_USER, NO_CHANGE])).stdout).toContain("1 kept · 1 dropped · no planted");
  expect(await platform.post([NULL_USER, NO_CHANGE])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("Nothing new"),
  });
  expect([platform.saying("unknown id").length, platform.summaries().length]).toEqual([1, 1]);
});

test("GitHub without GraphQL: a dropped comment gets its reason once, and stays", async (context) => {
  const platform = await without(startGitHub, /graphql/, context);
  const comment = platform.say("some-bot", NO_CHANGE.text, NO_CHANGE);
  const retract = () => platform.run(["review", "--from-author", "some-bot", "--post"]);
  await retract();
  expect(await retract()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("did not let this token hide"),
  });
  expect([comment.isHidden(), platform.saying("identical to the code").length]).toEqual([false, 1]);
});

test("GitHub that cannot name the token's account trusts only the one that is set", async (context) => {
  const platform = await without(startGitHub, /graphql/, context);
  await platform.post([NULL_USER]);
  await platform.post([NULL_USER], { env: { ATTEST_GITHUB_LOGIN: "our-app[bot]" } });
  expect(platform.saying("unknown id")).toHaveLength(2);
});

test("GitHub without trees still gives the settings and a withheld patch", async (context) => {
  const before = { ...SHOP.before, "attest.config.json": '{ "failOn": ["dropped"] }' };
  const options = { ...SHOP, before, mostPatchBytes: 10 };
  const platform = await without(startGitHub, /\/git\//, context, { options });
  const { status, json } = await platform.post([NO_CHANGE], { args: ["--format", "json"] });
  expect([status, json.incomplete, json.outputs[0].status]).toEqual([1, false, "dropped"]);
});

describe.each(PLATFORMS)("$name", ({ start }) => {
  test("without commit messages gives an incomplete result, whose outputs are judged", async (context) => {
    const platform = await without(start, /commits$|compare/, context);
    expect(await platform.post([NULL_USER])).toMatchObject({
      status: 3,
      stdout: expect.stringContaining("messages were not scanned"),
    });
    expect(platform.saying("unknown id")).toMatchObject([{ file: CART }]);
  });

  test("that cannot list what was said is not written to", async (context) => {
    const platform = await without(start, /^GET .*(comments|discussions)$/, context);
    await expect(platform.post([NULL_USER])).rejects.toThrow("answered 404");
    expect(platform.writes()).toEqual([]);
  });
});
