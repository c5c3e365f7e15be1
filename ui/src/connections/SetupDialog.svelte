<!-- What to paste into each assistant, or to give to an app, so that it connects as one client. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Segments from "../controls/Segments.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import Copyable from "./Copyable.svelte";

  interface Props {
    name: string;
    /** Known only just after the client was added. */
    token: string | null;
    isApp: boolean;
    /** The server's, if it is on. */
    url: string | null;
    onclose: () => void;
  }

  const APP = "app";

  let { name, token, isApp, url, onclose }: Props = $props();
  const query = live(() => api.clientSetups(name));
  const setups = $derived(query.value ?? []);
  const slug = (words: string) => words.toLowerCase().replaceAll(" ", "-");
  let picked = $state(untrack(() => (isApp ? APP : slug(name))));
  const setup = $derived(
    picked === APP ? undefined : (setups.find((it) => slug(it.assistant) === picked) ?? setups[0]),
  );
  const options = $derived<[string, string][]>([
    ...setups.map(({ assistant }): [string, string] => [slug(assistant), assistant]),
    [APP, "Your app"],
  ]);
</script>

<Dialog title="Set up {name}" busy={false} {onclose}>
  {#if token}
    <p>
      This is its token, and it is shown only this once. An app of your own needs it; the assistants
      below do not.
    </p>
    <Copyable text={token} label="Copy the token" testid="token" />
  {/if}
  {#if query.loading}
    <Working>Loading…</Working>
  {:else}
    <Segments
      label="Program"
      testid="setup"
      {options}
      bind:value={() => (setup ? slug(setup.assistant) : APP), (value) => (picked = value)}
    />
    <ErrorNotice error={query.error} onretry={() => query.refresh()} />
    {#if setup}
      <p>{setup.steps}</p>
      <Copyable text={setup.text} label="Copy the settings" testid="settings" />
      <p class="note">
        It works whether or not this window is open. If your vault has a passphrase, keep that in
        the keyring, on the Privacy screen.
      </p>
    {:else}
      {#if token}
        <p>Give the token above to Mem0’s client as its API key.</p>
      {:else}
        <p>
          Its token was shown when you added it, and Rosemary keeps no copy. For a new one, revoke
          it and add it again under the same name.
        </p>
      {/if}
      {#if url}
        <p>Give this address as its host.</p>
        <Copyable text={url} label="Copy the address" testid="host" />
      {:else}
        <p class="quiet">Turn on the server on this screen, and give its address as the host.</p>
      {/if}
    {/if}
  {/if}

  {#snippet footer()}
    <button type="button" class="button primary" data-testid="done" onclick={onclose}>Done</button>
  {/snippet}
</Dialog>
