<!-- Automatic backups, each with its time and its file. -->
<script lang="ts">
  import type { Backup } from "../bindings";
  import { formatMoment } from "../calendar/format";
  import PagedList from "../controls/PagedList.svelte";

  let { items }: { items: Backup[] } = $props();
</script>

<PagedList brief {items} label="Automatic backups">
  {#snippet row({ file, made_at, of_earlier_vault })}
    <p class="note" data-testid="backup">
      <time datetime={made_at}>{formatMoment(made_at)}</time>
      <span class="words">
        {file}{of_earlier_vault ? " (of an earlier vault; only you remove it)" : ""}
      </span>
    </p>
  {/snippet}
</PagedList>

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--space-3);
  }

  time {
    color: var(--text);
  }
</style>
