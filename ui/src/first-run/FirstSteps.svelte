<!-- The two ways to give Rosemary something to remember. -->
<script lang="ts">
  import Import from "@lucide/svelte/icons/import";
  import MessageCircle from "@lucide/svelte/icons/message-circle";
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import { takeFocus } from "../controls/focus";
  import { navigation, type Screen } from "../state/navigation.svelte";
  import { setup } from "../state/setup.svelte";

  let { isReturning }: { isReturning: boolean } = $props();

  function begin(screen: Screen) {
    navigation.go(screen);
    setup.skip();
  }
</script>

<p role="status" tabindex="-1" {@attach takeFocus}>
  From now on it works without the network. How would you like to begin?
</p>
<div>
  {#if isReturning}
    <button type="button" data-testid="begin-read-again" onclick={() => begin("settings")}>
      <RotateCw size={22} />
      <strong>Improve older memories</strong>
      <span class="quiet">In Settings, preview what reading your messages again would change.</span>
    </button>
  {/if}
  <button type="button" data-testid="begin-import" onclick={() => begin("import")}>
    <Import size={22} />
    <strong>Import your history</strong>
    <span class="quiet">Bring your chats from ChatGPT, Claude or Gemini, or your own notes.</span>
  </button>
  <button type="button" data-testid="begin-chat" onclick={() => begin("chat")}>
    <MessageCircle size={22} />
    <strong>Start a chat</strong>
    <span class="quiet">Tell Rosemary about yourself, and watch what it learns.</span>
  </button>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: var(--space-3);
  }

  button {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: var(--space-1);
    padding: var(--space-5);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
  }

  button:hover {
    border-color: var(--accent);
    background: var(--ground-quiet);
  }

  button :global(svg) {
    margin-bottom: var(--space-2);
    color: var(--accent);
  }

  strong {
    font-weight: 600;
  }
</style>
