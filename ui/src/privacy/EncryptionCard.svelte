<!-- The vault's passphrase, its place in the keyring, and the lock. -->
<script lang="ts">
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { Query } from "../state/query.svelte";
  import { Task } from "../state/task.svelte";
  import { vault } from "../vault/vault.svelte";
  import type { Intent } from "./passphrase.svelte";
  import PassphraseDialog from "./PassphraseDialog.svelte";

  const OUTCOMES: Record<Intent, string | null> = {
    set: "The passphrase is set.",
    change: "The passphrase is changed.",
    remove: "The passphrase is removed.",
    keep: null,
  };

  // Not followed: the keyring is no part of the vault, and may ask the user each time it is read.
  const inKeyring = new Query(api.isInKeyring);
  const takingOut = new Task();
  let intent = $state<Intent | null>(null);
  let outcome = $state<string | null>(null);

  $effect(() => {
    if (vault.encrypted) void inKeyring.refresh();
  });

  function ask(wanted: Intent) {
    outcome = null;
    intent = wanted;
  }

  function ondone() {
    outcome = intent && OUTCOMES[intent];
    intent = null;
    if (vault.encrypted) void inKeyring.refresh();
  }

  const takeOut = () =>
    takingOut.run(async () => {
      await api.keepInKeyring(null);
      await inKeyring.refresh();
    });
</script>

{#snippet button(wanted: Intent, label: string)}
  <button
    type="button"
    class="button"
    data-testid="passphrase-{wanted}"
    onclick={() => ask(wanted)}
  >
    {label}
  </button>
{/snippet}

<Card title="Encryption">
  <CardRow
    title="Passphrase"
    description={vault.encrypted
      ? "Your vault is encrypted. Nobody can read it without the passphrase."
      : "Your vault, the one file that holds your data, is not encrypted. Anyone who gets it can read it."}
  >
    {#snippet action()}
      {#if vault.encrypted}
        {@render button("remove", "Remove…")}
        {@render button("change", "Change…")}
      {:else}
        {@render button("set", "Set a passphrase…")}
      {/if}
    {/snippet}
    {#if outcome}<p class="done" role="status">{outcome}</p>{/if}
  </CardRow>
  {#if vault.encrypted}
    <CardRow
      title="Keyring"
      description={inKeyring.value
        ? "This computer’s keyring has the passphrase, so Rosemary opens without asking."
        : "Keep the passphrase with this computer’s saved passwords, so Rosemary opens without asking."}
    >
      {#snippet action()}
        {#if inKeyring.value}
          <button type="button" class="button" disabled={takingOut.running} onclick={takeOut}>
            Take it out
          </button>
        {:else}
          {@render button("keep", "Keep it there…")}
        {/if}
      {/snippet}
      <ErrorNotice error={takingOut.error ?? inKeyring.error} />
    </CardRow>
    <CardRow
      title="Lock"
      description="Closes the vault and clears this window until you type the passphrase."
    >
      {#snippet action()}
        <button type="button" class="button" onclick={() => vault.lock()}>Lock now</button>
      {/snippet}
    </CardRow>
  {/if}
</Card>

{#if intent}
  <PassphraseDialog {intent} {ondone} onclose={() => (intent = null)} />
{/if}
