<!-- The language that the user writes in, which decides the model that searches by meaning. -->
<script lang="ts">
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Options, { type Option } from "../controls/Options.svelte";
  import { changes, live } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";

  type Language = "english" | "multilingual";

  const LANGUAGES: Option<Language>[] = [
    { value: "english", name: "English", note: "The best search, if you write only in English." },
    {
      value: "multilingual",
      name: "Another language, or several",
      note: "Search works across languages. Replies are still best in English.",
    },
  ];

  const embedder = live(api.embedder);
  const choosing = new Task();
  let wanted = $state<Language | null>(null);
  const saved = $derived.by((): Language | undefined => {
    // The engine answers with the model's own name.
    const model = embedder.value?.next ?? embedder.value?.embedder;
    if (model === undefined) return undefined;
    return model.includes("multilingual") ? "multilingual" : "english";
  });

  async function choose(language: Language) {
    wanted = language;
    await choosing.run(async () => {
      // An arrow key can choose again while the last choice is being saved.
      for (let sent = null; wanted !== null && sent !== wanted;) {
        sent = wanted;
        embedder.value = await api.chooseEmbedder(sent);
      }
      changes.announce();
    });
    if (!choosing.running) wanted = null;
  }
</script>

<Options
  label="The language that you write in"
  testid="language"
  options={LANGUAGES}
  value={wanted ?? saved}
  onchoose={choose}
/>
<ErrorNotice error={embedder.error} onretry={() => embedder.refresh()} />
<ErrorNotice error={choosing.error} />
