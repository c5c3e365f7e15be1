<!-- Invites the user to drop or choose what to import, and says what Rosemary can read. -->
<script lang="ts">
  import Import from "@lucide/svelte/icons/import";
  import * as api from "../api";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { importer } from "./importer.svelte";
</script>

<div class="zone">
  <EmptyState icon={Import} title="Drop an export here">
    Chats from ChatGPT, Claude, Gemini, Open WebUI, Claude Code, Codex, WhatsApp or Telegram;
    memories from Mem0, OpenMemory or an MCP memory server; Day One, CSV, notes, PDFs, documents,
    photos, or an export from Rosemary.
  </EmptyState>
  <div class="buttons">
    <button
      type="button"
      class="button primary"
      data-testid="import"
      onclick={() => importer.choose(api.chooseFiles)}
    >
      Choose files…
    </button>
    <button type="button" class="button" onclick={() => importer.choose(api.chooseFolder)}>
      Choose a folder…
    </button>
  </div>
  <p class="note">You see what it holds before anything is stored. Nothing leaves this computer.</p>
  <ErrorNotice error={importer.choosing.error} />
</div>

<style>
  .zone {
    display: grid;
    justify-items: center;
    gap: var(--space-3);
    padding: 0 var(--space-4) var(--space-5);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-large);
    text-align: center;
  }

  .buttons {
    margin-top: calc(-1 * var(--space-5));
  }
</style>
