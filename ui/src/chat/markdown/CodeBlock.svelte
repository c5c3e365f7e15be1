<!-- A block of code in a reply, with its language and a way to copy it. -->
<script lang="ts">
  import CopyButton from "../../controls/CopyButton.svelte";
  import Quoted from "../Quoted.svelte";

  let { text, language, quote }: { text: string; language: string; quote?: string } = $props();
</script>

<figure>
  <figcaption class="note">
    <span class="one-line">{language || "Code"}</span>
    <CopyButton {text} label="Copy the code" />
  </figcaption>
  <pre dir="ltr"><code><Quoted {text} {quote} /></code></pre>
</figure>

<style>
  figure {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--ground-quiet);
  }

  figcaption {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding-left: var(--space-3);
    border-bottom: 1px solid var(--line);
  }

  pre {
    margin: 0;
    padding: var(--space-3);
    font: inherit;
    white-space: pre-wrap;
  }
</style>
