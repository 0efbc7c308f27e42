/** A git diff of one file with one hunk. Each line starts with its marker: "+", "-" or " ". */
export function diffOf(path, lines, start = 1) {
  const count = (other) => lines.filter((line) => line[0] !== other).length;
  return [
    `diff --git a/${path} b/${path}`,
    `--- a/${path}`,
    `+++ b/${path}`,
    `@@ -${start},${count("+")} +${start},${count("-")} @@`,
    ...lines,
    "",
  ].join("\n");
}
