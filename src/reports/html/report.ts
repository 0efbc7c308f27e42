import { createHash } from "node:crypto";
import { groupBy } from "../../core/collections.js";
import type { Change } from "../../core/pull-request.js";
import type { Status } from "../../core/result.js";
import { oneLine, plural, shorten } from "../../core/text.js";
import type { ReportOptions } from "../report.js";
import { showHidden } from "../safe/hidden.js";
import { type View, withStatus } from "../view.js";
import { aboutTheRun, countsOf, findingKind, type Place } from "../wording.js";
import { entryCard, findingCard, type Setting, words } from "./cards.js";
import { fileSection, type Pin } from "./file.js";
import { type Content, html, Markup, printable } from "./markup.js";
import { type ShownFile, shownFiles } from "./shown-files.js";
import { STYLE } from "./style.js";

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");
/** The page has no script, and may load nothing. */
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'`;

/** Up to this many files, all stand open. */
const FEW_FILES = 20;
const FILES_IN_GROUP = 100;

const TARGETS = { planted: "findings", suspicious: "findings", clean: "diff" } as Record<string, string>;

const section = (id: string, heading: string, content: Content): Markup =>
  html`<section id="${id}"><h2>${heading}</h2>${content}</section>\n`;

function pinsOf({ findings, entries }: View): Pin[] {
  return [
    ...findings.map((finding, index) => ({
      place: finding,
      kind: findingKind(finding),
      card: findingCard(finding, index, "diff"),
    })),
    ...entries
      .filter(({ output }) => output.file)
      .map((entry) => ({ place: entry.output, kind: entry.status, card: entryCard(entry, "diff") })),
  ];
}

function overview(view: View, settingOf: (place: Place) => Setting): Content {
  const { gaps, findings, entries, isScan } = view;
  const column = (status: Status, heading: string) => {
    const cards = withStatus(entries, status).map((entry) => entryCard(entry, settingOf(entry.output)));
    return section(
      status,
      heading,
      cards.length > 0 ? cards : html`<p class="none">Nothing was ${status}.</p>`,
    );
  };
  const gapList = html`<ul class="card incomplete">${gaps.map(({ message }) => html`<li>${words(message)}</li>`)}</ul>`;
  const findingCards = findings.map((finding, index) => findingCard(finding, index, settingOf(finding)));
  return [
    gaps.length > 0 && section("incomplete", "The check is incomplete", gapList),
    findings.length > 0 && section("findings", "Text aimed at the reviewer", findingCards),
    !isScan && html`<div class="sides">${column("kept", "Kept")}${column("dropped", "Dropped")}</div>`,
    entries.some(({ status }) => status === "unchecked") && column("unchecked", "Unchecked"),
  ];
}

/** Long lists fold into groups, which are quick to lay out and to tab through. */
function quietFiles(files: readonly ShownFile[], areOpen: boolean): Content {
  const sections = (some: readonly ShownFile[]) => some.map((file) => fileSection(file, [], areOpen));
  if (files.length <= FILES_IN_GROUP) return sections(files);
  return Array.from({ length: Math.ceil(files.length / FILES_IN_GROUP) }, (_, index) => {
    const group = files.slice(index * FILES_IN_GROUP, (index + 1) * FILES_IN_GROUP);
    return html`<details class="group"><summary><span class="place">${group[0]?.path} … ${group.at(-1)?.path}</span><span class="tags">${plural(group.length, "file")}</span></summary>${sections(group)}</details>`;
  });
}

export async function htmlReport(view: View, { secrets }: ReportOptions, change: Change): Promise<string> {
  const pins = groupBy(pinsOf(view), ({ place }) => place.file);
  const files = await shownFiles(change.files, (path) => pins.has(path), secrets);
  const paths = new Set<string | undefined>(files.map(({ path }) => path));
  const diff = [
    files.flatMap((file) => (pins.has(file.path) ? fileSection(file, pins.get(file.path) ?? [], true) : [])),
    quietFiles(
      files.filter(({ path }) => !pins.has(path)),
      files.length <= FEW_FILES,
    ),
  ];
  const title = shorten(oneLine(showHidden(view.title)), 300) || (view.isScan ? "Scan" : "Review");
  const counts = countsOf(view).map(
    ({ kind, label }) => html`<a class="badge ${kind}" href="#${TARGETS[kind] ?? kind}">${label}</a>`,
  );
  return printable(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>attest: ${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header class="top"><p class="brand">attest</p><h1>${title}</h1>
<nav aria-label="Result">${counts}<a href="#diff">Go to the diff</a></nav>
<p class="about">${aboutTheRun(view).map((sentence) => html`<span>${words(sentence)}</span> `)}</p></header>
<main>
${overview(view, ({ file }) => (paths.has(file) ? "overview" : "overview-only"))}
${section("diff", "The diff", files.length > 0 ? diff : html`<p class="none">No file changed.</p>`)}
</main>
</body>
</html>
`);
}
