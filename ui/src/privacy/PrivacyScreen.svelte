<!-- The Privacy screen: what may be remembered, for how long, and how it is locked, taken out and erased. -->
<script lang="ts">
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import CardScreen from "../controls/CardScreen.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import { follow } from "../state/changes.svelte";
  import { profiles } from "../state/profiles.svelte";
  import { recovery } from "../vault/recovery.svelte";
  import CopiesCard from "./CopiesCard.svelte";
  import EncryptionCard from "./EncryptionCard.svelte";
  import EraseField from "./EraseField.svelte";
  import LifetimesCard from "./LifetimesCard.svelte";
  import PolicyCards from "./PolicyCards.svelte";
  import ReceiptsCard from "./ReceiptsCard.svelte";

  // What an export or an erasure covers depends on whether there are other profiles.
  const all = follow(profiles.all);
</script>

<CardScreen title="Privacy">
  <ErrorNotice error={all.error} onretry={() => all.refresh()} />
  <PolicyCards />
  <LifetimesCard />
  <EncryptionCard />
  <CopiesCard />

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
    {#if profiles.several}
      <CardRow
        title="This profile"
        description="Every conversation and every memory in “{profiles.current}”. Other profiles keep theirs."
      >
        {#snippet action()}
          <button
            type="button"
            class="button danger"
            data-testid="erase-profile"
            onclick={() => erasure.begin({ kind: "everything" }, { profileOnly: true })}
          >
            Erase this profile…
          </button>
        {/snippet}
      </CardRow>
    {/if}
    <CardRow
      title="Everything"
      description="Every conversation and every memory{profiles.several
        ? ', in every profile'
        : ''}. The models stay installed."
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

  <ReceiptsCard />

  <Card title="Leave">
    <CardRow
      title="Remove all of Rosemary’s data"
      description="The vault, your settings and, if you wish, the models."
    >
      {#snippet action()}
        <button
          type="button"
          class="button danger"
          data-testid="remove-all"
          onclick={() => recovery.askToRemove()}
        >
          Remove all data…
        </button>
      {/snippet}
    </CardRow>
  </Card>
</CardScreen>
