<!-- A button that shows only an icon. Its label is spoken, and is its tooltip unless it has another. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  interface Props extends HTMLButtonAttributes {
    label: string;
    icon: LucideIcon;
    size?: number;
  }

  let { label, icon: Icon, size = 14, title = label, class: look, ...attributes }: Props = $props();
</script>

<button
  type="button"
  class={["button plain icon", look]}
  aria-label={label}
  {title}
  {...attributes}
>
  <Icon {size} />
</button>
