<!-- The profiles in the vault, the change from one to another, and the making of a new one. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { onDestroy } from "svelte";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import FieldForm from "../controls/FieldForm.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import Working from "../controls/Working.svelte";
  import { follow } from "../state/changes.svelte";
  import { profiles } from "../state/profiles.svelte";
  import { formatCounts } from "../text/amounts";
  import { switching, switchTo } from "./switching.svelte";

  const all = follow(profiles.all);
  let name = $state("");

  onDestroy(() => (switching.error = null));
</script>

<Card
  title="Profiles"
  note="Each has its own memories, conversations and rules. They share one passphrase, so they keep things apart but not secret."
>
  <div class="list">
    <ErrorNotice error={all.error} onretry={() => all.refresh()} />
    {#if all.loading}<Working>Reading the profiles…</Working>{/if}
    <PagedList brief items={all.value ?? []} label="Profiles" key={(profile) => profile.name}>
      {#snippet row({ name, memories, conversations })}
        <div class="profile" data-testid="profile">
          <div>
            <p class="words name">{name}</p>
            <p class="quiet">
              {formatCounts({ memory: memories, conversation: conversations }) || "Nothing yet"}
            </p>
          </div>
          {#if name === profiles.current}
            <span class="done"><Check size={14} />In use</span>
          {:else}
            <button
              type="button"
              class="button"
              data-testid="use-profile"
              aria-label="Switch to {name}"
              disabled={switching.running}
              onclick={() => switchTo(name)}
            >
              Switch
            </button>
          {/if}
        </div>
      {/snippet}
    </PagedList>
  </div>
  <CardRow title="New profile" description="One that is still empty when you leave it is not kept.">
    <FieldForm
      label="A name, such as “Work”"
      testid="new-profile"
      bind:value={name}
      onsubmit={() => switchTo(name)}
    >
      <button type="submit" class="button" disabled={name.trim() === ""}>Create and switch</button>
    </FieldForm>
    <ErrorNotice error={switching.error} />
  </CardRow>
</Card>

<style>
  .list {
    padding: var(--space-2) var(--space-4);
    font-size: var(--size-control);
  }

  .profile,
  .done {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-1);
    padding: var(--space-2) 0;
  }

  .name {
    font-size: var(--size-body);
    font-weight: 500;
  }

  .done {
    flex: none;
  }
</style>
