<!-- The small box of quick capture. -->
<script lang="ts">
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import TextArea from "../controls/TextArea.svelte";
  import { capture } from "./capture.svelte";

  const ready = $derived(capture.text.trim() !== "");
</script>

<ConfirmDialog
  title="Write down a thought"
  action="Save"
  working="Saving…"
  task={capture.saving}
  {ready}
  onconfirm={() => ready && capture.save()}
  onclose={() => capture.close()}
>
  <p class="quiet">It goes in your journal. Rosemary learns from it, and does not reply.</p>
  <TextArea
    bind:value={capture.text}
    rows={2}
    readonly={capture.saving.running}
    data-testid="capture-text"
    aria-label="Thought"
  />
</ConfirmDialog>
