<!-- How to get an export from each program. -->
<script lang="ts">
  import Card from "../controls/Card.svelte";
  import Fold from "../controls/Fold.svelte";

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
    WhatsApp: [
      "On Android, open the chat's menu, then More, and choose Export chat. On an iPhone, tap the chat's name and choose Export Chat.",
      "Drop the zip or the text file here, and choose which speaker is you.",
    ],
    Telegram: [
      "In Telegram Desktop, open Settings, then Advanced, and choose Export Telegram data. For one chat, choose Export chat history in its menu.",
      "Change the format from HTML to JSON.",
      "Drop result.json here, and choose which speaker is you.",
    ],
    "Day One": ["Export your journal as JSON, and drop the zip here."],
    "Claude Code and Codex": [
      "Choose the folder .claude/projects or .codex/sessions, in your home folder. Watch it to follow new sessions too.",
    ],
    "Obsidian and other notes": [
      "Choose the folder that holds the notes. In Obsidian, Manage vaults shows where each vault is.",
      "Watch it, and Rosemary follows your edits.",
    ],
  };
</script>

<Card title="How to get your export">
  {#each Object.entries(STEPS) as [vendor, steps] (vendor)}
    <Fold title={vendor}>
      <ol>
        {#each steps as step (step)}<li>{step}</li>{/each}
      </ol>
    </Fold>
  {/each}
</Card>

<style>
  ol {
    display: grid;
    gap: var(--space-1);
    padding-left: 1.25rem;
    list-style: decimal;
  }
</style>
