<!-- Adds a rule on a topic. It starts as the strictest, which is what a topic is mostly added for. -->
<script lang="ts">
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import FieldForm from "../controls/FieldForm.svelte";
  import { Task } from "../state/task.svelte";
  import type { PolicyForm } from "./policy.svelte";

  let { form }: { form: PolicyForm } = $props();
  const adding = new Task();
  let topic = $state("");

  const add = () =>
    adding.run(async () => {
      await api.addTopic(topic);
      topic = "";
      await form.saved.refresh();
    });
</script>

<FieldForm label="A topic, such as “my job”" testid="new-topic" bind:value={topic} onsubmit={add}>
  <button type="submit" class="button" disabled={topic.trim() === ""}>Add</button>
</FieldForm>
<ErrorNotice error={adding.error} />
