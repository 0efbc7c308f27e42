import { relative, sep } from "node:path";
import type { ReviewOptions } from "../review/options.js";
import { checkOptionsOf } from "./flags.js";
import type { Inputs } from "./inputs.js";
import { readText } from "./io.js";

export async function reviewOptionsOf({ flags, repository }: Inputs): Promise<ReviewOptions> {
  const files = await Promise.all(
    (flags.evidence ?? []).map(async (path) => [
      relative(repository?.root ?? ".", path).replaceAll(sep, "/"),
      await readText(path),
    ]),
  );
  return { ...checkOptionsOf(flags), repo: repository, files: Object.fromEntries(files) };
}
