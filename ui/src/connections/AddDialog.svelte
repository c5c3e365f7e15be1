<!-- Names a new client, and says what it may do. -->
<script lang="ts">
  import * as api from "../api";
  import Caution from "../controls/Caution.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";

  interface Props {
    onadded: (name: string, token: string, anyUser: boolean) => void;
    onclose: () => void;
  }

  let { onadded, onclose }: Props = $props();
  const task = new Task();
  let name = $state("");
  let mayWrite = $state(true);
  let anyUser = $state(false);

  const onconfirm = () =>
    task.run(async () => {
      const token = await api.addClient(name, anyUser, !mayWrite);
      changes.announce();
      onadded(name.trim(), token, anyUser);
    });
</script>

<ConfirmDialog
  title="Add a program"
  action="Add"
  working="Adding…"
  {task}
  ready={name.trim() !== ""}
  {onconfirm}
  {onclose}
>
  <label class="labelled">
    Name
    <input
      class="field"
      data-testid="client-name"
      placeholder="Claude Desktop"
      autocomplete="off"
      bind:value={name}
    />
    <span class="note">Whatever it writes is labelled with this name.</span>
  </label>
  <label class="check">
    <input type="checkbox" data-testid="may-write" bind:checked={mayWrite} />
    <span>
      Let it add, update and delete memories
      <span class="note">You can undo all of that. It can never erase.</span>
    </span>
  </label>
  <label class="check">
    <input type="checkbox" data-testid="any-user" bind:checked={anyUser} />
    <span>
      Let it use every profile, and not only this one
      <span class="note">For an app of your own that keeps memories for its users.</span>
    </span>
  </label>
  <Caution>It may send what it reads to its own servers.</Caution>
</ConfirmDialog>

<style>
  .check .note {
    display: block;
  }
</style>
