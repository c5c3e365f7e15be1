<!-- Shows an error in the engine's own words, with the button that remedies it. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import { needsModels, type Failure } from "../state/failure";
  import { setup } from "../state/setup.svelte";

  let { error, onretry }: { error: Failure | null; onretry?: () => void } = $props();
</script>

{#if error}
  <div class="callout" role="alert">
    <CircleAlert size={16} />
    <div>
      <p class="words" data-testid="error">{error.message}</p>
      {#if needsModels(error) && !setup.shown}
        <button type="button" class="button" onclick={() => setup.open()}>Get the models</button>
      {:else if onretry}
        <button type="button" class="button" data-testid="try-again" onclick={() => onretry()}>
          Try again
        </button>
      {/if}
    </div>
  </div>
{/if}

<style>
  button {
    margin-top: var(--space-2);
  }
</style>
