<!-- Asks before a backup replaces the vault, takes its passphrase if it has one, and says when it is done. -->
<script lang="ts">
  import { unsavedWords } from "../chat/unsaved.svelte";
  import Caution from "../controls/Caution.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import Dialog from "../controls/Dialog.svelte";
  import PassphraseField from "../controls/PassphraseField.svelte";
  import { recovery } from "./recovery.svelte";
  import { vault } from "./vault.svelte";

  let passphrase = $state("");
  const close = () => recovery.close();
</script>

{#if recovery.asking === "restored"}
  <Dialog title="Restored" busy={false} onclose={close}>
    <p class="quiet">
      Your vault is as it was when the backup was made.
      {#if vault.phase.kind === "open"}
        {vault.encrypted
          ? "Its passphrase is the backup’s."
          : "Like the backup, it has no passphrase."}
      {/if}
    </p>
    {#snippet footer()}
      <button type="button" class="button primary" onclick={close}>Done</button>
    {/snippet}
  </Dialog>
{:else}
  <ConfirmDialog
    danger
    title="Restore “{recovery.backupName}”?"
    action="Replace my vault"
    working="Restoring…"
    task={recovery.working}
    ready={!recovery.backupEncrypted || passphrase !== ""}
    onconfirm={() => recovery.restore(passphrase)}
    onclose={close}
  >
    <p class="quiet">
      The backup replaces your vault, and its passphrase too. Connected programs will be revoked, so
      add them again afterwards.
    </p>
    <Caution>
      Everything since the backup is lost, and anything that you have erased since then comes back.
      {#if unsavedWords() !== ""}It also discards {unsavedWords()}.{/if}
    </Caution>
    {#if recovery.backupEncrypted}
      <PassphraseField
        focused
        label="This backup is encrypted. Type the passphrase that it was made with."
        name="backup-passphrase"
        refusal={recovery.working.error}
        bind:value={passphrase}
      />
    {/if}
  </ConfirmDialog>
{/if}
