<!-- Asks before a step that would discard a private chat or a draft. -->
<script lang="ts">
  import { tick } from "svelte";
  import Dialog from "../controls/Dialog.svelte";
  import { toast } from "../state/toast.svelte";
  import { discarding } from "./unsaved.svelte";

  const onclose = () => (discarding.question = null);

  // It closes first, since what comes next may want the focus.
  async function confirm() {
    const { question } = discarding;
    onclose();
    await tick();
    if (question) await toast.attempt(question.proceed);
  }
</script>

{#if discarding.question}
  <Dialog title={discarding.question.title} busy={false} {onclose}>
    <p data-testid="discarded">This discards {discarding.question.loss}. Rosemary keeps no copy.</p>
    {#snippet footer()}
      <button type="button" class="button" onclick={onclose}>Cancel</button>
      <button type="button" class="button primary danger" data-testid="confirm" onclick={confirm}>
        {discarding.question?.action}
      </button>
    {/snippet}
  </Dialog>
{/if}
