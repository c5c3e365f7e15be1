<!-- Shows the toast. Its region is always there, since screen readers announce only changes. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import X from "@lucide/svelte/icons/x";
  import IconButton from "../controls/IconButton.svelte";
  import Keys from "../controls/Keys.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { toast } from "../state/toast.svelte";

  const SHOWN_MS = 4_000;
  const UNDOABLE_MS = 10_000;

  let attended = $state(false);

  // A failure stays until it is dismissed, and no note leaves from under the pointer or the focus.
  $effect(() => {
    if (!toast.note) attended = false;
    if (!toast.note || toast.note.failed || attended) return;
    const { step, offer } = toast.note;
    const timer = setTimeout(() => toast.dismiss(), (step ?? offer) ? UNDOABLE_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  });
</script>

<div
  class={["place", { raised: navigation.screen === "chat" }]}
  role="status"
  onpointerenter={() => (attended = true)}
  onpointerleave={() => (attended = false)}
  onfocusin={() => (attended = true)}
  onfocusout={() => (attended = false)}
>
  {#if toast.note}
    {#key toast.note}
      <div class="toast" data-testid="toast">
        {#if toast.note.failed}<CircleAlert size={16} />{/if}
        <p class="words">{toast.note.text}</p>
        {#if toast.note.offer}
          <button
            type="button"
            class="button plain undo"
            data-testid="toast-offer"
            onclick={() => toast.takeOffer()}
          >
            {toast.note.offer.label}
          </button>
        {/if}
        {#if toast.note.step}
          {const { step } = toast.note}
          <button
            type="button"
            class="button plain undo"
            data-testid="toast-undo"
            title="Undo: {step.done}"
            onclick={() => toast.undo(step)}
          >
            Undo <Keys shortcut="Mod+Z" />
          </button>
        {/if}
        <IconButton label="Dismiss" icon={X} onclick={() => toast.dismiss()} />
      </div>
    {/key}
  {/if}
</div>

<style>
  .place {
    position: fixed;
    bottom: var(--space-5);
    inset-inline: 0;
    z-index: 20;
    width: max-content;
    max-width: min(34rem, 100vw - 2rem);
    margin-inline: auto;
  }

  /* Clear of the message that the user is writing. */
  .raised {
    bottom: 8rem;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-4);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--ground-raised);
    font-size: var(--size-control);
    box-shadow: var(--shadow);
    animation: rise 140ms ease-out;
  }

  .toast > :global(svg) {
    margin-right: var(--space-1);
    color: var(--danger);
  }

  p {
    padding: var(--space-1) var(--space-2) var(--space-1) 0;
  }

  .undo {
    color: var(--accent);
  }

  @keyframes rise {
    from {
      opacity: 0;
      transform: translateY(0.5rem);
    }
  }
</style>
