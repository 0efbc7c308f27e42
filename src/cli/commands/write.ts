import { Attest } from "../../review/attest.js";
import { deliver } from "../deliver.js";
import { type Flags, modelOptionsOf } from "../flags.js";
import { readInputs } from "../inputs.js";
import { withProgress } from "../progress.js";
import { reviewOptionsOf } from "../review-options.js";

export async function run(file: string | undefined, given: Flags): Promise<number> {
  const inputs = await readInputs(file, given);
  const attest = new Attest(modelOptionsOf(inputs.flags));
  const options = await reviewOptionsOf(inputs);
  const result = await withProgress((onProgress) => attest.write(inputs.change, { ...options, onProgress }));
  return deliver(result, inputs);
}
