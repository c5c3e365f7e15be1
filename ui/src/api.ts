// The window's only door to the engine: one typed function for each command.
import { Channel, invoke } from "@tauri-apps/api/core";
import type {
  Added,
  ChatEvent,
  Conversation,
  ErasurePreview,
  ErasureTarget,
  Error as Failure,
  ImportReport,
  Lifetimes,
  Memory,
  MemoryDetail,
  ModelStatus,
  Overdue,
  PastImport,
  Progress,
  PullProgress,
  QueueStatus,
  Receipt,
  Reply,
  Turn,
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

export const queue = () => invoke<QueueStatus>("queue");
export const retryFailed = () => invoke<null>("retry_failed");
export const pause = (paused: boolean) => invoke<null>("pause", { paused });

export const conversations = () => invoke<Conversation[]>("conversations");
export const transcript = (id: string) => invoke<Turn[]>("transcript", { id });
export const send = (
  conversationId: string | null,
  text: string,
  onEvent: (event: ChatEvent) => void,
) => invoke<Reply>("send", { conversationId, text, onEvent: new Channel(onEvent) });
export const stopReply = () => invoke<null>("stop_reply");

export const listMemories = () => invoke<Memory[]>("list_memories");
export const searchMemories = (query: string) => invoke<Memory[]>("search_memories", { query });
export const memoryDetail = (id: string) => invoke<MemoryDetail>("memory_detail", { id });
export const addMemory = (text: string) => invoke<Added>("add_memory", { text });
export const editMemory = (id: string, text: string) => invoke<Memory>("edit_memory", { id, text });
export const confirmMemory = (id: string) => invoke<Memory>("confirm_memory", { id });
export const pinMemory = (id: string, pinned: boolean) =>
  invoke<Memory>("pin_memory", { id, pinned });
export const deleteMemory = (id: string) => invoke<Memory>("delete_memory", { id });
export const restoreMemory = (id: string) => invoke<Memory>("restore_memory", { id });

export const previewErasure = (target: ErasureTarget) =>
  invoke<ErasurePreview>("preview_erasure", { target });
export const erase = (target: ErasureTarget) => invoke<Receipt>("erase", { target });
export const lifetimes = () => invoke<Lifetimes>("lifetimes");
export const overdue = (lifetimes: Lifetimes) => invoke<Overdue>("overdue", { lifetimes });
export const setLifetimes = (lifetimes: Lifetimes) => invoke<null>("set_lifetimes", { lifetimes });

// Wherever a file is chosen, `null` means that the dialog was dismissed.
export type ExportFormat = "json" | "md" | "csv";
export const exportVault = (format: ExportFormat) =>
  invoke<string | null>("export_vault", { format });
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
