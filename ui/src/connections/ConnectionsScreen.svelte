<!-- The Connections screen: which other programs may use your memories, and what each has done. -->
<script lang="ts">
  import CardScreen from "../shell/CardScreen.svelte";
</script>

<CardScreen title="Connections">
  <p>A connected program may send what it reads to its own servers.</p>
</CardScreen>
