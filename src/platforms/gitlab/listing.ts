import type { CommitDiffSchema } from "@gitbeaker/core";
import type { ChangedFile, Listing } from "../host.js";
import type { Place } from "./client.js";

/** The commits that identify one version of a merge request's diff. */
export interface DiffRefs {
  base_sha: string;
  start_sha: string;
  head_sha: string;
}

function patchOf({ diff, collapsed, too_large, renamed_file, a_mode, b_mode }: CommitDiffSchema) {
  if (diff.startsWith("@@")) return diff;
  // GitLab says why a diff is empty from version 18.4 on.
  const isAllThere = diff === "" && collapsed === false && too_large === false;

  return isAllThere && (renamed_file || a_mode !== b_mode) ? "" : undefined;
}

export const changedFile = (entry: CommitDiffSchema): ChangedFile => ({
  path: entry.new_path,
  oldPath: entry.old_path,
  status: entry.new_file
    ? "added"
    : entry.deleted_file
      ? "deleted"
      : entry.renamed_file
        ? "renamed"
        : "modified",
  oldMode: entry.a_mode,
  newMode: entry.b_mode,
  patch: patchOf(entry),
});

/** `count` is the merge request's `changes_count`, which ends in "+" past GitLab's cap. */
export async function listHead(
  { gitlab, project, iid }: Place,
  refs: DiffRefs,
  count: string,
): Promise<Listing> {
  const [diffs, commits] = await Promise.all([
    // Some versions answer 500 to a larger page.
    gitlab.MergeRequests.allDiffs(project, iid, { perPage: 30 }),
    gitlab.MergeRequests.allCommits(project, iid, { perPage: 100 }),
  ]);
  return {
    base: refs.base_sha,
    head: refs.head_sha,
    commitMessages: commits.map(({ message }) => message).reverse(),
    files: diffs.map(changedFile),
    complete: !count.endsWith("+") && diffs.length >= Number(count),
  };
}

export async function listCommit({ gitlab, project }: Place, base: string, head: string): Promise<Listing> {
  const {
    commits = [],
    diffs = [],
    compare_timeout,
  } = await gitlab.Repositories.compare(project, base, head);
  return {
    base,
    head,
    commitMessages: commits.map(({ message, title }) => String(message ?? title)),
    files: diffs.map(changedFile),
    complete: !compare_timeout,
  };
}
