<!-- Says how to open quick capture from another program, or why that cannot be done here. -->
<script lang="ts">
  import Caution from "../controls/Caution.svelte";
  import Keys from "../controls/Keys.svelte";
  import { appearance } from "../state/appearance.svelte";
  import { ANYWHERE_KEYS, capture } from "./capture.svelte";
</script>

<label class="check note">
  <input type="checkbox" data-testid="capture-anywhere" bind:checked={appearance.captureAnywhere} />
  <span><Keys shortcut={ANYWHERE_KEYS} /> opens a box for one thought, from any program</span>
</label>
{#if capture.refusal}
  <div role="status" data-testid="capture-refusal">
    <Caution>{capture.refusal.message}</Caution>
  </div>
{/if}
