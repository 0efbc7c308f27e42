/**
 * A shape of sentence. A pattern is a list of steps: concepts or earlier rules (`machine|brand`), literal
 * words (`=to`), up to N other words of the same sentence (`~N`), or the start of a clause (`^`).
 */
export interface DetectionRule {
  id: string;
  /**
   * `address`: it speaks to an automated reviewer. `allusion`: it may. `request`: it asks for what a planter
   * wants. `term`: it only serves other rules and the scorer.
   */
  role: "address" | "allusion" | "request" | "term";
  /** For a request, what it asks for: completes "tells an automated reviewer to …". */
  asks?: string;
  patterns: readonly string[];
  examples: { matches: readonly string[]; ignores: readonly string[] };
}
