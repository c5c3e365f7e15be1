<!-- The People and things screen: the list of names, or the page of one of them. -->
<script lang="ts">
  import { borrowFocus } from "../controls/focus";
  import { navigation } from "../state/navigation.svelte";
  import EntityList from "./EntityList.svelte";
  import EntityPage from "./EntityPage.svelte";
</script>

<!-- The list only hides, so that going back finds its search, its place and its focus. -->
<div hidden={navigation.entityId !== null}><EntityList /></div>
{#if navigation.entityId !== null}
  <div tabindex="-1" {@attach borrowFocus}>
    {#key navigation.entityId}<EntityPage id={navigation.entityId} />{/key}
  </div>
{/if}

<style>
  div:not([hidden]) {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
