// Definitions by the look of a line and blocks by indentation: for search results, for bare hunks and
// for languages without a grammar.
import { RESERVED } from "../words.js";
import type { Block, Span } from "./block.js";

const NAME = String.raw`([\p{L}_$][\p{L}\p{N}_$]*)`;
const TYPES = String.raw`(?:[\w:<>,.?[\]]+[ *&]+)`;
const pattern = (source: string) =>
  new RegExp(
    source.replaceAll("NAME", () => NAME),
    "u",
  );

/** The first that matches decides. They see a line trimmed, shortened and with single spaces. */
const SHAPES: [Block["kind"], RegExp][] = [
  ["function", pattern(String.raw`^func (?:\([^)]*\) )?NAME`)],
  [
    "function",
    pattern(
      String.raw`^(?:[\w()]+ ){0,5}(?:function\*?|func|fn|fun|def|sub|macro_rules!) (?:<[^>]*> )?(?:\w+\.)?NAME`,
    ),
  ],
  [
    "function",
    pattern(String.raw`^(?:\w+ ){0,3}NAME ?[=:] ?(?:async )?(?:function\b|\([^)]*\)[^=]*=>|\w+ =>|\($)`),
  ],
  ["value", pattern("^# ?define NAME")],
  ["type", pattern(String.raw`^typedef [^(]*\( ?[\w ]*\* ?NAME`)],
  ["type", pattern(String.raw`^(?:typedef .*[ *]|\} ?)NAME;`)],
  [
    "type",
    pattern(
      String.raw`^(?:[\w()]+ ){0,5}(?:class|struct|enum|interface|trait|type|record|object|module|protocol|union|message) NAME(?! ?\*| \w+[;,)])`,
    ),
  ],
  ["value", pattern(String.raw`^(?:[\w()]+ ){0,4}(?:const|let|var|val|static) (?:mut )?NAME ?[=:;]`)],
  ["value", pattern("^(?:const|var) NAME")],
  ["function", pattern(String.raw`^${TYPES}{1,8}(?:\w+::)?NAME(?:<[^>]*>)?\((?:.*[^;])?$`)],
  ["function", pattern(String.raw`^NAME(?:<[^>]*>)?\([^()]*\)(?::[^=]*)? ?\{$`)],
  ["value", pattern(String.raw`^${TYPES}{1,8}NAME ?(?:[;[]|=(?!=)|\{ ?get|\(.*\);$)`)],
  [
    "value",
    pattern(
      String.raw`^(?:(?:pub|private|public|protected|readonly) )*(?:self\.|this\.)?NAME\??(?: ?=(?!=)|: )`,
    ),
  ],
  ["value", pattern(String.raw`^NAME (?:\*|\[\]|map\[|chan |func\(|[\w.]+(?: [=/${"`"}]|$))`)],
];
const STATEMENT =
  /^(?:return|await|else|new|throw|raise|yield|if|elif|for|while|switch|case|go|defer|goto|assert|import|from|using|package|with|not|delete|match)\b/;
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?![\w[])|--\s|<!--)/;
const DECORATOR = /^\s*(?:@|#\[|\[[A-Z])/;
const IMPORT =
  /^\s*(?:import\b|from \S+ import\b|(?:pub )?use \w|using [\w. =]+;|#\s*(?:include|import)\b|require(?:_relative|_once)?[ (]|(?:const|let|var) [^=]{1,200}= require\()/;
const MAX_LINE = 160;
const MAX_IMPORT_LINES = 100;

export const looksLikeComment = (line: string): boolean => COMMENT.test(line);
export const looksLikeDecorator = (line: string): boolean => DECORATOR.test(line);

/** Whether a line could list a name as the member of an enum. An argument on its own line looks the same. */
export function mayListMember(line: string, name: string): boolean {
  const text = line.trim();
  const rest = text.slice(name.length, MAX_LINE);
  return (
    /^\p{Lu}/u.test(name) && text.startsWith(name) && /^(?:\(.*\))?(?:[,;]| \{)?(?:$|\s*\/[/*])/.test(rest)
  );
}

/** What a line defines, by the look of it. */
export function definedOn(line: string): Pick<Block, "kind" | "name"> | undefined {
  const text = line.trim().slice(0, MAX_LINE).replace(/\s+/g, " ");
  if (STATEMENT.test(text) || COMMENT.test(text)) return undefined;
  for (const [kind, shape] of SHAPES) {
    const name = shape.exec(text)?.[1];
    if (name && !RESERVED.has(name)) return { kind, name };
  }
  return undefined;
}

/** Each definition runs to the last line that is indented below it, and to the bracket that closes it. */
export function blocksFromText(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  const open: { block: Block; indent: number }[] = [];
  let lastFilled = 0;
  const close = (to: number) => {
    const closed = open.pop();
    if (closed) closed.block.to = to;
  };

  lines.forEach((line, at) => {
    const indent = line.search(/\S/);
    if (indent < 0) return;
    const start = line.slice(indent, indent + MAX_LINE);
    const definition = definedOn(line);
    const isOutsideTheLayout = /^(?:#|\w+:$)/.test(start) && indent === 0 && !definition;
    if (isOutsideTheLayout) return;
    while ((open.at(-1)?.indent ?? -1) > indent) close(lastFilled);
    const sibling = open.at(-1)?.indent === indent ? open.at(-1)?.block : undefined;
    const goesOn = /^(?:\{|where\b|[)\]>}].*[{:(]$|\)$)/.test(start);
    const closes = /^(?:[)\]}]|end\b)/.test(start);
    if (sibling && !goesOn) close(closes ? at : lastFilled);
    if (definition) {
      // In C a type's name follows its closing bracket.
      const block = { ...definition, at, from: closes && sibling ? sibling.from : at, to: at };
      blocks.push(block);
      if (!closes) open.push({ block, indent });
    }
    lastFilled = at;
  });
  while (open.length > 0) close(lastFilled);
  return blocks.sort((a, b) => a.from - b.from);
}

export function importsIn(lines: readonly string[]): Span[] {
  const statements: Span[] = [];
  for (let from = 0; from < lines.length; from++) {
    const first = lines[from] ?? "";
    if (!IMPORT.test(first)) continue;
    const rest = /[({]$/.test(first.trimEnd()) ? lines.slice(from, from + MAX_IMPORT_LINES) : [];
    const to =
      from +
      Math.max(
        0,
        rest.findIndex((line) => /^[)}]/.test(line.trimStart())),
      );
    statements.push({ from, to });
    from = to;
  }
  return statements;
}
