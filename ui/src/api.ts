// The window's only door to the engine: one typed function for each command.
import { Channel, invoke } from "@tauri-apps/api/core";
import type {
  About,
  Added,
  Category,
  ChatEvent,
  ChatModel,
  CheckReport,
  Client,
  Conversation,
  Decision,
  EmbedderStatus,
  EntityDetail,
  EntityKind,
  EntityPage,
  ErasurePreview,
  ErasureTarget,
  Error as Failure,
  ImportReport,
  Lifetimes,
  Listed,
  Memory,
  MemoryDetail,
  MemoryPage,
  ModelStatus,
  Narrowing,
  Order,
  Overdue,
  Passage,
  PastImport,
  Period,
  Policy,
  Profile,
  Progress,
  PullProgress,
  QueueStatus,
  Receipt,
  Reply,
  Review,
  Rule,
  Setup,
  Speed,
  Storage,
  Timeline,
  TimelineView,
  Turn,
  Visit,
} from "./bindings";

export const watch = (onChange: () => void) =>
  invoke<null>("watch", { onChange: new Channel<null>(onChange) });

export const isEncrypted = () => invoke<boolean>("is_encrypted");
export const unlock = (passphrase: string) => invoke<null>("unlock", { passphrase });
export const lock = () => invoke<null>("lock");
export const changePassphrase = (old: string | null, next: string | null) =>
  invoke<null>("change_passphrase", { old, next });
export const isInKeyring = () => invoke<boolean>("is_in_keyring");
export const keepInKeyring = (passphrase: string | null) =>
  invoke<null>("keep_in_keyring", { passphrase });
/** Gives the places removed, and why anything besides the vault had to stay. */
export const removeAll = (withModels: boolean) =>
  invoke<[string[], Failure | null]>("remove_all", { withModels });
export const quit = () => invoke<null>("quit");

export const models = () => invoke<ModelStatus[]>("models");
export const pullModels = (fromFolder: boolean, onProgress: (progress: PullProgress) => void) =>
  invoke<ModelStatus[]>("pull_models", { fromFolder, onProgress: new Channel(onProgress) });
export const cancelPull = () => invoke<null>("cancel_pull");

export const chatModels = () => invoke<ChatModel[]>("chat_models");
export const chooseChatModel = (name: string) => invoke<ChatModel[]>("choose_chat_model", { name });
/** `null` if the dialog was dismissed. */
export const chooseChatModelFile = () => invoke<ChatModel[] | null>("choose_chat_model_file");
export const benchModel = () => invoke<Speed>("bench_model");
/** Both fields hold the `name` of a model. */
export const embedder = () => invoke<EmbedderStatus>("embedder");
/** The background embeds every text anew: see `unembedded` in the queue's status. */
export const chooseEmbedder = (name: "english" | "multilingual") =>
  invoke<EmbedderStatus>("choose_embedder", { name });
export const storage = () => invoke<Storage>("storage");
export const checkVault = () => invoke<CheckReport>("check_vault");

/** By name. The current one is among them, even if it is empty. */
export const profiles = () => invoke<Profile[]>("profiles");
export const currentProfile = () => invoke<string>("current_profile");
/** Every later command works in it. A new name makes a new profile. Gives the name as kept. */
export const chooseProfile = (name: string) => invoke<string>("choose_profile", { name });

export const queue = () => invoke<QueueStatus>("queue");
export const retryFailed = () => invoke<null>("retry_failed");
export const pause = (paused: boolean) => invoke<null>("pause", { paused });

/** The most rows that one call for a page may ask for. */
export const MOST_ROWS = 500;

/** Newest first. A page shorter than `limit` is the last. */
export const conversations = (offset: number, limit: number) =>
  invoke<Conversation[]>("conversations", { offset, limit });
/** The 50 newest messages that hold all the words; `quote` is the first match. Loads no model. */
export const findMessages = (words: string) => invoke<Passage[]>("find_messages", { words });
/** By meaning, best first; `quote` is empty. It may have to load a model. */
export const similarMessages = (query: string) => invoke<Passage[]>("similar_messages", { query });
export const conversation = (id: string) => invoke<Conversation>("conversation", { id });
export const transcript = (id: string) => invoke<Turn[]>("transcript", { id });
export interface ChatMode {
  /** Nothing is stored. Private turns follow one another until `endPrivateChat`. */
  private: boolean;
  useMemory: boolean;
}
const ORDINARY: ChatMode = { private: false, useMemory: true };
/** A private chat has no `conversationId`. */
export const send = (
  conversationId: string | null,
  text: string,
  onEvent: (event: ChatEvent) => void,
  mode = ORDINARY,
) => invoke<Reply>("send", { conversationId, text, mode, onEvent: new Channel(onEvent) });
/** Answers the user's last message again. The new reply takes the place of the old, if any. */
export const retryReply = (
  conversationId: string | null,
  onEvent: (event: ChatEvent) => void,
  mode = ORDINARY,
) => invoke<Reply>("retry_reply", { conversationId, mode, onEvent: new Channel(onEvent) });
/** An erasure, a lock and a change of profile end it too. */
export const endPrivateChat = () => invoke<null>("end_private_chat");
export const stopReply = () => invoke<null>("stop_reply");

/** Narrows nothing. No `states` means every state; the dates are those of the last mention. */
export const EVERY_MEMORY: Narrowing = {
  words: "",
  states: [],
  category: null,
  entity: null,
  origin: null,
  since: null,
  until: null,
};
/** Pinned first. Loads no model. `counts` are under all of the narrowing but its `states`. */
export const browseMemories = (narrowing: Narrowing, order: Order, offset: number, limit: number) =>
  invoke<MemoryPage>("browse_memories", { narrowing, order, offset, limit });
/** Believed memories near the `words` in meaning that do not hold them. It may load a model. */
export const similarMemories = (narrowing: Narrowing) =>
  invoke<Listed[]>("similar_memories", { narrowing });
export const memoryDetail = (id: string) => invoke<MemoryDetail>("memory_detail", { id });
export const addMemory = (text: string) => invoke<Added>("add_memory", { text });
/** Extracts the facts in a text, and gives a verdict on each sentence. It runs the models. */
export const learnFrom = (text: string) => invoke<Added>("learn_from", { text });
export const editMemory = (id: string, text: string) => invoke<Memory>("edit_memory", { id, text });

/** Stands for one decision, for `undo`. */
export type UndoToken = number;
/** On at most `MOST_ROWS` memories, all or none. `unlearn` deletes, and restores what it replaced. */
export const decide = (ids: string[], decision: Decision) =>
  invoke<UndoToken>("decide", { ids, decision });
/** It is recalled up to and including that date. `null` lets it last. */
export const expireMemories = (ids: string[], date: Period | null) =>
  invoke<UndoToken>("expire_memories", { ids, date });
/** Confirms `kept`, which replaces `other`. */
export const keepOne = (kept: string, other: string) =>
  invoke<UndoToken>("keep_one", { kept, other });
export const keepBoth = (one: string, other: string) =>
  invoke<UndoToken>("keep_both", { one, other });
/** Puts back all that the decision changed. Refused if one of its memories has changed since. */
export const undo = (token: UndoToken) => invoke<null>("undo", { token });

/** Held memories and conflicts, for the badge. */
export const reviewCount = () => invoke<number>("review_count");
/** The first 100 of each, and what is left of the 30 suggestions after a large import. */
export const review = () => invoke<Review>("review");
export const dismissSuggestions = () => invoke<null>("dismiss_suggestions");

/** For each category, the `limit` facts nearest the day, with what came before and after them. */
export const timeline = (view: TimelineView) => invoke<Timeline>("timeline", { view });

/** The most mentioned first. `words` are sought in names, aliases and relations. */
export const entities = (words: string, kind: EntityKind | null, offset: number, limit: number) =>
  invoke<EntityPage>("entities", { words, kind, offset, limit });
/** With its 12 closest neighbours. Its memories come from `browseMemories`. */
export const entityDetail = (id: string) => invoke<EntityDetail>("entity_detail", { id });
export const mergeEntities = (kept: string, other: string) =>
  invoke<null>("merge_entities", { kept, other });
/** Gives the id of the new entity, which these memories now name. */
export const splitEntity = (id: string, memories: string[]) =>
  invoke<string>("split_entity", { id, memories });

export interface ErasureOptions {
  /** Conversations that go whole in the same erasure, from the preview's `related`. */
  also?: string[];
  /** Keeps an erasure of everything to the current profile. */
  profileOnly?: boolean;
}
export const previewErasure = (target: ErasureTarget, options: ErasureOptions = {}) =>
  invoke<ErasurePreview>("preview_erasure", { target, options });
export const erase = (target: ErasureTarget, options: ErasureOptions = {}) =>
  invoke<Receipt>("erase", { target, options });
/** Those of the whole vault, newest first. */
export const receipts = () => invoke<Receipt[]>("receipts");

export const policy = () => invoke<Policy>("policy");
export const setRule = (rule: Rule) => invoke<Policy>("set_rule", { rule });
/** A category goes back to its default. */
export const removeRule = (about: About) => invoke<Policy>("remove_rule", { about });
export const forbid = (name: string) => invoke<Policy>("forbid", { name });
export const allow = (name: string) => invoke<Policy>("allow", { name });
export const lifetimes = () => invoke<Lifetimes>("lifetimes");
export const overdue = (lifetimes: Lifetimes) => invoke<Overdue>("overdue", { lifetimes });
export const setLifetimes = (lifetimes: Lifetimes) => invoke<null>("set_lifetimes", { lifetimes });

// Wherever a file is chosen, `null` means that the dialog was dismissed.
export type ExportFormat = "json" | "md" | "csv";
export const exportVault = (format: ExportFormat, profileOnly = false) =>
  invoke<string | null>("export_vault", { format, profileOnly });
export const backUp = () => invoke<string | null>("back_up");
export const chooseBackup = () => invoke<string | null>("choose_backup");
export const restoreBackup = (passphrase: string | null) =>
  invoke<null>("restore_backup", { passphrase });

export interface DateRange {
  since: string | null;
  until: string | null;
}
export const watchDrops = (onHover: (hovering: boolean) => void, onDrop: () => void) =>
  invoke<null>("watch_drops", { onHover: new Channel(onHover), onDrop: new Channel<null>(onDrop) });
export const chooseFiles = () => invoke<string[] | null>("choose_files");
export const chooseFolder = () => invoke<string[] | null>("choose_folder");
export const chooseDropped = () => invoke<string[] | null>("choose_dropped");
export const importChosen = (
  range: DateRange,
  dryRun: boolean,
  onProgress: (progress: Progress) => void,
) =>
  invoke<ImportReport>("import_chosen", { ...range, dryRun, onProgress: new Channel(onProgress) });
export const stopImport = () => invoke<null>("stop_import");
export const pastImports = () => invoke<PastImport[]>("past_imports");

export interface ServerState {
  /** Null while it is off. */
  url: string | null;
  port: number;
  /** Why it did not start at launch. */
  failure: Failure | null;
  clients_locked: boolean;
}
export const serverState = () => invoke<ServerState>("server_state");
/** Null turns it off. */
export const serveOn = (port: number | null) => invoke<null>("serve_on", { port });
export const letClientsIn = () => invoke<null>("let_clients_in");
export const clients = () => invoke<Client[]>("clients");
/** Gives the token, which cannot be had again. */
export const addClient = (name: string, anyUser: boolean, readOnly: boolean) =>
  invoke<string>("add_client", { name, anyUser, readOnly });
export const revokeClient = (name: string) => invoke<Client>("revoke_client", { name });
export const shareWithClient = (name: string, categories: Category[]) =>
  invoke<Client>("share_with_client", { name, categories });
export const sensitiveCategories = () => invoke<Category[]>("sensitive_categories");
export const clientSetups = (name: string) => invoke<Setup[]>("client_setups", { name });
/** Newest first, from the one after `before`. */
export const visits = (name: string, before: string | null, count: number) =>
  invoke<Visit[]>("visits", { name, before, count });
export const visited = (id: string, count: number) => invoke<Memory[]>("visited", { id, count });
/** Gives the number of memories that it put back. */
export const undoVisit = (id: string) => invoke<number>("undo_visit", { id });
/** Takes back a client's latest update of the memory. */
export const undoUpdate = (id: string) => invoke<Memory>("undo_update", { id });
