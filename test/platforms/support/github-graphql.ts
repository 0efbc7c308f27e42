const FORBIDDEN = {
  body: { errors: [{ type: "FORBIDDEN", message: "Resource not accessible by integration" }] },
};

function reviewThreads({ inline }, after = "0") {
  const threads = inline
    .filter(({ in_reply_to_id }) => in_reply_to_id === undefined)
    .map(({ node_id: id, resolved = false }) => ({
      id: `thread-${id}`,
      isResolved: resolved,
      comments: { nodes: [{ id }] },
    }));
  const end = Number(after) + 100;
  return {
    nodes: threads.slice(end - 100, end),
    pageInfo: { hasNextPage: end < threads.length, endCursor: String(end) },
  };
}

/** The four requests that attest makes. A refusal comes with status 200, as GitHub's does. */
export function graphql({ query, variables = {} }, token, state) {
  const answer = (data) => ({ body: { data } });
  const comment = Object.values(state)
    .flat()
    .find(({ node_id }) => node_id === variables.id?.replace("thread-", ""));
  if (query.includes("viewer")) return answer({ viewer: { login: token.login } });
  if (query.includes("reviewThreads")) {
    return answer({ repository: { pullRequest: { reviewThreads: reviewThreads(state, variables.after) } } });
  }
  const isResolving = query.includes("resolveReviewThread");
  if (!(isResolving ? token.resolves : token.writes)) return FORBIDDEN;
  comment[isResolving ? "resolved" : "minimized"] = true;
  return answer({});
}
