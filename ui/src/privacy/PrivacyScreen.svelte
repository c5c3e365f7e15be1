<!-- The Privacy screen: locking your data, taking it out, letting it lapse, and erasing it. -->
<script lang="ts">
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import CardScreen from "../shell/CardScreen.svelte";
  import { recovery } from "../vault/recovery.svelte";
  import CopiesCard from "./CopiesCard.svelte";
  import EncryptionCard from "./EncryptionCard.svelte";
  import EraseField from "./EraseField.svelte";
  import LifetimesCard from "./LifetimesCard.svelte";
</script>

<CardScreen title="Privacy">
  <EncryptionCard />
  <CopiesCard />
  <LifetimesCard />

  <Card
    title="Erase"
    note="Erasing cannot be undone, so you always see what would go before you confirm."
  >
    <CardRow
      title="A phrase"
      description="The memories and the sentences of messages that hold it, in any letter case."
    >
      <EraseField kind="text" label="Phrase to erase" />
    </CardRow>
    <CardRow
      title="Everything about a person or thing"
      description="The memories that mention them, and the words that those came from."
    >
      <EraseField kind="entity" label="Name of a person or thing" />
    </CardRow>
    <CardRow
      title="Everything"
      description="Every conversation and every memory. The models stay installed."
    >
      {#snippet action()}
        <button
          type="button"
          class="button danger"
          onclick={() => erasure.begin({ kind: "everything" })}
        >
          Erase everything…
        </button>
      {/snippet}
    </CardRow>
  </Card>

  <Card title="Leave">
    <CardRow
      title="Remove all of Rosemary’s data"
      description="The vault, your settings and, if you wish, the models."
    >
      {#snippet action()}
        <button type="button" class="button danger" onclick={() => recovery.askToRemove()}>
          Remove all data…
        </button>
      {/snippet}
    </CardRow>
  </Card>
</CardScreen>
