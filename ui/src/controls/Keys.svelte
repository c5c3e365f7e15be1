<!-- A shortcut, drawn as the keys of this computer. -->
<script lang="ts">
  import { keyCaps } from "./shortcut";

  let { shortcut }: { shortcut: string } = $props();
</script>

<span>
  {#each keyCaps(shortcut) as cap (cap)}<kbd>{cap}</kbd>{/each}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 3px;
  }
</style>
