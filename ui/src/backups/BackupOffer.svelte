<!-- Suggests automatic backups, once the vault has something to lose. -->
<script lang="ts">
  import * as api from "../api";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { toast } from "../state/toast.svelte";
  import { backups } from "./backups.svelte";

  const offered = live(api.areBackupsOffered);

  function setUp() {
    navigation.go("privacy");
    backups.edit();
  }

  const decline = () =>
    toast.attempt(async () => {
      await api.declineBackups();
      await offered.refresh();
      toast.show("You can turn automatic backups on under Privacy.");
    });
</script>

{#if offered.value}
  <div class="note">
    <p>Back up automatically?</p>
    <div>
      <button type="button" class="text-button" data-testid="accept-backups" onclick={setUp}>
        Set up…
      </button>
      <button type="button" class="text-button" data-testid="decline-backups" onclick={decline}>
        No, thanks
      </button>
    </div>
  </div>
{/if}

<style>
  div > div {
    display: flex;
    gap: var(--space-3);
  }

  button {
    min-height: 1.5rem;
  }
</style>
