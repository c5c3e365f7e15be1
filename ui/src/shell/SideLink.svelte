<!-- A row of the sidebar. In the rail only its icon shows, and its name is a tooltip. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import { withShortcut } from "../controls/shortcut";
  import { layout } from "./layout.svelte";

  interface Props extends HTMLButtonAttributes {
    label: string;
    icon: LucideIcon;
    shortcut?: string;
    iconOnly?: boolean;
    /** What stands at the row's end. */
    children?: Snippet;
  }

  let { label, icon: Icon, shortcut, iconOnly = false, children, ...attributes }: Props = $props();
</script>

<button
  type="button"
  class="side-link"
  title={shortcut ? withShortcut(label, shortcut) : label}
  {...attributes}
>
  <Icon size={16} />
  <span class={layout.isRail || iconOnly ? "spoken-only" : "one-line"}><bdi>{label}</bdi></span>
  {@render children?.()}
</button>

<style>
  button {
    position: relative;
    gap: 0.625rem;
    font-weight: 500;
  }

  .one-line {
    flex: 1;
  }

  button > :global(svg) {
    color: var(--text-quiet);
  }

  button[aria-current] > :global(svg) {
    color: var(--accent);
  }
</style>
