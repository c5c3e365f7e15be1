<!-- A web address, shown in full. It has no `href`, so the window itself can never follow it. -->
<script lang="ts">
  import { openLink } from "../../api";
  import { toast } from "../../state/toast.svelte";

  /** `aside` sets it in brackets, after the words that it belongs to. */
  let { address, aside }: { address: string; aside: boolean } = $props();

  const open = () => toast.attempt(() => openLink(address));
</script>

{aside ? " (" : ""}<span
  role="link"
  tabindex="0"
  data-testid="reply-link"
  title="Open in your browser"
  onclick={open}
  onkeydown={(event) => event.key === "Enter" && open()}
>
  {address}
</span>{aside ? ")" : ""}

<style>
  span {
    color: var(--accent);
    text-decoration: underline;
    text-underline-offset: 2px;
    unicode-bidi: isolate;
    cursor: pointer;
  }
</style>
