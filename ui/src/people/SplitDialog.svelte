<!-- Parts two that share a name: the ticked memories move to a page of their own. -->
<script lang="ts">
  import * as api from "../api";
  import type { EntitySummary } from "../bindings";
  import { formatRecent } from "../calendar/format";
  import Checklist from "../controls/Checklist.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import { submits } from "../controls/keys";
  import SearchField from "../controls/SearchField.svelte";
  import { follow } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { Task } from "../state/task.svelte";
  import { undoably } from "../state/undoably";
  import { formatCount } from "../text/amounts";
  import { memoriesOf } from "./memories";
  import PagesEnd from "./PagesEnd.svelte";

  let { entity, onclose }: { entity: EntitySummary; onclose: () => void } = $props();
  let words = $state("");
  let ticked = $state.raw<string[]>([]);
  const splitting = new Task();
  const memories = memoriesOf(() => ({ entity: entity.id, words: words.trim() }));
  follow(memories.query);

  const moved = $derived(formatCount(ticked.length, "memory"));
  const staying = $derived(entity.memories + entity.deleted - ticked.length);

  const split = () =>
    splitting.run(async () => {
      const whole = entity.id;
      let part: string;
      async function change() {
        const [made, token] = await api.splitEntity(whole, ticked);
        part = made;
        navigation.openEntity(part);
        return token;
      }
      await undoably(`Moved ${moved} from ${entity.name} to a new page`, change, () => {
        if (navigation.entityId === part) navigation.openEntity(whole);
      });
    });
</script>

<ConfirmDialog
  title="Split “{entity.name}” in two"
  action="Split"
  working="Splitting…"
  task={splitting}
  ready={ticked.length > 0 && staying > 0}
  onconfirm={split}
  {onclose}
>
  <p class="quiet">
    Tick the memories that are about someone or something else. They get a page of their own.
  </p>
  <SearchField
    label="Search these memories"
    testid="split-search"
    bind:value={() => words, (typed) => ((words = typed), void memories.restart())}
    onkeydown={(event) => submits(event) && event.preventDefault()}
  />
  <div>
    <Checklist
      label="Memories to move"
      testid="split-memory"
      items={memories.rows.map(({ memory, mentioned_at }) => ({
        id: memory.id,
        text: memory.memory,
        note: formatRecent(mentioned_at),
      }))}
      disabled={splitting.running}
      bind:ticked
    >
      <PagesEnd pages={memories}><p class="none note">No memory matches.</p></PagesEnd>
    </Checklist>
    <p class="note" role="status">
      {staying > 0
        ? `${moved} to move, ${staying.toLocaleString()} to stay.`
        : "Leave at least one memory on this page."}
    </p>
  </div>
</ConfirmDialog>

<style>
  div {
    --checklist-height: 17rem;
    display: grid;
    gap: var(--space-2);
  }

  .none {
    padding: var(--space-2);
  }
</style>
