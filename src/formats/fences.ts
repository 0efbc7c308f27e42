// Replaced by core/fences.ts and suggestions.ts.
export { disarmSuggestions } from "./suggestions.js";
