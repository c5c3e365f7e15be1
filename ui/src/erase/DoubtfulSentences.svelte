<!-- Asks about the sentences whose name may mean someone else. They stay unless they are ticked. -->
<script lang="ts">
  import type { Excerpt } from "../bindings";
  import Checklist from "../controls/Checklist.svelte";
  import Section from "../controls/Section.svelte";

  interface Props {
    doubtful: Excerpt[];
    ticked: string[];
    disabled: boolean;
    ontick: (ids: string[]) => void;
  }

  let { doubtful, ticked, disabled, ontick }: Props = $props();

  // A message's sentences come together, and share one tick.
  const items = $derived.by(() => {
    const rows: { id: string; text: string; note: string }[] = [];
    for (const { message_id: id, role, text } of doubtful) {
      const last = rows.at(-1);
      if (last?.id === id) last.text += ` … ${text}`;
      else rows.push({ id, text, note: role === "user" ? "You" : "Assistant" });
    }
    return rows;
  });
</script>

<Section title="May mean someone else">
  <p class="note">These stay. Tick those that should go too.</p>
  <Checklist
    label="Sentences to erase too"
    testid="erase-doubtful"
    {items}
    {disabled}
    bind:ticked={() => ticked, ontick}
  />
</Section>
