<!-- How to get an export from each assistant. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Card from "../controls/Card.svelte";

  const STEPS = {
    ChatGPT: [
      "Open Settings, then Data controls, and choose Export data.",
      "Download the zip from the email that follows. It can take days to come, and its link soon expires.",
      "Drop the zip here as it is.",
    ],
    Claude: [
      "Open Settings, then Privacy, and choose Export data.",
      "Download the export from the email that follows. If that is a manifest of links, download the conversations and memories zips that it lists.",
      "Drop the zips here as they are.",
    ],
    Gemini: [
      "At takeout.google.com, deselect all and tick My Activity. The entry named Gemini holds no chats.",
      "Under its activity data, keep only Gemini Apps. Under its formats, change HTML to JSON.",
      "Create the export, download the zip, and drop it here.",
    ],
    "Open WebUI": [
      "Open Settings, then Data Controls (Chats in older versions).",
      "Choose Export Chats, and drop the JSON file here.",
    ],
  };
</script>

<Card title="How to get your export">
  {#each Object.entries(STEPS) as [vendor, steps] (vendor)}
    <details>
      <summary>{vendor}<ChevronDown size={15} /></summary>
      <ol>
        {#each steps as step (step)}<li>{step}</li>{/each}
      </ol>
    </details>
  {/each}
</Card>

<style>
  details:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  summary {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius-large);
    font-weight: 500;
    outline-offset: -2px;
  }

  summary::-webkit-details-marker {
    display: none;
  }

  summary :global(svg) {
    color: var(--text-quiet);
  }

  [open] summary :global(svg) {
    rotate: 180deg;
  }

  ol {
    display: grid;
    gap: var(--space-1);
    padding: 0 var(--space-4) var(--space-4) 2.25rem;
    font-size: var(--size-control);
    list-style: decimal;
  }
</style>
