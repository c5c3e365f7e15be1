<!-- Asks before removing all of Rosemary's data, and whether the models go too. -->
<script lang="ts">
  import Caution from "../controls/Caution.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import { recovery } from "./recovery.svelte";

  let withModels = $state(false);
  let understood = $state(false);
</script>

<ConfirmDialog
  danger
  title="Remove all of Rosemary’s data?"
  action="Remove for good"
  working="Removing…"
  task={recovery.working}
  ready={understood}
  onconfirm={() => recovery.remove(withModels)}
  onclose={() => recovery.close()}
>
  <p class="quiet">
    This removes the vault, with every conversation and memory, and also your settings, the
    passphrase in the keyring and the window’s own files.
  </p>
  <Caution>Only an export or a backup can bring any of it back.</Caution>
  <label class="check">
    <input type="checkbox" bind:checked={withModels} />
    Also remove the models, which hold nothing of yours
  </label>
  <label class="check">
    <input data-testid="remove-understood" type="checkbox" bind:checked={understood} />
    I understand that this cannot be undone
  </label>
</ConfirmDialog>
