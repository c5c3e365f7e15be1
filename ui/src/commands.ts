// Generated from the Rust commands by `make bindings`. Do not edit.

import { Channel, invoke } from "./invoke";
import type {
  About,
  AboutYou,
  Added,
  AutomaticBackups,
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
  Error,
  ImportReport,
  Lifetimes,
  Lines,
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
  Policy,
  Profile,
  Progress,
  PullProgress,
  QueueStatus,
  Receipt,
  Repair,
  Reply,
  RereadChanges,
  RereadPreview,
  Review,
  Rule,
  Setup,
  Speed,
  Storage,
  SyncReport,
  Timeline,
  TimelineView,
  Turn,
  TypedDates,
  Visit,
  WatchedFolder,
} from "./bindings";

/** A photo that waits to be sent. */
export interface Attached {
  id: number;
  name: string;
}

export interface ChatMode {
  /** Nothing is stored. Private turns follow one another until the private chat is ended. */
  private: boolean;
  useMemory: boolean;
}

export interface ErasureOptions {
  /** Conversations that go whole in the same erasure, from the preview's `related`. */
  also?: Array<string>;
  /** The messages among the preview's `doubtful` that do mean the one who is erased. */
  meant?: Array<string>;
  /** That of the preview which the user confirmed. */
  plan?: string | null;
  /** Keeps an erasure of everything to the current profile. */
  profileOnly?: boolean;
}

export interface Menu {
  title: string;
  items: Array<MenuEntry>;
}

/** All but an action are carried out by the system. */
export type MenuEntry =
  | { action: {
    id: string;
    label: string;
    accelerator?: string | null;
  } }
  | "separator"
  | "about"
  | "cut"
  | "copy"
  | "paste"
  | "select_all";

export interface Preferences {
  theme: Theme;
  /** In per cent. */
  zoom: number;
  sidebar_collapsed: boolean;
  /** The keys of quick capture work in other programs too. */
  capture_anywhere: boolean;
}

export interface ServerState {
  /** None while it is off. */
  url: string | null;
  port: number;
  /** Why it did not start at launch. */
  failure: Error | null;
  clients_locked: boolean;
  /** Why assistants cannot reach an encrypted vault through the window. */
  relay_failure: Error | null;
}

export type Theme =
  | "system"
  | "light"
  | "dark";

export const aboutYou = () =>
  invoke<AboutYou>("about_you");

/** Each of its memories is under one heading, which has `limit` of them at most. */
export const entityStory = (id: string, limit: number) =>
  invoke<Array<Lines>>("entity_story", { id, limit });

/** The 50 newest conversations that mention it. */
export const entityMentions = (id: string) =>
  invoke<Array<Passage>>("entity_mentions", { id });

/** Those that matter most first. */
export const learnedByImport = (id: string, limit: number) =>
  invoke<Lines>("learned_by_import", { id, limit });

export const automaticBackups = () =>
  invoke<AutomaticBackups>("automatic_backups");

/** Why the last automatic backup failed, if it did. */
export const backupFailure = () =>
  invoke<Error | null>("backup_failure");

export const areBackupsOffered = () =>
  invoke<boolean>("are_backups_offered");

export const declineBackups = () =>
  invoke<null>("decline_backups");

/** Gives its path, unless the dialog was dismissed. */
export const chooseBackupFolder = () =>
  invoke<string | null>("choose_backup_folder");

/** Makes the first backup at once, in the folder that was chosen or else in that of the present schedule. */
export const startBackups = (everyDays: number, keep: number, inChosenFolder: boolean) =>
  invoke<null>("start_backups", { everyDays, keep, inChosenFolder });

export const stopBackups = () =>
  invoke<null>("stop_backups");

/** Tries again after a failure, which `backupFailure` shows if it remains. */
export const retryBackup = () =>
  invoke<null>("retry_backup");

/** Makes a new one, and removes the older ones that can be reached. */
export const replaceBackups = () =>
  invoke<null>("replace_backups");

/** Newest first. A page shorter than `limit` is the last. */
export const conversations = (offset: number, limit: number) =>
  invoke<Array<Conversation>>("conversations", { offset, limit });

export const conversation = (id: string) =>
  invoke<Conversation>("conversation", { id });

export const transcript = (id: string) =>
  invoke<Array<Turn>>("transcript", { id });

/** The 50 newest messages that hold all the words; `quote` is the first match. Loads no model. */
export const findMessages = (words: string) =>
  invoke<Array<Passage>>("find_messages", { words });

/** By meaning, best first; `quote` is empty. It may have to load a model. */
export const similarMessages = (query: string) =>
  invoke<Array<Passage>>("similar_messages", { query });

/** A private chat has no conversation. */
export const send = (conversationId: string | null, text: string, mode: ChatMode, onEvent: (message: ChatEvent) => void, photos: Array<number>) =>
  invoke<Reply>("send", { conversationId, text, mode, onEvent: new Channel(onEvent), photos });

/** Answers the user's last message again. The new reply takes the place of the old, unless it is stopped. */
export const retryReply = (conversationId: string | null, mode: ChatMode, onEvent: (message: ChatEvent) => void) =>
  invoke<Reply>("retry_reply", { conversationId, mode, onEvent: new Channel(onEvent) });

/** An erasure, a lock and a change of profile end it too. */
export const endPrivateChat = () =>
  invoke<null>("end_private_chat");

export const stopReply = () =>
  invoke<null>("stop_reply");

export const serverState = () =>
  invoke<ServerState>("server_state");

/** With no port, turns it off. */
export const serveOn = (port: number | null) =>
  invoke<null>("serve_on", { port });

export const letClientsIn = () =>
  invoke<null>("let_clients_in");

export const clients = () =>
  invoke<Array<Client>>("clients");

/** For the window's profile, unless for any user. Gives the token, which cannot be had again. */
export const addClient = (name: string, anyUser: boolean, readOnly: boolean) =>
  invoke<string>("add_client", { name, anyUser, readOnly });

export const revokeClient = (name: string) =>
  invoke<Client>("revoke_client", { name });

export const removeClient = (name: string) =>
  invoke<null>("remove_client", { name });

export const shareWithClient = (name: string, categories: Array<Category>) =>
  invoke<Client>("share_with_client", { name, categories });

export const sensitiveCategories = () =>
  invoke<Array<Category>>("sensitive_categories");

export const clientSetups = (name: string) =>
  invoke<Array<Setup>>("client_setups", { name });

/** Newest first, from the one after `before`. */
export const visits = (name: string, before: string | null, count: number) =>
  invoke<Array<Visit>>("visits", { name, before, count });

export const visited = (id: string, count: number) =>
  invoke<Array<Memory>>("visited", { id, count });

/** Gives the number of memories that it put back, and the token that undoes that. */
export const undoVisit = (id: string) =>
  invoke<[number, number | null]>("undo_visit", { id });

/** Takes back a client's latest update of the memory. */
export const undoUpdate = (id: string) =>
  invoke<number | null>("undo_update", { id });

/** The format is `json`, `md` or `csv`. Gives the path, unless the dialog was dismissed. */
export const exportVault = (format: string, profileOnly: boolean) =>
  invoke<string | null>("export_vault", { format, profileOnly });

export const backUp = () =>
  invoke<string | null>("back_up");

export const chooseBackup = () =>
  invoke<string | null>("choose_backup");

export const restoreBackup = (passphrase: string | null) =>
  invoke<null>("restore_backup", { passphrase });

/** The most mentioned first. `words` are sought in names, aliases and relations. */
export const entities = (words: string, kind: EntityKind | null, offset: number, limit: number) =>
  invoke<EntityPage>("entities", { words, kind, offset, limit });

/** With its 12 closest neighbours. Its memories are browsed like any others. */
export const entityDetail = (id: string) =>
  invoke<EntityDetail>("entity_detail", { id });

export const mergeEntities = (kept: string, other: string) =>
  invoke<number | null>("merge_entities", { kept, other });

/** Gives the id of the new entity, which these memories now name, and the token that undoes it. */
export const splitEntity = (id: string, memories: Array<string>) =>
  invoke<[string, number | null]>("split_entity", { id, memories });

export const renameEntity = (id: string, name: string) =>
  invoke<number | null>("rename_entity", { id, name });

export const previewErasure = (target: ErasureTarget, options: ErasureOptions) =>
  invoke<ErasurePreview>("preview_erasure", { target, options });

export const erase = (target: ErasureTarget, options: ErasureOptions) =>
  invoke<Receipt>("erase", { target, options });

/** Counts the vault's erasures, whichever process made them, and drops the undos from before the last. */
export const followErasures = () =>
  invoke<number>("follow_erasures");

/** Those of the whole vault, newest first. */
export const receipts = () =>
  invoke<Array<Receipt>>("receipts");

export const watchDrops = (onHover: (message: boolean) => void, onDrop: (message: null) => void) =>
  invoke<null>("watch_drops", { onHover: new Channel(onHover), onDrop: new Channel(onDrop) });

/** Gives their names, unless the dialog was dismissed. */
export const chooseFiles = () =>
  invoke<Array<string> | null>("choose_files");

export const chooseFolder = () =>
  invoke<Array<string> | null>("choose_folder");

export const chooseDropped = () =>
  invoke<Array<string>>("choose_dropped");

/** Leaves embedding and extraction to the background worker. */
export const importChosen = (since: string | null, until: string | null, me: string | null, dryRun: boolean, onProgress: (message: Progress) => void) =>
  invoke<ImportReport>("import_chosen", { since, until, me, dryRun, onProgress: new Channel(onProgress) });

export const stopImport = () =>
  invoke<null>("stop_import");

export const pastImports = () =>
  invoke<Array<PastImport>>("past_imports");

/** Newest first. A page shorter than `limit` is the last. */
export const journal = (offset: number, limit: number) =>
  invoke<Array<Turn>>("journal", { offset, limit });

export const journalDraft = () =>
  invoke<string>("journal_draft");

/** Gives it as it was stored. An empty text leaves no draft. */
export const keepDraft = (text: string) =>
  invoke<string>("keep_draft", { text });

/** Ends the draft. The background reads the entry. */
export const writeEntry = (text: string) =>
  invoke<null>("write_entry", { text });

/** An entry that leaves the draft as it is. */
export const captureThought = (text: string) =>
  invoke<null>("capture_thought", { text });

/** Takes the keys of quick capture from every other program, or gives them back. Needs no vault. */
export const holdCaptureKeys = (held: boolean, onPress: (message: null) => void) =>
  invoke<null>("hold_capture_keys", { held, onPress: new Channel(onPress) });

/** Pinned first. Loads no model. */
export const browseMemories = (narrowing: Narrowing, order: Order, offset: number, limit: number) =>
  invoke<MemoryPage>("browse_memories", { narrowing, order, offset, limit });

/** Those of these memories that the list still has, as they now stand. */
export const stillListed = (narrowing: Narrowing, ids: Array<string>) =>
  invoke<Array<Memory>>("still_listed", { narrowing, ids });

/** Believed memories near the `words` in meaning that do not hold them. It may load a model. */
export const similarMemories = (narrowing: Narrowing) =>
  invoke<Array<Listed>>("similar_memories", { narrowing });

/** For each category, the `limit` facts nearest the day, with what came before and after them. */
export const timeline = (view: TimelineView) =>
  invoke<Timeline>("timeline", { view });

/** What a date, or two, may mean as it was typed in a filter. */
export const readDates = (typed: string) =>
  invoke<TypedDates>("read_dates", { typed });

export const memoryDetail = (id: string) =>
  invoke<MemoryDetail>("memory_detail", { id });

/** The memories that these replaced, and that restoring would bring back. */
export const replacedBy = (ids: Array<string>) =>
  invoke<Array<Memory>>("replaced_by", { ids });

export const addMemory = (text: string) =>
  invoke<[Added, number | null]>("add_memory", { text });

/** Extracts the facts in a text, and gives a verdict on each sentence. It runs the models. */
export const learnFrom = (text: string) =>
  invoke<[Added, number | null]>("learn_from", { text });

export const editMemory = (id: string, text: string) =>
  invoke<number | null>("edit_memory", { id, text });

export const models = () =>
  invoke<Array<ModelStatus>>("models");

export const pullModels = (fromFolder: boolean, onProgress: (message: PullProgress) => void) =>
  invoke<Array<ModelStatus>>("pull_models", { fromFolder, onProgress: new Channel(onProgress) });

export const cancelPull = () =>
  invoke<null>("cancel_pull");

export const benchModel = () =>
  invoke<Speed>("bench_model");

export const chatModels = () =>
  invoke<Array<ChatModel>>("chat_models");

export const chooseChatModel = (name: string) =>
  invoke<Array<ChatModel>>("choose_chat_model", { name });

/** Gives nothing if the dialog was dismissed. */
export const chooseChatModelFile = () =>
  invoke<Array<ChatModel> | null>("choose_chat_model_file");

/** Both fields hold the `name` of a model. */
export const embedder = () =>
  invoke<EmbedderStatus>("embedder");

/** Takes `english` or `multilingual`. The background embeds every text anew: see `unembedded` in the queue's status. */
export const chooseEmbedder = (name: string) =>
  invoke<EmbedderStatus>("choose_embedder", { name });

export const preferences = () =>
  invoke<Preferences>("preferences");

export const setPreferences = (preferences: Preferences) =>
  invoke<null>("set_preferences", { preferences });

export const showMenus = (menus: Array<Menu>, onChoose: (message: string) => void) =>
  invoke<null>("show_menus", { menus, onChoose: new Channel(onChoose) });

export const enableMenuItems = (ids: Array<string>) =>
  invoke<null>("enable_menu_items", { ids });

export const labelMenuItem = (id: string, label: string) =>
  invoke<null>("label_menu_item", { id, label });

/** In the user's browser or mail program. The window itself never navigates. */
export const openLink = (url: string) =>
  invoke<null>("open_link", { url });

/** Gives none if the dialog was dismissed. */
export const choosePhotos = () =>
  invoke<Array<Attached>>("choose_photos");

/** Gives none unless all that was dropped is named as a photo. */
export const droppedPhotos = () =>
  invoke<Array<Attached>>("dropped_photos");

export const photoModel = () =>
  invoke<ModelStatus>("photo_model");

/** `cancel_pull` stops it. */
export const pullPhotoModel = (onProgress: (message: PullProgress) => void) =>
  invoke<ModelStatus>("pull_photo_model", { onProgress: new Channel(onProgress) });

export const policy = () =>
  invoke<Policy>("policy");

export const setRule = (rule: Rule) =>
  invoke<Policy>("set_rule", { rule });

/** It starts as never remembered. One that has a rule already is refused. */
export const addTopic = (topic: string) =>
  invoke<Policy>("add_topic", { topic });

/** A category goes back to its default. */
export const removeRule = (about: About) =>
  invoke<Policy>("remove_rule", { about });

export const forbid = (name: string) =>
  invoke<Policy>("forbid", { name });

export const allow = (name: string) =>
  invoke<Policy>("allow", { name });

export const lifetimes = () =>
  invoke<Lifetimes>("lifetimes");

export const overdue = (lifetimes: Lifetimes) =>
  invoke<Overdue>("overdue", { lifetimes });

export const setLifetimes = (lifetimes: Lifetimes) =>
  invoke<null>("set_lifetimes", { lifetimes });

/** Whether a jump of the clock holds back an erasure. Setting the lifetimes again lets it go. */
export const mustConfirmDate = () =>
  invoke<boolean>("must_confirm_date");

/** By name. The current one is among them, even if it is empty. */
export const profiles = () =>
  invoke<Array<Profile>>("profiles");

export const currentProfile = () =>
  invoke<string>("current_profile");

/** Every later command works in it. A new name makes a new profile. Gives the name as kept. */
export const chooseProfile = (name: string) =>
  invoke<string>("choose_profile", { name });

/** Opens the vault, starts working its queue, and reports every change, whichever process made it. */
export const watch = (onChange: (message: null) => void) =>
  invoke<null>("watch", { onChange: new Channel(onChange) });

export const queue = () =>
  invoke<QueueStatus>("queue");

export const retryFailed = () =>
  invoke<null>("retry_failed");

export const pause = (paused: boolean) =>
  invoke<null>("pause", { paused });

/** Changes nothing, and runs no model. */
export const previewReadingAgain = () =>
  invoke<RereadPreview>("preview_reading_again");

/** Queues the messages for the background. */
export const readAgain = () =>
  invoke<null>("read_again");

export const rereadChanges = () =>
  invoke<RereadChanges>("reread_changes");

/** Waits for the messages that are being read, and gives what it took back. */
export const undoReadingAgain = () =>
  invoke<RereadChanges>("undo_reading_again");

/** The first 100 of each, and what is left of the 30 suggestions after a large import. */
export const review = () =>
  invoke<Review>("review");

/** Held memories and conflicts, for the badge. */
export const reviewCount = () =>
  invoke<number>("review_count");

export const dismissSuggestions = () =>
  invoke<number | null>("dismiss_suggestions");

/** On at most a page of memories, all or none. `unlearn` deletes, and restores what it replaced. */
export const decide = (ids: Array<string>, decision: Decision) =>
  invoke<number | null>("decide", { ids, decision });

/** They are recalled up to and including that date. With none, they last. */
export const expireMemories = (ids: Array<string>, date: string | null) =>
  invoke<number | null>("expire_memories", { ids, date });

/** Confirms `kept`, which replaces `other`. */
export const keepOne = (kept: string, other: string) =>
  invoke<number | null>("keep_one", { kept, other });

export const keepBoth = (one: string, other: string) =>
  invoke<number | null>("keep_both", { one, other });

/** Puts right what reading made of a memory, and leaves its words alone. */
export const repair = (id: string, repair: Repair) =>
  invoke<number | null>("repair", { id, repair });

/** Puts back all that the decision changed. Refused if one of its memories has changed since. */
export const undo = (token: number) =>
  invoke<null>("undo", { token });

export const isEncrypted = () =>
  invoke<boolean>("is_encrypted");

export const unlock = (passphrase: string) =>
  invoke<null>("unlock", { passphrase });

export const lock = () =>
  invoke<null>("lock");

/** Sets it if there is no `old`, and removes it if there is no `next`. */
export const changePassphrase = (old: string | null, next: string | null) =>
  invoke<null>("change_passphrase", { old, next });

export const isInKeyring = () =>
  invoke<boolean>("is_in_keyring");

/** With no passphrase, takes it out. */
export const keepInKeyring = (passphrase: string | null) =>
  invoke<null>("keep_in_keyring", { passphrase });

/** Once the vault is gone, no command opens one. Gives the places removed, and why anything else had to stay. */
export const removeAll = (withModels: boolean) =>
  invoke<[Array<string>, Error | null]>("remove_all", { withModels });

export const storage = () =>
  invoke<Storage>("storage");

export const checkVault = () =>
  invoke<CheckReport>("check_vault");

export const quit = () =>
  invoke<null>("quit");

/** Memories' texts as they are said to the user. `invoke.ts` asks this for every answer that holds one. */
export const addressed = (texts: Array<string>) =>
  invoke<Array<string>>("addressed", { texts });

export const watchedFolders = () =>
  invoke<Array<WatchedFolder>>("watched_folders");

/** Asks for a folder, and gives the report of its first sync, unless the dialog was dismissed. */
export const watchFolder = () =>
  invoke<SyncReport | null>("watch_folder");

/** Says which speaker or document in the folder is the user, and reads it again. */
export const watchFolderAs = (id: string, me: Array<string>) =>
  invoke<SyncReport>("watch_folder_as", { id, me });

export const syncFolder = (id: string) =>
  invoke<SyncReport>("sync_folder", { id });

/** It also ends a sync of that folder. */
export const stopWatching = (id: string) =>
  invoke<null>("stop_watching", { id });
