<!-- A reply's Markdown, set as text. -->
<script lang="ts">
  import { splitAt } from "../quote";
  import { asWritten, parse, runsOf } from "./parse";
  import Pieces from "./Pieces.svelte";

  let { source, quote }: { source: string; quote?: string } = $props();

  // Each change of the vault brings a new copy of the turn. Only new words need parsing.
  const text = $derived(source);
  const pieces = $derived.by(() => {
    const parsed = parse(text);
    // A quote that reaches across formatting can be marked only in the text as it was written.
    const isSplit =
      splitAt(text, quote) !== null && !runsOf(parsed).some((run) => splitAt(run, quote));
    return isSplit ? asWritten(text) : parsed;
  });
</script>

<div class="markdown" data-testid="reply"><Pieces {pieces} {quote} /></div>

<style>
  .markdown {
    overflow-wrap: anywhere;
    line-height: 1.6;
  }

  .markdown :global {
    :is(p, ul, ol, blockquote, hr, figure, .table, [role="heading"]):not(:first-child) {
      margin-top: var(--space-3);
    }

    p,
    li,
    th,
    td {
      unicode-bidi: plaintext;
    }

    p {
      white-space: pre-wrap;
    }

    strong,
    th,
    [role="heading"] {
      font-weight: 600;
    }

    .large {
      font-size: var(--size-large);
    }

    ul,
    ol {
      padding-inline-start: 1.75em;
      list-style: revert;
    }

    li + li,
    li > :is(ul, ol):not(:first-child) {
      margin-top: var(--space-1);
    }

    ul > li:has(> [role="img"]) {
      list-style: none;
    }

    li::marker {
      color: var(--text-quiet);
    }

    blockquote {
      padding-inline-start: var(--space-3);
      border-inline-start: 3px solid var(--line-strong);
      color: var(--text-quiet);
    }

    hr {
      margin-bottom: 0;
      border: 0;
      border-top: 1px solid var(--line);
    }

    code {
      font-family: ui-monospace, "DejaVu Sans Mono", Consolas, monospace;
      font-size: 0.9em;
    }

    :not(pre) > code {
      padding: 0.1em 0.35em;
      border-radius: 4px;
      background: var(--ground-hover);
    }

    .table {
      overflow-x: auto;
    }

    table {
      border-collapse: collapse;
      overflow-wrap: normal;
    }

    th,
    td {
      padding: var(--space-1) var(--space-4) var(--space-1) 0;
      border-bottom: 1px solid var(--line);
      text-align: start;
      vertical-align: top;
    }

    .center {
      text-align: center;
    }

    .right {
      text-align: right;
    }
  }
</style>
