<!-- One line to type, with the buttons that act on it. Enter presses the submit button. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    testid: string;
    value: string;
    onsubmit: () => void;
    children: Snippet;
  }

  let { label, testid, value = $bindable(), onsubmit, children }: Props = $props();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onsubmit();
  }
</script>

<form class="buttons" onsubmit={submit}>
  <input
    class="field"
    dir="auto"
    autocomplete="off"
    data-testid={testid}
    aria-label={label}
    placeholder={label}
    bind:value
  />
  {@render children()}
</form>

<style>
  input {
    flex: 1 1 11rem;
    width: auto;
  }
</style>
