<!-- Asks which of the files' speakers, documents or accounts is the user. -->
<script lang="ts">
  import Choice from "../controls/Choice.svelte";

  const LABEL = "Which of these is you?";

  interface Props {
    speakers: string[];
    me: string | null;
    onchoose: (name: string | null) => void;
  }

  let { speakers, me, onchoose }: Props = $props();
  const options = $derived<[string | null, string][]>([
    [null, "None of them"],
    ...speakers.map((name): [string, string] => [name, name]),
  ]);
</script>

<div class="labelled">
  <span aria-hidden="true">{LABEL}</span>
  <Choice label={LABEL} {options} bind:value={() => me, onchoose} />
</div>

<style>
  div {
    max-width: 22rem;
  }
</style>
