<!-- How many held memories and conflicts wait. Quiet on purpose: none of them is urgent. -->
<script lang="ts">
  import * as api from "../api";
  import { live } from "../state/changes.svelte";
  import { layout } from "./layout.svelte";

  const MOST = 99;

  // If this fails, so does the Review screen, which says why.
  const count = live(api.reviewCount);
</script>

{#if count.value}
  <span class={["note", { dot: layout.isRail }]}>
    <span class={{ "spoken-only": layout.isRail }} data-testid="review-badge">
      {count.value > MOST ? `${MOST}+` : count.value}
    </span>
    <span class="spoken-only">waiting</span>
  </span>
{/if}

<style>
  .note {
    font-variant-numeric: tabular-nums;
  }

  .dot {
    position: absolute;
    top: 4px;
    right: 3px;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--accent);
  }
</style>
