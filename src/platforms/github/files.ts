import { memoise } from "../../core/memoise.js";
import { PlatformError, TOO_LARGE, unless } from "../errors.js";
import type { Files, Tree } from "../host.js";
import type { GitHub, Repo } from "./client.js";

const LARGEST_FILE = 50_000_000;

export function gitHubFiles(github: GitHub, repo: Repo): Files {
  const tree = memoise(async (commit: string): Promise<Tree> => {
    const route = "GET /repos/{owner}/{repo}/git/trees/{tree_sha}";
    const answer = await unless(
      [404, 422],
      github.request(route, { ...repo, tree_sha: commit, recursive: "1" }),
    );
    const data = answer?.data ?? { tree: [], truncated: true };
    const files = data.tree.filter(({ type }) => type !== "tree");
    const entries = new Map(
      files.map(({ path = "", sha = "", mode = "", size }) => [path, { id: sha, mode, size }]),
    );
    return { entries, complete: !data.truncated };
  });

  /** For a repository too large to list. Its folder is asked, because GitHub follows a link asked for by path. */
  async function lookUp(path: string, ref: string) {
    const folder = path.split("/").slice(0, -1).join("/");
    const request = github.request("GET /repos/{owner}/{repo}/contents/{path}", {
      ...repo,
      path: folder,
      ref,
    });
    const listed = (await unless([404], request))?.data;
    const file = Array.isArray(listed) ? listed.find((entry) => entry.path === path) : undefined;
    return file && { id: file.sha, size: file.size };
  }

  async function download(path: string, commit: string): Promise<Buffer | undefined> {
    const { entries, complete } = await tree(commit);
    const entry = entries.get(path) ?? (complete ? undefined : await lookUp(path, commit));
    if (entry?.size === undefined) return undefined; // A submodule has no size.
    if (entry.size > LARGEST_FILE) throw new PlatformError(`${path} is too large to download.`, TOO_LARGE);
    const { data } = await github.request("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", {
      ...repo,
      file_sha: entry.id,
    });
    return Buffer.from(data.content, "base64");
  }

  return { tree, download };
}
