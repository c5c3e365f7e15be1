<!-- The Connections screen: which other programs may use your memories, and what each has done. -->
<script lang="ts">
  import Plug from "@lucide/svelte/icons/plug";
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import CardScreen from "../controls/CardScreen.svelte";
  import Caution from "../controls/Caution.svelte";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import { toast } from "../state/toast.svelte";
  import { vault } from "../vault/vault.svelte";
  import AddDialog from "./AddDialog.svelte";
  import ClientRow from "./ClientRow.svelte";
  import ServerCard from "./ServerCard.svelte";
  import SetupDialog from "./SetupDialog.svelte";

  const RISK = "A connected program may send what it reads to its own servers.";
  const LIMITS =
    "Programs get your memories, never your conversations. Sensitive ones stay local unless you share them.";

  const clients = live(api.clients);
  const server = live(api.serverState);
  const inKeyring = live(api.isInKeyring);
  const active = $derived(clients.value?.filter((client) => client.revoked_at === null) ?? []);
  const revoked = $derived(clients.value?.filter((client) => client.revoked_at !== null) ?? []);
  let adding = $state(false);
  let setup = $state.raw<{ name: string; token: string | null; isApp: boolean } | null>(null);

  const letIn = () => toast.attempt(() => api.letClientsIn().then(() => server.refresh()));
</script>

<!-- The command's lock is outside the vault, so no change announces it. -->
<svelte:window onfocus={() => server.refresh()} />

<CardScreen title="Connections">
  {#if active.length > 0}
    <Caution>
      {RISK} Rosemary stays offline, but it cannot take back or erase what another program has read.
    </Caution>
  {/if}

  <Card title="Connected programs" note={active.length > 0 ? LIMITS : `${RISK} ${LIMITS}`}>
    {#if server.value?.clients_locked}
      <CardRow
        title="All are locked out"
        description="They have been since the vault was last locked."
      >
        {#snippet action()}
          <button type="button" class="button" data-testid="let-in" onclick={letIn}>
            Let them in
          </button>
        {/snippet}
      </CardRow>
    {/if}
    {#if vault.encrypted && inKeyring.value === false}
      {const failure = $derived(server.value?.relay_failure ?? null)}
      <CardRow
        title={failure
          ? "Assistants cannot open your encrypted vault"
          : "Assistants need this window open and unlocked"}
        description="They do not have your passphrase. To let them in at any time, keep it in the keyring, under Privacy."
      >
        <ErrorNotice error={failure} />
      </CardRow>
    {/if}
    {#each active as client (client.name)}
      <ClientRow
        {client}
        onsetup={() => (setup = { name: client.name, token: null, isApp: client.user_id === null })}
      />
    {/each}
    <div class={["end", { empty: active.length === 0 }]}>
      {#if clients.error}
        <ErrorNotice error={clients.error} onretry={() => clients.refresh()} />
      {:else if clients.loading}
        <Working>Loading…</Working>
      {:else}
        {#if active.length === 0}
          <EmptyState icon={Plug} title="Nothing is connected">
            Let Claude, Cursor, VS Code or an app of your own share one memory. No program can
            connect until you add it here.
          </EmptyState>
        {/if}
        <button
          type="button"
          class={["button", { primary: active.length === 0 }]}
          data-testid="add-client"
          onclick={() => (adding = true)}
        >
          Add a program…
        </button>
      {/if}
    </div>
  </Card>

  <ServerCard {server} />

  {#if revoked.length > 0}
    <Card
      title="Revoked"
      note="They can no longer connect. What they wrote is still among your memories."
    >
      {#each revoked as client (client.name)}<ClientRow {client} />{/each}
    </Card>
  {/if}
</CardScreen>

{#if adding}
  <AddDialog
    onadded={(name, token, isApp) => {
      adding = false;
      setup = { name, token, isApp };
    }}
    onclose={() => (adding = false)}
  />
{/if}
{#if setup}
  <SetupDialog {...setup} url={server.value?.url ?? null} onclose={() => (setup = null)} />
{/if}

<style>
  .end {
    display: grid;
    justify-items: start;
    padding: var(--space-3) var(--space-4);
  }

  .end:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  .empty {
    justify-items: center;
    padding-bottom: var(--space-5);
  }
</style>
