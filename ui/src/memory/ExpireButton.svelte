<!-- Asks when memories should stop being used: now, after a while, on a date, or never. -->
<script lang="ts">
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import type { Period } from "../bindings";
  import { daysFrom, isPeriod } from "../calendar/days";
  import { formatStated } from "../calendar/format";
  import { named, type Offer } from "../controls/picker";
  import Picker from "../controls/Picker.svelte";
  import ActionButton from "./ActionButton.svelte";

  const WAITS = { "In a week": 7, "In a month": 30, "In three months": 91, "In a year": 365 };

  let { testid, onchoose }: { testid: string; onchoose: (date: Period | null) => void } = $props();
  let anchor = $state<HTMLElement | null>(null);

  function offers(typed: string): Offer[] {
    const offer = (name: string, date: Period | null) => ({ name, choose: () => onchoose(date) });
    if (isPeriod(typed)) return [offer(`After ${formatStated(typed)}`, typed)];
    const now = new Date();
    const later = Object.entries(WAITS).map(([name, days]) => {
      const date = daysFrom(now, days);
      return { ...offer(name, date), note: formatStated(date) };
    });
    // A memory is still used on its last day, so to end now is to have ended yesterday.
    return named([...later, offer("Now", daysFrom(now, -1)), offer("Never", null)], typed);
  }
</script>

<ActionButton
  name="Expire"
  icon={Hourglass}
  hint="Choose when it stops being used"
  data-testid={testid}
  aria-haspopup="dialog"
  onclick={(event) => (anchor = event.currentTarget)}
/>
{#if anchor}
  <Picker
    label="Expire"
    placeholder="Choose, or type a date…"
    nothing="Write a date like {daysFrom(new Date(), 60)}."
    {anchor}
    {offers}
    onclose={() => (anchor = null)}
  />
{/if}
