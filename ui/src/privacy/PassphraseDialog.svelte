<!-- Sets, changes or removes the passphrase, or puts it in the keyring. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Caution from "../controls/Caution.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import PassphraseField from "../controls/PassphraseField.svelte";
  import { PassphraseForm, type Intent } from "./passphrase.svelte";

  const WORDS: Record<Intent, Record<"title" | "about" | "action" | "working", string>> = {
    set: {
      title: "Set a passphrase",
      about:
        "It encrypts your vault. A few unrelated words are strong, and easy to remember. Earlier backups stay unencrypted. While this window is closed, connected assistants are shut out, unless you keep the passphrase in the keyring.",
      action: "Encrypt my vault",
      working: "Encrypting…",
    },
    change: {
      title: "Change the passphrase",
      about: "Earlier backups keep the passphrase that they were made with.",
      action: "Change it",
      working: "Encrypting…",
    },
    remove: {
      title: "Remove the passphrase?",
      about: "Your vault will no longer be encrypted, so anyone who gets its file can read it.",
      action: "Remove it",
      working: "Decrypting…",
    },
    keep: {
      title: "Keep the passphrase in the keyring?",
      about:
        "Rosemary will open without asking, for anyone who is signed in to this computer as you.",
      action: "Keep it",
      working: "Checking…",
    },
  };

  let { intent, ondone, onclose }: { intent: Intent; ondone: () => void; onclose: () => void } =
    $props();
  const form = new PassphraseForm(untrack(() => intent));
  const { about, ...words } = WORDS[form.intent];
  const { error } = $derived(form.sending);

  async function onconfirm() {
    if (await form.send()) ondone();
  }
</script>

<ConfirmDialog
  {...words}
  task={form.sending}
  ready={form.ready}
  danger={intent === "remove"}
  {onconfirm}
  {onclose}
>
  <p class="quiet">{about}</p>
  {#if form.asksOld}
    <PassphraseField
      label="Current passphrase"
      name="old-passphrase"
      refusal={error?.code === "wrong_passphrase" ? error : null}
      bind:value={form.old}
    />
  {/if}
  {#if form.asksNext}
    <PassphraseField label="New passphrase" name="new-passphrase" bind:value={form.next} />
    <PassphraseField
      label="New passphrase again"
      name="new-passphrase-again"
      fault={form.differs ? "The two are not the same." : null}
      bind:value={form.again}
    />
    <Caution>
      A passphrase cannot be recovered. If you forget it, everything in the vault is lost, so keep
      it somewhere safe.
    </Caution>
  {/if}
</ConfirmDialog>
