const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;

/** A path as git writes it in a diff's headers, so that it can neither end its line nor add one. */
export function gitQuoted(path: string): string {
  const escaped = path.replace(/[^ -~\u0080-\uffff]|["\\]/g, octal);
  return escaped === path ? path : `"${escaped}"`;
}
