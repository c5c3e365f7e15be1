<!-- A labelled field for a passphrase, which says beneath itself what is wrong with it. -->
<script lang="ts">
  import type { Failure } from "../state/failure";

  interface Props {
    label: string;
    value: string;
    name: string;
    fault?: string | null;
    /** Takes focus when it appears. */
    focused?: boolean;
    /** Each new error gives it focus, ready to be typed over. */
    refusal?: Failure | null;
  }

  let { label, value = $bindable(), name, fault, focused = false, refusal }: Props = $props();
  const faultId = $props.id();
  let input: HTMLInputElement;

  $effect(() => {
    // `refusal` is read first, so that it is followed in a `focused` field too.
    if (!refusal && !focused) return;
    input.focus();
    input.select();
  });
</script>

<div class="labelled">
  <label class="labelled">
    {label}
    <input
      class="field"
      type="password"
      autocomplete="off"
      data-testid={name}
      aria-invalid={Boolean(fault)}
      aria-describedby={fault ? faultId : undefined}
      bind:value
      bind:this={input}
    />
  </label>
  {#if fault}<p id={faultId} role="alert" data-testid="{name}-fault">{fault}</p>{/if}
</div>

<style>
  [aria-invalid="true"] {
    border-color: var(--danger);
    outline-color: var(--danger);
  }

  p {
    color: var(--danger);
  }
</style>
