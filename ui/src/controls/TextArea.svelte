<!-- A text field that grows with its text. Enter submits its form; Shift+Enter adds a line. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";
  import { takeFocus } from "./focus";
  import { submits } from "./keys";

  let { value = $bindable(), ...attributes }: HTMLTextareaAttributes & { value: string } = $props();
  let field: HTMLTextAreaElement;

  export function focus() {
    field.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (!submits(event)) return;
    event.preventDefault();
    field.form?.requestSubmit();
  }

  // WebKitGTK lacks `field-sizing`. The security policy allows styles that are set from script.
  function fitText(element: HTMLTextAreaElement) {
    element.style.height = "";
    if (value === "" || element.scrollHeight === 0) return;
    const borders = element.offsetHeight - element.clientHeight;
    element.style.height = `${element.scrollHeight + borders}px`;
  }
</script>

<textarea
  class="field"
  dir="auto"
  autocomplete="off"
  {...attributes}
  bind:this={field}
  bind:value
  {onkeydown}
  {@attach takeFocus}
  {@attach fitText}></textarea>

<style>
  textarea {
    max-height: 35vh;
  }
</style>
