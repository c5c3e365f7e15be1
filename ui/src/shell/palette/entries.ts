// What the palette offers for some words: actions at once, and then what the vault holds.
import type { LucideIcon } from "@lucide/svelte";
import MessageCircle from "@lucide/svelte/icons/message-circle";
import Search from "@lucide/svelte/icons/search";
import Sprout from "@lucide/svelte/icons/sprout";
import * as api from "../../api";
import type { EntitySummary, Listed, Passage, State } from "../../bindings";
import { formatDay } from "../../calendar/format";
import { openConversation } from "../../chat/open";
import { searchMemories } from "../../memories/intent.svelte";
import { isBelieved, STATE_NAMES } from "../../memory/states";
import { describeEntity, KINDS, labelOf } from "../../people/kinds";
import { navigation } from "../../state/navigation.svelte";
import { shorten } from "../../text/shorten";
import { titleOf } from "../../text/title";
import { DO, GO, isAvailable, type Action } from "../actions";
import { rank } from "./rank";

export interface Entry {
  group: string;
  label: string;
  icon: LucideIcon;
  detail?: string;
  shortcut?: string;
  run: () => void;
}

const SHOWN = { entities: 3, memories: 5, conversations: 3 };
const LONGEST_LABEL = 120;
const UNDELETED: State[] = ["unreviewed", "confirmed", "held", "superseded"];

export function actionEntries(words: string): Entry[] {
  const groups = words === "" ? ["Go to", "Actions"] : ["Commands", "Commands"];
  const offered = [GO, Object.values<Action>(DO)].flatMap((actions, at) =>
    actions
      .filter(isAvailable)
      .flatMap(({ icon, ...action }) =>
        icon ? [{ ...action, icon, group: groups[at] ?? "" }] : [],
      ),
  );
  return rank(offered, words);
}

/** By keyword, so that no model has to load. */
export async function vaultEntries(words: string): Promise<Entry[]> {
  if (words === "") return [];
  const narrowing = { ...api.EVERY_MEMORY, words, states: UNDELETED };
  const [entities, memories, passages] = await Promise.all([
    api.entities(words, null, 0, SHOWN.entities),
    api.browseMemories(narrowing, "mentioned", 0, SHOWN.memories),
    api.findMessages(words),
  ]);
  const conversations = passages.filter(
    (passage, at) =>
      passages.findIndex((it) => it.conversation_id === passage.conversation_id) === at,
  );
  return [
    ...entities.rows.map(entityEntry),
    ...memories.rows.map(memoryEntry),
    ...conversations.slice(0, SHOWN.conversations).map(conversationEntry),
    {
      group: "More",
      label: `Search all memories for “${shorten(words, 40)}”`,
      icon: Search,
      run: () => searchMemories(words),
    },
  ];
}

function entityEntry(entity: EntitySummary): Entry {
  return {
    group: "People and things",
    label: labelOf(entity),
    icon: KINDS[entity.kind].icon,
    detail: shorten(describeEntity(entity), 30),
    run: () => navigation.openEntity(entity.id),
  };
}

function memoryEntry({ memory, mentioned_at }: Listed): Entry {
  return {
    group: "Memories",
    label: shorten(memory.memory, LONGEST_LABEL),
    icon: Sprout,
    detail: isBelieved(memory.state) ? formatDay(mentioned_at) : STATE_NAMES[memory.state],
    run: () => (navigation.memoryId = memory.id),
  };
}

function conversationEntry(passage: Passage): Entry {
  const { conversation_id, message_id: messageId, quote, said_at } = passage;
  return {
    group: "Conversations",
    label: shorten(titleOf(passage), LONGEST_LABEL),
    icon: MessageCircle,
    detail: formatDay(said_at),
    run: () => openConversation(conversation_id, { messageId, quote }),
  };
}
