<!-- Adds a rule on a topic. It starts as the strictest, which is what a topic is mostly added for. -->
<script lang="ts">
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import FieldForm from "../controls/FieldForm.svelte";
  import { nameOf } from "../memory/rules";
  import { Task } from "../state/task.svelte";
  import { toast } from "../state/toast.svelte";
  import { keyOf, type PolicyForm } from "./policy.svelte";

  let { form }: { form: PolicyForm } = $props();
  const adding = new Task();
  let topic = $state("");

  const add = () =>
    adding.run(async () => {
      const known = form.saved.value?.rules.map(({ about }) => keyOf(about)) ?? [];
      const { rules } = await api.addTopic(topic);
      topic = "";
      const about = rules.findLast((rule) => !known.includes(keyOf(rule.about)))?.about;
      if (about) toast.show(`Added a rule on ${nameOf(about)}`, () => api.removeRule(about));
      await form.saved.refresh();
    });
</script>

<FieldForm label="A topic, such as “my job”" testid="new-topic" bind:value={topic} onsubmit={add}>
  <button type="submit" class="button" disabled={topic.trim() === ""}>Add</button>
</FieldForm>
<ErrorNotice error={adding.error} />
