import { checkCodeInjection } from "../../review/scan.js";
import { deliver } from "../deliver.js";
import { type Flags, scanOptionsOf } from "../flags.js";
import { readInputs } from "../inputs.js";
import { withProgress } from "../progress.js";

export async function run(file: string | undefined, given: Flags): Promise<number> {
  const inputs = await readInputs(file, given);
  const { change, review, flags } = inputs;
  const result = await withProgress((onProgress) =>
    checkCodeInjection(change, review?.outputs, { ...scanOptionsOf(flags), onProgress }),
  );
  return deliver(result, inputs);
}
