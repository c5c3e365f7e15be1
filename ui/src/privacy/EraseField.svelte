<!-- Asks for the phrase or the name to erase, and opens the preview. -->
<script lang="ts">
  import FieldForm from "../controls/FieldForm.svelte";
  import { erasure } from "../erase/erasure.svelte";

  let { kind, label }: { kind: "text" | "entity"; label: string } = $props();
  let typed = $state("");
  const value = $derived(typed.trim());
</script>

<FieldForm
  {label}
  testid="erase-{kind}"
  bind:value={typed}
  onsubmit={() => erasure.begin({ kind, value })}
>
  <button type="submit" class="button danger" disabled={value === ""}>Erase…</button>
</FieldForm>
