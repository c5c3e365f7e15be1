<!-- The model that writes replies: Rosemary's own, or one that is already on this computer. -->
<script lang="ts">
  import * as api from "../api";
  import type { ChatModel } from "../bindings";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Options from "../controls/Options.svelte";
  import Working from "../controls/Working.svelte";
  import { Query } from "../state/query.svelte";
  import { Task } from "../state/task.svelte";
  import { formatBytes } from "../text/amounts";

  const ORIGINS: Record<ChatModel["origin"], string> = {
    built_in: "Comes with Rosemary",
    ollama: "From Ollama",
    lm_studio: "From LM Studio",
    file: "From a file",
  };

  // Not followed: it looks through other programs' folders, which the vault's changes do not touch.
  const models = new Query(api.chatModels);
  const choosing = new Task();
  let trying = $state<string | null>(null);
  const options = $derived(
    (models.value ?? []).map(({ name, origin, bytes, problem }) => ({
      value: name,
      name: origin === "built_in" ? "Built-in" : name,
      note: problem ?? `${ORIGINS[origin]} · ${formatBytes(bytes)}`,
      disabled: problem !== null || (choosing.running && name !== trying),
    })),
  );

  void models.refresh();

  async function choose(name: string | null) {
    trying = name;
    await choosing.run(async () => {
      const listed = await (name === null ? api.chooseChatModelFile() : api.chooseChatModel(name));
      models.value = listed ?? models.value;
    });
    trying = null;
  }
</script>

<CardRow
  title="The model that replies"
  description="A model from Ollama, LM Studio or a GGUF file is read where it is. It only writes replies: Rosemary’s own still do the learning."
>
  {#snippet action()}
    <button type="button" class="button" disabled={choosing.running} onclick={() => choose(null)}>
      Choose a file…
    </button>
  {/snippet}
  {#if models.value}
    <Options
      label="The model that replies"
      testid="chat-model"
      {options}
      value={trying ?? models.value.find(({ chosen }) => chosen)?.name}
      onchoose={choose}
    />
  {/if}
  {#if models.loading}<Working>Looking for models…</Working>{/if}
  {#if choosing.running}<Working>Trying the model…</Working>{/if}
  <ErrorNotice error={models.error} onretry={() => models.refresh()} />
  <ErrorNotice error={choosing.error} />
</CardRow>
