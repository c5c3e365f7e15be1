<!-- One client: what it may do, the ways to change that, and on request what it has done. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import * as api from "../api";
  import type { Category, Client } from "../bindings";
  import CardRow from "../controls/CardRow.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import Activity from "./Activity.svelte";
  import { describeClient } from "./describe";
  import Sharing from "./Sharing.svelte";

  type Matter = "sharing" | "revoking" | "removing";

  let { client, onsetup }: { client: Client; onsetup?: () => void } = $props();
  let showsActivity = $state(false);
  let asking = $state.raw<{ about: Matter; task: Task } | null>(null);
  let shared = $state<Category[]>([]);

  function ask(about: Matter) {
    shared = client.shared;
    asking = { about, task: new Task() };
  }

  const confirm = (work: () => Promise<unknown>) =>
    asking?.task.run(async () => {
      await work();
      asking = null;
      changes.announce();
    });
</script>

<CardRow title={client.name} description={describeClient(client)}>
  <div class="buttons" role="group" aria-label={client.name} data-testid="client">
    <button
      type="button"
      class="button"
      data-testid="activity"
      aria-expanded={showsActivity}
      onclick={() => (showsActivity = !showsActivity)}
    >
      {#if showsActivity}<ChevronDown size={14} />{:else}<ChevronRight size={14} />{/if}
      Activity
    </button>
    {#if client.revoked_at === null}
      <button type="button" class="button plain" data-testid="setup" onclick={onsetup}>
        Set up…
      </button>
      <button type="button" class="button plain" data-testid="share" onclick={() => ask("sharing")}>
        Sensitive memories…
      </button>
      <button
        type="button"
        class="button plain danger"
        data-testid="revoke"
        onclick={() => ask("revoking")}
      >
        Revoke…
      </button>
    {:else}
      <button
        type="button"
        class="button plain"
        data-testid="remove-client"
        onclick={() => ask("removing")}
      >
        Remove…
      </button>
    {/if}
  </div>
  {#if showsActivity}<Activity name={client.name} />{/if}
</CardRow>

{#if asking?.about === "sharing"}
  <ConfirmDialog
    title="What may {client.name} see?"
    action="Save"
    working="Saving…"
    task={asking.task}
    onconfirm={() => confirm(() => api.shareWithClient(client.name, shared))}
    onclose={() => (asking = null)}
  >
    <Sharing bind:shared />
  </ConfirmDialog>
{:else if asking?.about === "removing"}
  <ConfirmDialog
    title="Remove {client.name}?"
    action="Remove"
    working="Removing…"
    task={asking.task}
    onconfirm={() => confirm(() => api.removeClient(client.name))}
    onclose={() => (asking = null)}
  >
    <p class="quiet">
      It leaves this list. What it wrote stays among your memories, labelled with its name. To see
      or undo its activity later, add that name again.
    </p>
  </ConfirmDialog>
{:else if asking}
  <ConfirmDialog
    title="Revoke {client.name}?"
    action="Revoke"
    working="Revoking…"
    danger
    task={asking.task}
    onconfirm={() => confirm(() => api.revokeClient(client.name))}
    onclose={() => (asking = null)}
  >
    <p class="quiet">
      Its next request is refused. What it wrote stays among your memories, and it may keep what it
      has read.
    </p>
  </ConfirmDialog>
{/if}

<style>
  [data-testid="revoke"] {
    margin-left: auto;
  }
</style>
