<!-- After a large import, offers the few memories that are most worth a look. Declining is fine. -->
<script lang="ts">
  import { formatCount } from "../text/amounts";
  import KeyButton from "./KeyButton.svelte";

  let {
    count,
    onaccept,
    ondecline,
  }: { count: number; onaccept: () => void; ondecline: () => void } = $props();
</script>

<section data-testid="review-offer">
  <div>
    <h2>A quick look at your import</h2>
    <p class="quiet">
      No need to check it all, only the {formatCount(count, "memory")} that
      {count === 1 ? "matters" : "matter"} most.
    </p>
  </div>
  <div class="buttons">
    <KeyButton name="Take a look" key="L" testid="offer-accept" onclick={onaccept} />
    <button type="button" class="button plain" data-testid="offer-decline" onclick={ondecline}>
      No, thanks
    </button>
  </div>
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-3) var(--space-5);
    padding: var(--space-4) var(--inset);
    border-radius: var(--radius-large);
    background: var(--ground-quiet);
  }

  section > :first-child {
    flex: 1 1 16rem;
  }

  p {
    font-size: var(--size-control);
  }
</style>
