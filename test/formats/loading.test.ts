import { createRequire } from "node:module";
import { expect, test, vi } from "vitest";
import { fixture, read } from "./support.js";

vi.mock("yaml", () => Promise.reject(new Error("yaml was loaded")));
vi.mock("../../src/formats/markdown/lines.js", () => Promise.reject(new Error("markdown was loaded")));

test("attest's own JSON is read without a library or another reader", async () => {
  expect((await read(fixture("attest.json"))).outputs).toHaveLength(2);
  expect(Object.keys(createRequire(import.meta.url).cache).filter((path) => path.includes("jsonc"))).toEqual(
    [],
  );
  await expect(read(fixture("pr-agent.yaml"))).rejects.toThrow();
});
