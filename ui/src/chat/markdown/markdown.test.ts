// Markdown becomes formatting, and nothing in it becomes HTML, a request or a hidden address.
import { render } from "svelte/server";
import { expect, test } from "vitest";
import Markdown from "./Markdown.svelte";
import { parse, runsOf } from "./parse";

/** The elements that the component builds, without their attributes. */
function built(source: string, quote?: string): string {
  const { body } = render(Markdown, { props: { source, quote } });
  return body
    .replace(/<!--.*?-->/gs, "")
    .replace(/<(\w+) [^>]*>/g, "<$1>")
    .replace(/^<div>|<\/div>$/g, "");
}

test.each([
  ["**a** *b* ~~c~~ `d`", "<p><strong>a</strong> <em>b</em> <del>c</del> <code>d</code></p>"],
  ["one\ntwo\n\nthree", "<p>one<br/>two</p><p>three</p>"],
  ["- a\n  1. b\n- c", "<ul><li>a<ol><li>b</li></ol></li><li>c</li></ul>"],
  ["> a\n\n---", "<blockquote><p>a</p></blockquote><hr/>"],
  [
    "\\*a\\* &amp; &#233; &bogus; &constructor;",
    "<p>*a* &amp; é &amp;bogus; &amp;constructor;</p>",
  ],
  ["`&amp;` &#xD800;", "<p><code>&amp;amp;</code> &amp;#xD800;</p>"],
])("%j is formatted", (source, html) => {
  expect(built(source)).toBe(html);
});

test("a table keeps its columns, and a list its first number", () => {
  expect(parse("|a|b|\n|-|-:|\n|1|2|\n\n7. c")).toMatchObject([
    { kind: "table", align: [null, "right"], rows: [[[{ text: "1" }], [{ text: "2" }]]] },
    { kind: "list", start: 7 },
  ]);
});

test.each([
  "<script>alert(1)</script>",
  "Look <img src=x onerror=alert(1)> here",
  '<a href="https://example.org">here</a>',
  "<style>p { display: none }</style>",
  "a <!-- hidden --> b",
  "<iframe src='https://example.org'",
])("%j stays text", (source) => {
  expect(built(source).replace(/<\/?(p|span)>/g, "")).not.toContain("<");
  if (!source.includes("'https")) expect(runsOf(parse(source)).join("")).toBe(source);
});

test("a link shows where it leads, and is no anchor", () => {
  expect(built("[https://bank.example](https://other.example/a?b=1&amp;c)")).toBe(
    "<p>https://bank.example (<span>https://other.example/a?b=1&amp;c</span>)</p>",
  );
  expect(built("See www.example.org.")).toBe("<p>See <span>http://www.example.org/</span>.</p>");
  expect(built("<https://exаmple.org>")).toContain("https://xn--");
});

test.each([
  "[a](javascript:alert(1))",
  "[a](file:///etc/passwd)",
  "[a](data:text/html,b)",
  "[a](/relative)",
  "[a](https://bank.example@other.example)",
])("%j is no link", (source) => {
  expect(built(source)).toBe(`<p>${source}</p>`);
});

test("an image is named and never loaded", () => {
  expect(built("![A cat](https://example.org/cat.png)")).toBe(
    "<p>Image: A cat (<span>https://example.org/cat.png</span>)</p>",
  );
  expect(built("![](data:image/png;base64,AAAA)")).toBe("<p>Image</p>");
});

test("a reply can be shown at every point of its streaming, and loses no word", () => {
  const reply =
    "# Soup\n\n1. **Chop** the [leek](https://a.example)\n\n```sh\nstir <pot>\n```\n|x|\n|-|\n|y|";
  for (let end = 1; end <= reply.length; end += 1) {
    const shown = built(reply.slice(0, end));
    for (const word of ["Soup", "Chop", "leek", "stir"])
      expect(shown.includes(word)).toBe(reply.slice(0, end).includes(word));
  }
});

test.each([
  ["long", "**a** ".repeat(4000)],
  ["crowded with marks", "_a*".repeat(6000)],
  ["nested past the stack", "> ".repeat(9000) + "a"],
])("a text that is too %s is shown as written", (_name, source) => {
  expect(runsOf(parse(source)).join("")).toContain(source.slice(100));
});

test("a quote is marked, in the plain text if it reaches across formatting", () => {
  expect(built("Try **Harbour Lights**", "harbour")).toBe(
    "<p>Try <strong><mark>Harbour</mark> Lights</strong></p>",
  );
  expect(built("Try **Harbour** now", "Try **Harbour**")).toBe(
    "<p><mark>Try **Harbour**</mark> now</p>",
  );
});
