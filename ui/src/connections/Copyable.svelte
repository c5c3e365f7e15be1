<!-- Text that is meant for another program, with the button that copies it. -->
<script lang="ts">
  import CopyButton from "../controls/CopyButton.svelte";

  let { text, label, testid }: { text: string; label: string; testid: string } = $props();
</script>

<div>
  <pre class="words" data-testid={testid}>{text}</pre>
  <CopyButton {text} {label} />
</div>

<style>
  div {
    position: relative;
    display: flex;
    align-items: start;
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--ground-quiet);
  }

  pre {
    flex: 1;
    min-width: 0;
    margin: 0.4375rem 0;
    font-family: ui-monospace, monospace;
    font-size: var(--size-small);
    line-height: 1.5;
    user-select: text;
  }
</style>
