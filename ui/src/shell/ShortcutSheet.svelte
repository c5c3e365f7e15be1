<!-- Lists the shortcuts. -->
<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import Keys from "../controls/Keys.svelte";
  import Section from "../controls/Section.svelte";
  import { MEMORY_SHORTCUTS } from "../memories/shortcuts";
  import { REVIEW_SHORTCUTS } from "../review/shortcuts";
  import { navigation } from "../state/navigation.svelte";
  import { DO, GO, type Action } from "./actions";

  const GROUPS: Record<string, Pick<Action, "label" | "shortcut">[]> = {
    Anywhere: Object.values(DO),
    "Go to": GO,
    "In Memories": MEMORY_SHORTCUTS,
    "In Review": REVIEW_SHORTCUTS,
  };

  const close = () => (navigation.overlay = null);
</script>

<Dialog title="Keyboard shortcuts" wide busy={false} onclose={close}>
  <div class="groups" data-testid="shortcuts">
    {#each Object.entries(GROUPS) as [title, actions] (title)}
      <Section {title}>
        <dl>
          {#each actions as { label, shortcut } (label)}
            {#if shortcut}
              <div>
                <dt>{label}</dt>
                <dd><Keys {shortcut} /></dd>
              </div>
            {/if}
          {/each}
        </dl>
      </Section>
    {/each}
  </div>
  {#snippet footer()}
    <button type="button" class="button" onclick={close}>Close</button>
  {/snippet}
</Dialog>

<style>
  .groups {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(12.5rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-5);
    padding-top: var(--space-3);
  }

  dl div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
    min-height: 1.875rem;
    border-top: 1px solid var(--line);
    font-size: var(--size-control);
  }
</style>
