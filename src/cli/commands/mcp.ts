import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { LIMITS } from "../../core/limits.js";
import { createServer } from "../../mcp/server.js";
import { type ModelFlags, modelOptionsOf } from "../flags.js";
import { ownSecrets } from "../io.js";
import { VERSION } from "../version.js";

export async function run(_argument: undefined, flags: ModelFlags): Promise<number> {
  const transport = new StdioServerTransport(undefined, undefined, { maxBufferSize: LIMITS.input.max });
  await createServer(VERSION, modelOptionsOf(flags), ownSecrets()).connect(transport);
  return 0;
}
