<!-- Introduces Rosemary, gets its models, and offers a first thing to do. -->
<script lang="ts">
  import * as api from "../api";
  import Logo from "../controls/Logo.svelte";
  import { live } from "../state/changes.svelte";
  import { setup } from "../state/setup.svelte";
  import Download from "./Download.svelte";
  import FirstSteps from "./FirstSteps.svelte";
  import LanguageChoice from "./LanguageChoice.svelte";

  const profiles = live(api.profiles);
  /** Someone who has used Rosemary, and lacks only some models, needs no introduction. */
  const isReturning = $derived(
    (setup.models.value ?? []).some(({ installed }) => installed) &&
      (profiles.value ?? []).some(({ memories, conversations }) => memories + conversations > 0),
  );
  const greeting = $derived(isReturning ? "Welcome back" : "Welcome to Rosemary");
</script>

<main data-testid="first-run" tabindex="-1">
  <div class={["sheet", { short: setup.ready }]}>
    <h1><Logo size={40} />{setup.ready ? "Rosemary is ready" : greeting}</h1>
    {#if setup.ready}
      <FirstSteps {isReturning} />
    {:else if isReturning && !setup.complete}
      <p data-testid="new-model">
        Rosemary needs a model that this computer does not have yet, and fetches nothing until you
        say so. Your memories are safe, and “Not now” opens them. Until you have the model it cannot
        reply, and what you add or import waits to be read.
      </p>
      <section>
        <h2>Get what is missing</h2>
        <Download />
      </section>
    {:else}
      <p>
        Rosemary is a private, long-term memory for you and your AI assistants. It learns facts from
        your conversations and shows the exact words that each one came from. You can correct any of
        them, or erase it for good.
      </p>
      <section>
        <h2>Which language do you write in?</h2>
        <LanguageChoice />
      </section>
      <section>
        <h2>Get the AI models</h2>
        <Download />
      </section>
    {/if}
  </div>
</main>

<style>
  main {
    position: relative;
    height: 100%;
    overflow-y: auto;
  }

  .sheet,
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  /* Hung from the top, so that nothing moves when progress or an error appears. */
  .sheet {
    gap: var(--space-5);
    max-width: 39rem;
    margin: auto;
    padding: max(var(--space-5), 45vh - 17rem) var(--space-5) var(--space-5);
  }

  .short {
    padding-top: max(var(--space-5), 45vh - 9rem);
  }

  h1 {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    margin-bottom: calc(-1 * var(--space-2));
    font-size: var(--size-title);
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
</style>
