<!-- Asks for the passphrase of an encrypted vault. -->
<script lang="ts">
  import PassphraseField from "../controls/PassphraseField.svelte";
  import Working from "../controls/Working.svelte";
  import { capture } from "../journal/capture.svelte";
  import { Task } from "../state/task.svelte";
  import Sheet from "./Sheet.svelte";
  import { vault } from "./vault.svelte";
  import WaysOut from "./WaysOut.svelte";

  const unlocking = new Task();
  let passphrase = $state("");

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void unlocking.run(() => vault.unlock(passphrase));
  }
</script>

<Sheet title="Your vault is locked">
  <form {onsubmit}>
    {#if capture.isWanted}
      <p role="status" data-testid="capture-waits">Unlock it to write down your thought.</p>
    {/if}
    <PassphraseField
      focused
      label="Passphrase"
      name="passphrase"
      fault={unlocking.error?.message}
      refusal={unlocking.error}
      bind:value={passphrase}
    />
    <div class="buttons">
      <button
        type="submit"
        class="button primary"
        data-testid="unlock"
        disabled={unlocking.running || passphrase === ""}
      >
        Unlock
      </button>
      {#if unlocking.running}<Working>Unlocking…</Working>{/if}
    </div>
  </form>
  <WaysOut question="Forgot your passphrase?">
    It cannot be recovered, and nobody can read this vault without it. You can restore a backup that
    has another passphrase or none, or remove everything and start again. If you never set a
    passphrase, the vault’s file is damaged.
  </WaysOut>
</Sheet>

<style>
  form {
    display: grid;
    gap: var(--space-3);
  }
</style>
