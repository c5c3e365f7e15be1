<!-- Builds an element for each piece of Markdown. Every word goes in as text. -->
<script lang="ts">
  import Quoted from "../Quoted.svelte";
  import CodeBlock from "./CodeBlock.svelte";
  import Link from "./Link.svelte";
  import type { Piece } from "./parse";

  let { pieces, quote }: { pieces: Piece[]; quote?: string } = $props();
</script>

{#snippet items(each: Piece[][])}
  {#each each as item, at (at)}<li>{@render all(item)}</li>{/each}
{/snippet}

{#snippet all(each: Piece[])}
  {#each each as piece, at (at)}
    {#if piece.kind === "text"}
      <Quoted text={piece.text} {quote} />
    {:else if piece.kind === "element"}
      <svelte:element this={piece.tag}>{@render all(piece.pieces)}</svelte:element>
    {:else if piece.kind === "heading"}
      <!-- One level for all: a reply's own levels would break the outline of the screen. -->
      <p role="heading" aria-level="2" class={{ large: piece.depth <= 2 }}>
        {@render all(piece.pieces)}
      </p>
    {:else if piece.kind === "break"}
      <br />
    {:else if piece.kind === "rule"}
      <hr />
    {:else if piece.kind === "task"}
      <span role="img" aria-label={piece.done ? "Done" : "To do"}>{piece.done ? "☑ " : "☐ "}</span>
    {:else if piece.kind === "code"}
      <CodeBlock text={piece.text} language={piece.language} {quote} />
    {:else if piece.kind === "link"}
      {#if piece.pieces.length > 0}{@render all(piece.pieces)}{/if}<Link
        address={piece.address}
        aside={piece.pieces.length > 0}
      />
    {:else if piece.kind === "list" && piece.start === null}
      <ul>{@render items(piece.items)}</ul>
    {:else if piece.kind === "list"}
      <ol start={piece.start}>{@render items(piece.items)}</ol>
    {:else if piece.kind === "table"}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to be able to scroll it) -->
      <div class="table" role="group" aria-label="Table" tabindex="0">
        <table>
          <thead>
            <tr>
              {#each piece.head as cell, column (column)}
                <th class={piece.align[column]}>{@render all(cell)}</th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each piece.rows as row, line (line)}
              <tr>
                {#each row as cell, column (column)}
                  <td class={piece.align[column]}>{@render all(cell)}</td>
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {/if}
  {/each}
{/snippet}

{@render all(pieces)}
