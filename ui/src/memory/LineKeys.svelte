<!-- Names the keys of a memory line. -->
<script lang="ts">
  const KEYS = { Enter: "Source", C: "Confirm", E: "Correct", D: "Delete" };
</script>

<p class="note">
  {#each Object.entries(KEYS) as [key, name] (key)}<span><kbd>{key}</kbd> {name}</span>{/each}
</p>

<style>
  p {
    display: flex;
    flex: none;
    gap: var(--space-3);
  }

  @container screen (max-width: 32rem) {
    p {
      display: none;
    }
  }
</style>
