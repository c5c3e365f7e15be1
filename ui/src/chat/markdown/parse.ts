// Reads Markdown into a closed set of pieces. None of them can carry HTML or load anything.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";

type Tag = "p" | "blockquote" | "strong" | "em" | "del" | "code";
type Align = "left" | "center" | "right" | null;

export type Piece =
  | { kind: "text"; text: string }
  | { kind: "element"; tag: Tag; pieces: Piece[] }
  | { kind: "heading"; depth: number; pieces: Piece[] }
  | { kind: "break" | "rule" }
  | { kind: "task"; done: boolean }
  | { kind: "code"; text: string; language: string }
  /** `pieces` is empty where the link's words are its address. */
  | { kind: "link"; address: string; pieces: Piece[] }
  | { kind: "list"; start: number | null; items: Piece[][] }
  | { kind: "table"; align: Align[]; head: Piece[][]; rows: Piece[][][] };

// Far more than a reply has, but an import can hold anything, and the lexer's time grows with the
// square of a paragraph's unmatched emphasis marks.
const MOST_CHARS = 20_000;
const MOST_MARKS = 1_000;
const DEEPEST = 12;
const WEB = ["http:", "https:"];
const REFERENCE = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|(\w+));/gi;
const NAMED = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0" }),
);

/** What is too long or too deeply nested to read comes back as plain text. */
export function parse(source: string): Piece[] {
  if (source.length > MOST_CHARS || source.split(/\n\s*\n/).some(isCrowded))
    return asWritten(source);
  try {
    return read(Lexer.lex(source, { gfm: true, breaks: true }), 0);
  } catch (thrown) {
    if (thrown instanceof RangeError) return asWritten(source);
    throw thrown;
  }
}

export function asWritten(source: string): Piece[] {
  return [{ kind: "element", tag: "p", pieces: [text(source)] }];
}

/** Each run of text, in reading order. */
export function runsOf(pieces: Piece[]): string[] {
  return pieces.flatMap((piece) => {
    if ("text" in piece) return [piece.text];
    if ("pieces" in piece) return runsOf(piece.pieces);
    if (piece.kind === "list") return runsOf(piece.items.flat());
    return piece.kind === "table" ? runsOf([piece.head, ...piece.rows].flat(2)) : [];
  });
}

function isCrowded(paragraph: string): boolean {
  return (paragraph.match(/[*_]+/g)?.length ?? 0) > MOST_MARKS;
}

function read(tokens: Token[], depth: number): Piece[] {
  // No extension is installed, so every token is one of marked's own.
  return (tokens as MarkedToken[]).flatMap((token) =>
    depth > DEEPEST ? text(token.raw) : readToken(token, (inner) => read(inner, depth + 1)),
  );
}

function readToken(token: MarkedToken, inside: (tokens: Token[]) => Piece[]): Piece | Piece[] {
  const cells = (row: Tokens.TableCell[]) => row.map((cell) => inside(cell.tokens));
  switch (token.type) {
    case "space":
    case "def":
      return [];
    case "text":
      if (token.tokens) return inside(token.tokens);
      return text(token.escaped ? token.raw : decode(token.raw));
    case "escape":
      return text(token.text);
    case "html":
      return token.block ? asWritten(token.raw.trimEnd()) : text(token.raw);
    case "paragraph":
      return { kind: "element", tag: "p", pieces: inside(token.tokens) };
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return { kind: "element", tag: token.type, pieces: inside(token.tokens) };
    case "codespan":
      return { kind: "element", tag: "code", pieces: [text(token.text)] };
    case "heading":
      return { kind: "heading", depth: token.depth, pieces: inside(token.tokens) };
    case "br":
      return { kind: "break" };
    case "hr":
      return { kind: "rule" };
    case "checkbox":
      return { kind: "task", done: token.checked };
    case "code":
      return { kind: "code", text: token.text, language: token.lang?.split(/\s/)[0] ?? "" };
    case "link": {
      const words = token.autolink || token.text === token.href ? [] : inside(token.tokens);
      return link(token.autolink ? token.href : decode(token.href), words) ?? text(token.raw);
    }
    case "image": {
      const words = text(token.text ? `Image: ${decode(token.text)}` : "Image");
      return link(decode(token.href), [words]) ?? words;
    }
    case "list":
      return {
        kind: "list",
        start: token.start === "" ? null : token.start,
        items: token.items.map((item) => inside(item.tokens)),
      };
    case "list_item":
      return inside(token.tokens);
    case "table":
      return {
        kind: "table",
        align: token.align,
        head: cells(token.header),
        rows: token.rows.map(cells),
      };
  }
}

function text(text: string): Piece {
  return { kind: "text", text };
}

/** The address is normalised, so that what is shown is what opens, look-alike letters spelled out. */
function link(href: string, pieces: Piece[]): Piece | null {
  let url: URL;
  try {
    url = new URL(href);
  } catch {
    return null;
  }
  // `https://bank.example@other.example` reads as one site and opens another.
  if (!WEB.includes(url.protocol) || url.username || url.password) return null;
  return { kind: "link", address: url.href, pieces };
}

/** marked leaves character references to an HTML parser, which this text never meets. */
function decode(source: string): string {
  return source.replace(REFERENCE, (whole, decimal?: string, hex?: string, name?: string) => {
    if (name) return NAMED.get(name) ?? whole;
    const point = decimal ? Number(decimal) : parseInt(hex ?? "", 16);
    const isCharacter = point > 0 && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
    return isCharacter ? String.fromCodePoint(point) : whole;
  });
}
