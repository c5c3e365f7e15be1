<!-- The theme and the zoom. -->
<script lang="ts">
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import Choice from "../controls/Choice.svelte";
  import Segments from "../controls/Segments.svelte";
  import { appearance, ZOOMS, type Theme } from "../state/appearance.svelte";

  const THEMES: [Theme, string][] = [
    ["system", "System"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  const SIZES = ZOOMS.map((zoom): [number, string] => [zoom, `${zoom}%`]);
</script>

<Card title="Appearance">
  <CardRow title="Theme" description="System follows this computer’s light or dark setting.">
    {#snippet action()}
      <Segments label="Theme" testid="theme" options={THEMES} bind:value={appearance.theme} />
    {/snippet}
  </CardRow>
  <CardRow title="Zoom" description="The size of everything in the window.">
    {#snippet action()}
      <Choice label="Zoom" options={SIZES} bind:value={appearance.zoom} />
    {/snippet}
  </CardRow>
</Card>
