<!-- The chosen day, which opens a field for typing another. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import { toPeriod, type Day } from "../calendar/days";
  import { formatStated } from "../calendar/format";
  import type { Offer } from "../controls/picker";
  import Picker from "../controls/Picker.svelte";
  import { daysFor } from "./typed";

  interface Props {
    day: Day;
    /** Where the clock stops. */
    latest: Day;
    onchoose: (day: Day) => void;
  }

  let { day, latest, onchoose }: Props = $props();
  let anchor = $state<HTMLElement | null>(null);

  async function offers(typed: string): Promise<Offer[]> {
    const days = await daysFor(typed, latest);
    return days.map(({ day, name, note }) => ({ name, note, choose: () => onchoose(day) }));
  }
</script>

<button
  type="button"
  data-testid="timeline-type"
  title="Type a day"
  aria-haspopup="dialog"
  onclick={(event) => (anchor = event.currentTarget)}
>
  <time data-testid="timeline-day" datetime={toPeriod(day)}>{formatStated(toPeriod(day))}</time>
  <ChevronDown size={14} />
</button>
{#if anchor}
  <Picker
    label="Day"
    placeholder="Type a day…"
    nothing="Write a day like 30 June 2024 or 2024-06-30{latest < Infinity ? ', up to today' : ''}."
    {anchor}
    {offers}
    onclose={() => (anchor = null)}
  />
{/if}

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    border-radius: var(--radius);
    font-size: var(--size-large);
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }

  button:hover {
    color: var(--accent);
  }
</style>
