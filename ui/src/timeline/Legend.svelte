<!-- Says in one line which clock is shown, and how to read the marks. -->
<script lang="ts">
  import CornerRightDown from "@lucide/svelte/icons/corner-right-down";
  import type { Clock } from "../bindings";

  let { clock }: { clock: Clock } = $props();
</script>

<footer class="note">
  <p>
    {clock === "true"
      ? "What was true on that day, by all that Rosemary knows now."
      : "What Rosemary believed on that day, in the words that it had then."}
  </p>
  <ul aria-hidden="true">
    <li><span class="bar holds"></span>{clock === "true" ? "True" : "Believed"}</li>
    <li><span class="bar"></span>Not then</li>
    <li><span class="event"></span>Event</li>
    <li><span class="plan"></span>Plan</li>
    <li><CornerRightDown size={12} />Replaced by</li>
    {#if clock === "known"}<li><span class="learned"></span>Learned</li>{/if}
  </ul>
</footer>

<style>
  footer {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 var(--space-4);
    padding: var(--space-2) var(--space-5);
    border-top: 1px solid var(--line);
  }

  ul,
  li {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    white-space: nowrap;
  }

  ul {
    flex-wrap: wrap;
    gap: 0 var(--space-3);
  }

  .bar {
    width: 1rem;
    height: 0.5rem;
    border: 1px solid;
    border-radius: 0.25rem;
  }

  .holds {
    border: 0;
    background: var(--accent);
  }

  .event,
  .plan {
    width: 0.625rem;
    height: 0.625rem;
    background: var(--accent);
  }

  .event {
    border-radius: 50%;
  }

  .plan {
    clip-path: polygon(10% 0, 100% 50%, 10% 100%);
  }

  .learned {
    width: 0.4375rem;
    height: 0.4375rem;
    background: var(--caution);
    transform: rotate(45deg);
  }

  /* A zoomed window needs its few lines for the facts. */
  @media (max-height: 28rem) {
    footer {
      display: none;
    }
  }
</style>
