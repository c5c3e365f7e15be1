<!-- Fills the window when the vault cannot be opened, since nothing else can work then. -->
<script lang="ts">
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import type { Failure } from "../state/failure";
  import Sheet from "./Sheet.svelte";
  import { vault } from "./vault.svelte";
  import WaysOut from "./WaysOut.svelte";

  let { error }: { error: Failure } = $props();
</script>

<Sheet title="Rosemary cannot open your vault">
  <ErrorNotice {error} onretry={() => vault.open()} />
  <WaysOut question="Still cannot open it?" open={error.code === "vault_damaged"}>
    You can replace this vault with a backup, or remove it and start again.
  </WaysOut>
</Sheet>
