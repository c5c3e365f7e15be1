<!-- Turns the HTTP server on and off. Assistants that use MCP do not need it. -->
<script lang="ts">
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import type { Query } from "../state/query.svelte";
  import { Task } from "../state/task.svelte";
  import Copyable from "./Copyable.svelte";

  let { server }: { server: Query<api.ServerState> } = $props();
  const turning = new Task();
  const url = $derived(server.value?.url);
  let typed = $state<number | null>();
  const port = $derived(typed === undefined ? (server.value?.port ?? null) : typed);

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void turning.run(() => api.serveOn(url ? null : port).finally(() => server.refresh()));
  }
</script>

<Card title="For developers">
  <CardRow
    title={url ? "The Mem0-compatible server is on" : "The Mem0-compatible server is off"}
    description="Apps on this computer connect to it while this window is open. Assistants do not need it."
  >
    {#if url}<Copyable text={url} label="Copy the address" testid="server-url" />{/if}
    {#snippet action()}<form class="buttons" {onsubmit}>
        {#if !url}
          <label>
            Port
            <input
              class="field"
              type="number"
              min="0"
              max="65535"
              required
              data-testid="port"
              bind:value={() => port, (value) => (typed = value)}
            />
          </label>
        {/if}
        <button type="submit" class="button" data-testid="turn-server" disabled={!server.value}>
          {url ? "Turn off" : "Turn on"}
        </button>
      </form>{/snippet}
    <ErrorNotice error={turning.error ?? server.error ?? server.value?.failure ?? null} />
  </CardRow>
</Card>

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  input {
    width: 5rem;
  }
</style>
