<!-- Narrows an import to a range of dates, each a year, a month or a day. -->
<script lang="ts">
  import { importer } from "./importer.svelte";

  const FORMS = "2024 or 30 June 2024";

  const onchange = () => importer.narrow();
</script>

<div role="group" aria-label="Dates to import, each as a year, a month or a day">
  <label class="labelled">
    From (optional)
    <input
      class="field"
      autocomplete="off"
      placeholder={FORMS}
      data-testid="import-since"
      bind:value={importer.typed.since}
      {onchange}
    />
  </label>
  <label class="labelled">
    Up to (optional)
    <input
      class="field"
      autocomplete="off"
      placeholder={FORMS}
      bind:value={importer.typed.until}
      {onchange}
    />
  </label>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 11rem));
    gap: var(--space-2);
  }
</style>
