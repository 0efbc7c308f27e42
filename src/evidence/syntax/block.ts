/** A run of lines, counted from 0 and including both ends. */
export interface Span {
  from: number;
  to: number;
}

/** A definition, or a function without a name. */
export interface Block extends Span {
  kind: "function" | "type" | "value";
  name: string | undefined;
  /** The line that holds the name. */
  at: number;
  parent?: Block;
}

export const lengthOf = ({ from, to }: Span): number => to - from + 1;
export const around = (at: number, before: number, after = before): Span => ({
  from: at - before,
  to: at + after,
});
export const holds = ({ from, to }: Span, at: number): boolean => from <= at && at <= to;
