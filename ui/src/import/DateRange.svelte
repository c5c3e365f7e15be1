<!-- Narrows an import to a range of dates, each a year, a month or a day. -->
<script lang="ts">
  import { importer } from "./importer.svelte";

  const FORMS = "YYYY or YYYY-MM-DD";

  let since = $state(importer.range.since ?? "");
  let until = $state(importer.range.until ?? "");
  const onchange = () => importer.narrow(since, until);
</script>

<div role="group" aria-label="Dates to import, each as a year, a month or a day">
  <label class="labelled">
    From (optional)
    <input class="field" autocomplete="off" placeholder={FORMS} bind:value={since} {onchange} />
  </label>
  <label class="labelled">
    Up to (optional)
    <input class="field" autocomplete="off" placeholder={FORMS} bind:value={until} {onchange} />
  </label>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 11rem));
    gap: var(--space-2);
  }
</style>
