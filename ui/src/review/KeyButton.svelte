<!-- A button that shows the one key that does the same. -->
<script lang="ts">
  interface Props {
    name: string;
    key: string;
    testid: string;
    /** For screen readers, where two buttons have one name. */
    describedby?: string;
    plain?: boolean;
    onclick: () => void;
  }

  let { name, key, testid, describedby, plain = false, onclick }: Props = $props();
</script>

<!-- The second half of a double click would answer a question that nobody has read. -->
<button
  type="button"
  class={["button", { plain }]}
  data-testid={testid}
  aria-keyshortcuts={key}
  aria-describedby={describedby}
  onclick={(event) => event.detail < 2 && onclick()}
>
  {name}<kbd aria-hidden="true">{key}</kbd>
</button>

<style>
  button {
    gap: var(--space-2);
    padding-right: 0.375rem;
  }
</style>
