<!-- An entity's kind as a small round badge. People and animals stand out from things. -->
<script lang="ts">
  import type { EntityKind } from "../bindings";
  import { KINDS } from "./kinds";

  let { kind, size }: { kind: EntityKind; size: number } = $props();
  const Icon = $derived(KINDS[kind].icon);
</script>

<span class={{ living: kind === "person" || kind === "animal" }} style:padding="{size / 2}px">
  <Icon {size} />
</span>

<style>
  span {
    display: flex;
    flex: none;
    border-radius: 50%;
    background: var(--ground-hover);
    color: var(--text-quiet);
  }

  .living {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
