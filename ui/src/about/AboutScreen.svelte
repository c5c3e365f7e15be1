<!-- The About you screen: what Rosemary has understood of the user, each line ready to be put right. -->
<script lang="ts">
  import UserRound from "@lucide/svelte/icons/user-round";
  import * as api from "../api";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { isBareKey } from "../controls/keys";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import Working from "../controls/Working.svelte";
  import LineGroup from "../memory/LineGroup.svelte";
  import LineKeys from "../memory/LineKeys.svelte";
  import KindIcon from "../people/KindIcon.svelte";
  import { labelOf } from "../people/kinds";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import AboutSection from "./AboutSection.svelte";

  const about = live(api.aboutYou);
  let page = $state<HTMLElement>();

  // On arrival the screen itself has the focus, or the link that led here.
  function onkeydown(event: KeyboardEvent) {
    const isIdle = document.activeElement?.matches("body, main, [aria-current=page]");
    if (event.key !== "ArrowDown" || !isIdle || !isBareKey(event)) return;
    event.preventDefault();
    page?.querySelector<HTMLElement>("[data-line]")?.focus();
  }
</script>

<svelte:window {onkeydown} />

<ScreenHeader title="About you">
  {#if about.value?.sections.length}<LineKeys />{/if}
</ScreenHeader>

<div class="scroller" data-testid="about">
  {#if about.error}
    <div class="page"><ErrorNotice error={about.error} onretry={() => about.reset()} /></div>
  {:else if !about.value}
    <div class="wait"><Working>Loading…</Working></div>
  {:else if about.value.sections.length === 0}
    <EmptyState icon={UserRound} title="Rosemary does not know you yet">
      <button type="button" class="text-button" onclick={() => navigation.go("journal")}>
        Write in the journal
      </button>,
      <button type="button" class="text-button" onclick={() => navigation.go("chat")}>chat</button>
      or
      <button type="button" class="text-button" onclick={() => navigation.go("import")}>
        import your history
      </button>. Who you are, your people and your plans will gather here.
    </EmptyState>
  {:else}
    <div class="page" bind:this={page}>
      <LineGroup>
        <div class="sections">
          {#each about.value.sections as { title, rows } (title)}
            <AboutSection {title} {rows} />
          {/each}
        </div>
      </LineGroup>
      {#if about.value.people.length > 0}
        <ul class="chips" aria-label="Your people">
          {#each about.value.people as person (person.id)}
            <li>
              <button
                type="button"
                class="chip"
                data-testid="about-person"
                onclick={() => navigation.openEntity(person.id)}
              >
                <KindIcon kind={person.kind} size={11} />
                <bdi class="one-line">{labelOf(person, true)}</bdi>
              </button>
            </li>
          {/each}
        </ul>
      {/if}
    </div>
  {/if}
</div>

<style>
  .scroller {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    overflow-y: auto;
  }

  .page {
    width: 100%;
    max-width: 76rem;
    margin-inline: auto;
    padding: var(--space-5) var(--space-4);
  }

  .sections {
    columns: 21rem;
    column-gap: var(--space-4);
  }

  .chips {
    padding-inline: var(--space-2);
  }

  .chips li,
  .chip {
    max-width: 100%;
  }

  .chip {
    padding-left: 3px;
    border-radius: 1rem;
    color: var(--text);
  }

  .wait {
    margin: auto;
  }
</style>
