<!-- What follows an import: the learning in the background, and the memories worth a look. -->
<script lang="ts">
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { formatCount } from "../text/amounts";
  import BacklogRow from "./BacklogRow.svelte";
  import Learned from "./Learned.svelte";

  const status = $derived(backlog.status.value);
  const suggested = live(async () => (await api.review()).suggested.length);
</script>

<Learned />
<ErrorNotice error={suggested.error} onretry={() => suggested.refresh()} />
{#if suggested.value}
  <Card title="Worth a look">
    <CardRow
      title="What matters most: {formatCount(suggested.value, 'memory')}"
      description="A few minutes with these tells you whether Rosemary understood. The rest need nothing from you."
    >
      {#snippet action()}
        <button
          type="button"
          class="button primary"
          data-testid="review-import"
          onclick={() => navigation.go("review")}
        >
          Review them
        </button>
      {/snippet}
    </CardRow>
  </Card>
{/if}
{#if status && (status.paused || status.waiting + status.unembedded > 0)}
  <Card title="In the background"><BacklogRow {status} /></Card>
{/if}
