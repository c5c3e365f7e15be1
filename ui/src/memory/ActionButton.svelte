<!-- The button for something that can be done to a memory, which names its key. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  interface Props extends HTMLButtonAttributes {
    name: string;
    icon: LucideIcon;
    key?: string;
    hint?: string;
    danger?: boolean;
  }

  let { name, icon: Icon, key, hint = name, danger = false, ...attributes }: Props = $props();
</script>

<button
  type="button"
  class={["button", { danger }]}
  title={key ? `${hint} (${key})` : hint}
  aria-keyshortcuts={key}
  {...attributes}
>
  <Icon size={13} />{name}
</button>

<style>
  button {
    gap: 0.3125rem;
    min-height: 1.75rem;
    padding-inline: var(--space-2);
  }
</style>
