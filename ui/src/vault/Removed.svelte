<!-- The last screen, once all data is gone. It offers only to quit, as anything else would make a vault. -->
<script lang="ts">
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { takeFocus } from "../controls/focus";
  import Section from "../controls/Section.svelte";
  import type { Failure } from "../state/failure";
  import { Task } from "../state/task.svelte";
  import Sheet from "./Sheet.svelte";

  let { places, error }: { places: string[]; error: Failure | null } = $props();
  const quitting = new Task();
</script>

<Sheet title={error ? "Your vault is removed" : "Rosemary’s data is removed"}>
  <ErrorNotice {error} />
  <p role="status">
    Exports and backups that you saved elsewhere are still there. If you open Rosemary again, it
    starts with an empty vault.
  </p>
  {#if places.length > 0}
    <Section title="Removed">
      <ul class="bullets note">
        {#each places as place, index (index)}<li class="words">{place}</li>{/each}
      </ul>
    </Section>
  {/if}
  <div class="buttons">
    <button
      type="button"
      class="button primary"
      data-testid="quit"
      onclick={() => quitting.run(api.quit)}
      {@attach takeFocus}
    >
      Quit Rosemary
    </button>
  </div>
  <ErrorNotice error={quitting.error} />
</Sheet>
