<!-- What an erasure would remove, and what shares its words but would stay. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ErasurePreview, Excerpt } from "../bindings";
  import PagedList from "../controls/PagedList.svelte";
  import Section from "../controls/Section.svelte";
  import { HANDLING_NAMES, nameOf } from "../memory/rules";
  import ErasureTally from "./ErasureTally.svelte";

  /** The children are the user's choices. They come before the lists, which grow with a tick. */
  let { preview, children }: { preview: ErasurePreview; children: Snippet } = $props();
  const { memories, removed, messages, conversations, rules, kept_memories, kept_messages } =
    $derived(preview);

  const revisions = $derived(memories.reduce((sum, memory) => sum + memory.revisions.length, 0));
  const kept = $derived([
    ...kept_memories.map(({ memory }) => ({ origin: "Memory", text: memory })),
    ...kept_messages.map(withOrigin),
  ]);

  function withOrigin({ role, text }: Excerpt) {
    const origins = { user: "You", assistant: "Assistant", other: "Someone else", photo: "Photo" };
    return { origin: origins[role], text };
  }
</script>

{#snippet line({ origin, text }: { origin: string; text: string })}
  <p class="line"><span class="note">{origin}</span><span class="words">{text}</span></p>
{/snippet}

{#snippet names(title: string, items: string[])}
  {#if items.length > 0}
    <Section {title}>
      <PagedList brief {items} label={title}>
        {#snippet row(name)}<div class="erased"><p class="words">{name}</p></div>{/snippet}
      </PagedList>
    </Section>
  {/if}
{/snippet}

<div class="preview" data-testid="erase-preview">
  {#if preview.matches_nothing}
    <p class="quiet">No memory or message matches. Check the spelling.</p>
  {:else}
    <p class="quiet">What is listed will leave the vault’s files. This cannot be undone.</p>
    <ErasureTally memories={memories.length} {revisions} {messages} {conversations} />
  {/if}
  {@render children()}
  {#if memories.length > 0}
    <Section title="Memories to erase, with every revision">
      <PagedList brief items={memories} label="Memories to erase">
        {#snippet row(memory)}
          <div class="erased">
            {#each memory.revisions as revision, index (index)}<p class="words">
                {revision}
              </p>{/each}
          </div>
        {/snippet}
      </PagedList>
    </Section>
  {/if}
  {#if removed.length > 0}
    <Section title="Words to remove from messages">
      <PagedList brief items={removed} label="Words to remove">
        {#snippet row(excerpt)}<div class="erased">
            {@render line(withOrigin(excerpt))}
          </div>{/snippet}
      </PagedList>
    </Section>
  {/if}
  {#if rules.length > 0}
    <Section title="Rules that will end">
      {#each rules as { about, handling }, index (index)}
        <div class="erased">
          <p class="words">{nameOf(about)}: {HANDLING_NAMES[handling]}</p>
        </div>
      {/each}
    </Section>
  {/if}
  {@render names("File names to drop", preview.file_names)}
  {@render names("Folders that will no longer be watched", preview.folders)}
  {#if kept.length > 0}
    <Section title="Shares those words, but will be kept">
      <PagedList brief items={kept} label="Kept">
        {#snippet row(item)}<div class="kept">{@render line(item)}</div>{/snippet}
      </PagedList>
      <p class="note">To remove these too, erase the words as a phrase under Privacy.</p>
    </Section>
  {/if}
</div>

<style>
  .preview {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
  }

  .erased,
  .kept {
    margin-bottom: var(--space-1);
    padding: 2px var(--space-3);
    border-left: 2px solid var(--line-strong);
  }

  .erased {
    border-color: var(--danger);
  }

  .line {
    display: grid;
    grid-template-columns: 4.25rem minmax(0, 1fr);
    align-items: baseline;
  }
</style>
