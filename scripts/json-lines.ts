import { readFileSync } from "node:fs";

export const readJsonLines = <Line>(path: string | URL): Line[] =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));
