<!-- Warns that the lifetime of messages counts from when they were said, not from their import. -->
<script lang="ts">
  import * as api from "../api";
  import Caution from "../controls/Caution.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { formatLifetime } from "../privacy/lifetimes.svelte";
  import { live } from "../state/changes.svelte";

  const lifetimes = live(api.lifetimes);
  const days = $derived(lifetimes.value?.message_days);
</script>

{#if days}
  <Caution>
    You have messages erased after {formatLifetime(days)}, so older ones in these files will be
    erased once Rosemary has learned from them. You can change that under Privacy.
  </Caution>
{/if}
<ErrorNotice error={lifetimes.error} />
