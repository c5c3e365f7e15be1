<!-- The language, the model that replies, and the installed models with their use of the disk. -->
<script lang="ts">
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Installing from "../first-run/Installing.svelte";
  import LanguageChoice from "../first-run/LanguageChoice.svelte";
  import ModelList from "../first-run/ModelList.svelte";
  import PhotoModel from "../first-run/PhotoModel.svelte";
  import { bytesOf } from "../state/installation";
  import { photoModel } from "../state/photos.svelte";
  import { setup } from "../state/setup.svelte";
  import { formatBytes } from "../text/amounts";
  import ChatModelRow from "./ChatModelRow.svelte";

  const models = $derived(setup.models.value ?? []);
  const forPhotos = $derived(photoModel.status.value);
  const installed = $derived(models.filter((model) => model.installed));
  const description = $derived(
    installed.length === 0
      ? "None is installed yet."
      : `They take ${formatBytes(bytesOf(installed, "disk_bytes"))} of disk, and hold none of your data.`,
  );
</script>

<Card title="Models">
  <CardRow
    title="The language that you write in"
    description="For every profile. After a change, search catches up in the background."
  >
    <LanguageChoice />
  </CardRow>
  <ChatModelRow />
  <CardRow title="Rosemary’s own models" {description}>
    {#snippet action()}
      {#if setup.pull.running}
        <button type="button" class="button" onclick={() => setup.cancel()}>Pause</button>
      {:else if setup.complete}
        <button
          type="button"
          class="button"
          data-testid="repair-models"
          title="Downloads again only what is damaged"
          onclick={() => setup.start(false)}
        >
          Check and repair
        </button>
      {:else}
        <button type="button" class="button" data-testid="get-models" onclick={() => setup.open()}>
          Get the models…
        </button>
      {/if}
    {/snippet}
    {#if setup.pull.running}<Installing />{/if}
    <ErrorNotice error={setup.models.error} onretry={() => setup.models.refresh()} />
    <ErrorNotice error={setup.pull.error ?? setup.cancelling.error} />
    <ModelList {models} />
  </CardRow>
  <CardRow
    title="Photos"
    description="A small model can describe the photos that you attach or import. Its words are kept, and the pictures are not."
  >
    <PhotoModel />
    {#if forPhotos?.installed}<ModelList models={[forPhotos]} testid="photo-model" />{/if}
  </CardRow>
</Card>
