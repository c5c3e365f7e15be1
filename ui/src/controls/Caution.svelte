<!-- A consequence that the user should weigh before going on. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";

  let { children }: { children: Snippet } = $props();
</script>

<div class="callout caution">
  <TriangleAlert size={16} />
  <p>{@render children()}</p>
</div>
