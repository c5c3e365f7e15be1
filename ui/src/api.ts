// The window's only door to the engine: one typed function for each command.
import { Channel, invoke } from "@tauri-apps/api/core";
import type {
  Added,
  ChatEvent,
  Conversation,
  ErasurePreview,
  ErasureTarget,
  ImportReport,
  Memory,
  MemoryDetail,
  ModelStatus,
  PullProgress,
  QueueStatus,
  Receipt,
  Reply,
  Turn,
} from "./bindings";

export const watch = (onChange: () => void) =>
  invoke<null>("watch", { onChange: new Channel<null>(onChange) });

export const models = () => invoke<ModelStatus[]>("models");
export const pullModels = (fromFolder: boolean, onProgress: (progress: PullProgress) => void) =>
  invoke<ModelStatus[]>("pull_models", { fromFolder, onProgress: new Channel(onProgress) });
export const cancelPull = () => invoke<null>("cancel_pull");

export const queue = () => invoke<QueueStatus>("queue");
export const retryFailed = () => invoke<null>("retry_failed");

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

export const exportVault = () => invoke<string | null>("export_vault");
export const importFile = () => invoke<ImportReport | null>("import_file");
