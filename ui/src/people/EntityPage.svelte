<!-- One person or thing: what is remembered of it, where it is mentioned, and how to forget it. -->
<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import Split from "@lucide/svelte/icons/split";
  import UserX from "@lucide/svelte/icons/user-x";
  import * as api from "../api";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { takeFocus } from "../controls/focus";
  import IconButton from "../controls/IconButton.svelte";
  import { isBareKey } from "../controls/keys";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { formatCount } from "../text/amounts";
  import EntityMentions from "./EntityMentions.svelte";
  import EntityStory from "./EntityStory.svelte";
  import ForgetCard from "./ForgetCard.svelte";
  import KindIcon from "./KindIcon.svelte";
  import { describeEntity, nameOfEntity } from "./kinds";
  import MergeButton from "./MergeButton.svelte";
  import Neighbours from "./Neighbours.svelte";
  import RenameButton from "./RenameButton.svelte";
  import SplitDialog from "./SplitDialog.svelte";

  let { id }: { id: string } = $props();
  const detail = live(() => api.entityDetail(id));
  let splitting = $state(false);
  const back = () => navigation.go("people");

  // While capturing, so that one Escape does not close an open memory and this page too.
  function onkeydowncapture(event: KeyboardEvent) {
    if (event.key === "Escape" && isBareKey(event) && navigation.memoryId === null) back();
  }
</script>

<svelte:window {onkeydowncapture} />

<ScreenHeader title="People and things">
  {#snippet before()}
    <div class="back">
      <IconButton
        label="Back to the list"
        icon={ArrowLeft}
        size={16}
        data-testid="entity-back"
        title="Back to the list (Esc)"
        onclick={back}
      />
    </div>
  {/snippet}
</ScreenHeader>

<div class="scroller">
  {#if detail.value}
    {const { entity, neighbours, forbidden } = $derived(detail.value)}
    <div class="page">
      <div class="hero">
        <KindIcon kind={entity.kind} size={22} />
        <div class="who">
          <h2 class="words" tabindex="-1" data-testid="entity-name" {@attach takeFocus}>
            {nameOfEntity(entity)}
          </h2>
          <p class="quiet words" data-testid="entity-about">
            {`${describeEntity(entity)} · ${formatCount(entity.memories, "memory")}`}
          </p>
        </div>
        <div class="buttons">
          <RenameButton {entity} />
          <MergeButton {entity} />
          {#if entity.memories + entity.deleted > 1}
            <button
              type="button"
              class="button"
              data-testid="entity-split"
              title="This page mixes up two people or things"
              onclick={() => (splitting = true)}
            >
              <Split size={14} />Split…
            </button>
          {/if}
        </div>
      </div>
      <EntityStory {id} />
      <EntityMentions {id} />
      <Neighbours {entity} {neighbours} />
      <ForgetCard {entity} {forbidden} />
    </div>
    {#if splitting}<SplitDialog {entity} onclose={() => (splitting = false)} />{/if}
  {:else if detail.error?.code === "not_found"}
    <EmptyState icon={UserX} title="This page is gone">
      No memory holds the name any more, or it was merged with another.
    </EmptyState>
  {:else if detail.error}
    <div class="page"><ErrorNotice error={detail.error} onretry={() => detail.reset()} /></div>
  {:else}
    <div class="wait"><Working>Loading…</Working></div>
  {/if}
</div>

<style>
  .back {
    display: flex;
    margin-inline: calc(-1 * var(--space-2));
  }

  .scroller {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    overflow-y: auto;
  }

  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-5);
    width: 100%;
    max-width: var(--measure);
    margin-inline: auto;
    padding: var(--space-5) var(--space-5) var(--space-6);
  }

  .hero {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-3) var(--space-4);
  }

  .who {
    flex: 1 1 12rem;
    min-width: 0;
  }

  h2 {
    font-size: var(--size-title);
    line-height: 1.2;
  }

  .wait {
    margin: auto;
  }
</style>
