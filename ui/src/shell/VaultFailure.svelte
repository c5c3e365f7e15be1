<!-- Fills the window when the vault cannot be opened, since nothing else can work then. -->
<script lang="ts">
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import type { Failure } from "../state/failure";
  import Logo from "./Logo.svelte";

  let { error, onretry }: { error: Failure; onretry: () => void } = $props();
</script>

<main>
  <Logo size={56} />
  <h1>Rosemary cannot open your vault</h1>
  <ErrorNotice {error} {onretry} />
</main>

<style>
  main {
    display: grid;
    align-content: center;
    gap: var(--space-4);
    max-width: 34rem;
    height: 100%;
    margin: auto;
    padding: var(--space-5);
  }

  h1 {
    font-size: var(--size-title);
    letter-spacing: -0.02em;
  }
</style>
