<!-- Asks which of the files' speakers, documents or accounts is the user. -->
<script lang="ts">
  import Choice from "../controls/Choice.svelte";
  import { importer } from "./importer.svelte";

  const LABEL = "Which of these is you?";

  let { speakers }: { speakers: string[] } = $props();
  const options = $derived<[string | null, string][]>([
    [null, "None of them"],
    ...speakers.map((name): [string, string] => [name, name]),
  ]);
</script>

<div class="labelled">
  <span aria-hidden="true">{LABEL}</span>
  <Choice label={LABEL} {options} bind:value={() => importer.me, (name) => importer.goBy(name)} />
</div>

<style>
  div {
    max-width: 22rem;
  }
</style>
