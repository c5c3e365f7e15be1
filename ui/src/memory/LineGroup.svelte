<!-- Makes the memory lines inside it one stop for Tab, and keeps the focus among them as they come and go. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { rovingAmong } from "../controls/roving";

  const LINE = "[data-line]";

  let { children }: { children: Snippet } = $props();

  /** A line that is deleted passes the focus to the next. One that moves to another heading takes it along. */
  function keepFocus(group: HTMLElement) {
    const lines = () => [...group.querySelectorAll<HTMLElement>(LINE)];
    let last: { id: string; place: number } | null = null;

    function follow({ target }: FocusEvent) {
      const line = lines().find((it) => it.parentElement?.contains(target as Node));
      if (line) last = { id: line.dataset.line ?? "", place: lines().indexOf(line) };
      // A line that is being corrected has no button, and stays the last.
      else if (!(target as Element).closest("[data-correcting]")) last = null;
    }

    function restore() {
      if (!last || document.activeElement !== document.body) return;
      const { id, place } = last;
      const all = lines();
      const next = all.find((it) => it.dataset.line === id) ?? all[place] ?? all.at(-1);
      (next ?? group.closest("main"))?.focus();
    }

    const observer = new MutationObserver(restore);
    observer.observe(group, { childList: true, subtree: true });
    document.addEventListener("focusin", follow);
    return () => {
      observer.disconnect();
      document.removeEventListener("focusin", follow);
    };
  }
</script>

<div {@attach rovingAmong(LINE)} {@attach keepFocus}>{@render children()}</div>

<style>
  div {
    display: contents;
  }
</style>
