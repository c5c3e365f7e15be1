<!-- A dialog that asks before one piece of work, and stays until that has succeeded. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Task } from "../state/task.svelte";
  import Dialog from "./Dialog.svelte";
  import ErrorNotice from "./ErrorNotice.svelte";
  import Working from "./Working.svelte";

  interface Props {
    title: string;
    /** The words on the button, and those shown while `task` runs. */
    action: string;
    working: string;
    task: Task;
    ready?: boolean;
    danger?: boolean;
    onconfirm: () => void;
    onclose: () => void;
    children: Snippet;
  }

  let {
    title,
    action,
    working,
    task,
    ready = true,
    danger = false,
    onconfirm,
    onclose,
    children,
  }: Props = $props();
  const formId = $props.id();

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    onconfirm();
  }
</script>

<Dialog {title} busy={task.running} {onclose}>
  <form id={formId} {onsubmit}>{@render children()}</form>
  <ErrorNotice error={task.error} />

  {#snippet footer()}
    {#if task.running}<Working>{working}</Working>{/if}
    <button type="button" class="button" disabled={task.running} onclick={onclose}>Cancel</button>
    <button
      type="submit"
      form={formId}
      class={["button primary", { danger }]}
      data-testid="confirm"
      disabled={task.running || !ready}
    >
      {action}
    </button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
  }
</style>
