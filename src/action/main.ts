import { messageOf } from "../core/errors.js";
import { NO_RESULT, runAction } from "./run.js";
import { annotate } from "./runner.js";

process.exitCode = await runAction().catch((error: unknown) => {
  annotate({ level: "error", message: messageOf(error) });
  return NO_RESULT;
});
