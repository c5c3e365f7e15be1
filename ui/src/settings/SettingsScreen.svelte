<!-- What is chosen once and then left alone: the look, profiles, models, and the vault's upkeep. -->
<script lang="ts">
  import CardScreen from "../controls/CardScreen.svelte";
  import AppearanceCard from "./AppearanceCard.svelte";
  import ModelsCard from "./ModelsCard.svelte";
  import ProfilesCard from "./ProfilesCard.svelte";
  import QueueCard from "./QueueCard.svelte";
  import ReadAgainCard from "./ReadAgainCard.svelte";
  import VaultCard from "./VaultCard.svelte";
</script>

<CardScreen title="Settings">
  <AppearanceCard />
  <QueueCard />
  <ReadAgainCard />
  <ProfilesCard />
  <ModelsCard />
  <VaultCard />
</CardScreen>
