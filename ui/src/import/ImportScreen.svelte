<!-- The Import screen: bringing a history in, learning from it, and taking it out again. -->
<script lang="ts">
  import Card from "../controls/Card.svelte";
  import CardScreen from "../controls/CardScreen.svelte";
  import Aftermath from "./Aftermath.svelte";
  import ChooseFiles from "./ChooseFiles.svelte";
  import ChosenFiles from "./ChosenFiles.svelte";
  import { importer } from "./importer.svelte";
  import ImportOutcome from "./ImportOutcome.svelte";
  import PastImports from "./PastImports.svelte";
  import VendorSteps from "./VendorSteps.svelte";
  import WatchedFolders from "./WatchedFolders.svelte";
</script>

<CardScreen title="Import">
  {#if importer.names || importer.importing.running}
    <Card title="New import">
      {#key importer.names}<ChosenFiles />{/key}
    </Card>
  {:else if importer.report}
    <Card title="New import"><ImportOutcome report={importer.report} /></Card>
  {:else}
    <ChooseFiles />
  {/if}
  <Aftermath />
  <WatchedFolders />
  <PastImports />
  <VendorSteps />
</CardScreen>
