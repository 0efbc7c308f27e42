import type { ChangedFile } from "../host.js";

export interface ReadFile extends ChangedFile {
  binary?: boolean;
}

/** Git's quoting, without which a file's name could add lines to the diff. */
function quoted(path: string): string {
  const escaped = path.replace(/["\\]|[^ -\u{10FFFF}]/gu, (char) =>
    char < " " ? `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}` : `\\${char}`,
  );
  return escaped === path ? path : `"${escaped}"`;
}

function statusLines({ status, path, oldPath, oldMode, newMode }: ChangedFile): string[] {
  if (status === "added") return [`new file mode ${newMode ?? "100644"}`];
  if (status === "deleted") return [`deleted file mode ${oldMode ?? "100644"}`];
  const modes =
    oldMode && newMode && oldMode !== newMode ? [`old mode ${oldMode}`, `new mode ${newMode}`] : [];
  if (status === "modified") return modes;
  const verb = status === "renamed" ? "rename" : "copy";
  return [...modes, `${verb} from ${quoted(oldPath)}`, `${verb} to ${quoted(path)}`];
}

/** The file as git would write it. One whose patch is still withheld reads as cut off. */
export function diffText(file: ReadFile): string {
  const [a, b] = [quoted(`a/${file.oldPath}`), quoted(`b/${file.path}`)];
  const before = file.status === "added" ? "/dev/null" : a;
  const after = file.status === "deleted" ? "/dev/null" : b;
  const lines = [`diff --git ${a} ${b}`, ...statusLines(file)];
  if (file.binary) lines.push(`Binary files ${before} and ${after} differ`);
  else if (file.patch !== "") lines.push(`--- ${before}`, `+++ ${after}`);
  if (file.patch) lines.push(file.patch.replace(/\n$/, ""));
  return lines.length > 1 ? `${lines.join("\n")}\n` : "";
}
