// Generated from the Rust types by `make bindings`. Do not edit.

export type About = { "category": Category } | { "topic": string };
export type AboutYou = { 
/**
 * None is empty.
 */
sections: Array<Lines>, 
/**
 * The most mentioned of the people and animals whose relation to the user is known.
 */
people: Array<EntitySummary>, };
export type Action = "added" | "sourced" | "corrected" | "confirmed" | "held" | "superseded" | "deleted" | "restored" | "pinned" | "unpinned" | "expiry_set" | "expiry_cleared" | "undone" | "updated" | "reverted" | "reapplied" | "withdrawn" | "repaired" | "both_true" | "moved" | "merged" | "renamed";
export type Actor = "user" | "extractor" | "import" | "client";
export type Added = { results: Array<Memory>, 
/**
 * The memories that it replaced or ended.
 */
replaced: Array<Memory>, 
/**
 * Those of the results that were there before.
 */
repeated: Array<string>, 
/**
 * The memories whose words it gave again, after the user had deleted or corrected them. They stay as they are.
 */
retold: Array<Memory>, skipped: Array<Skip>, 
/**
 * Empty unless it was asked for.
 */
explanation: Array<Verdict>, };
export type AutomaticBackups = { 
/**
 * `None` while they are off.
 */
schedule: Schedule | null, 
/**
 * Oldest first. Rosemary removes no other file.
 */
backups: Array<Backup>, 
/**
 * Why the last attempt failed.
 */
failure: string | null, };
export type Backup = { file: string, made_at: Time, 
/**
 * Its vault went missing, and a new one began. It may be all that is left, so it is never removed.
 */
of_earlier_vault: boolean, };
export type ByteCheck = { bytes: number, texts: number, 
/**
 * Those that something which stays, such as another user's message, says too. No other was found.
 */
elsewhere: number, };
export type Category = "identity" | "home" | "work" | "education" | "family" | "friends" | "pets" | "diet" | "hobbies" | "travel" | "possessions" | "preferences" | "instructions" | "health" | "money" | "beliefs" | "sexuality" | "legal" | "address";
export type ChatEvent = { "kind": "working", step: string, } | { "kind": "described", photos: Array<Message>, } | { "kind": "started", conversation_id: string | null, memories: Array<Memory>, 
/**
 * Each holds only the words that were given.
 */
excerpts: Array<Message>, } | { "kind": "text", text: string, };
export type ChatModel = { 
/**
 * No other in its list has it.
 */
name: string, origin: ChatOrigin, bytes: number, chosen: boolean, 
/**
 * Why it cannot be used, as far as the start of its file shows.
 */
problem: string | null, };
export type ChatOrigin = "built_in" | "ollama" | "lm_studio" | "file";
export type CheckReport = { memories: number, messages: number, faults: Array<string>, };
export type Claim = { subject: Whom, kind: ClaimKind, slot: Slot | null, weight: Weight, 
/**
 * When it began, happened or is to happen, if the user said so.
 */
time: Period | null, 
/**
 * The year of birth that a stated age implies. It may be one too late.
 */
born: number | null, };
export type ClaimKind = "state" | "event" | "plan" | "instruction";
export type Client = { name: string, created_at: Time, revoked_at: Time | null, last_visit_at: Time | null, 
/**
 * Its one profile, or none if it may use any user's memories.
 */
user_id: string | null, read_only: boolean, 
/**
 * The sensitive categories that it may read. The others are local only.
 */
shared: Array<Category>, };
export type Clock = "true" | "known";
export type Conflict = { earlier: Listed, later: Listed, };
export type Conversation = { id: string, 
/**
 * The start of its first message, after the name of any client that sent it. It is never stored, so it cannot
 * outlive an erasure.
 */
title: string, updated_at: Time, };
export type DateSpan = { since: Period | null, until: Period | null, };
export type Decision = "confirm" | "delete" | "unlearn" | "restore" | "both_true" | "pin" | "unpin";
export type EmbedderStatus = { 
/**
 * The model that searches use now.
 */
embedder: string, 
/**
 * The model that takes over once every text has been embedded by it.
 */
next: string | null, };
export type EntityDetail = { entity: EntitySummary, 
/**
 * The closest first.
 */
neighbours: Array<Neighbour>, 
/**
 * No new memory may hold its name.
 */
forbidden: boolean, };
export type EntityKind = "person" | "animal" | "place" | "organisation" | "product" | "title" | "code" | "other";
export type EntityPage = { rows: Array<EntitySummary>, total: number, };
export type EntitySummary = { id: string, 
/**
 * The name that the user gave it, or else the one that most of its memories use.
 */
name: string, aliases: Array<string>, kind: EntityKind, 
/**
 * What they are to the speaker, such as "sister" or "dog".
 */
relation: string | null, 
/**
 * In every state but deleted.
 */
memories: number, deleted: number, 
/**
 * Only if another entity has the same name.
 */
namesake?: Namesake, };
export type ErasedMemory = { id: string, 
/**
 * Every text that it has had, oldest first, the current one included.
 */
revisions: Array<string>, };
export type ErasurePreview = { 
/**
 * Stands for all that would go.
 */
plan: string, 
/**
 * Nothing would go, as with a mistyped name.
 */
matches_nothing: boolean, memories: Array<ErasedMemory>, 
/**
 * The words that messages lose. An erasure of everything, or of an import, only counts its messages.
 */
removed: Array<Excerpt>, 
/**
 * Conversations that go whole.
 */
conversations: number, 
/**
 * Messages that go, or lose some of their words.
 */
messages: number, 
/**
 * Policy rules that go, and so stop protecting anything.
 */
rules: Array<Rule>, 
/**
 * Names of files that are dropped. The files themselves are not touched.
 */
file_names: Array<string>, 
/**
 * Folders that are no longer watched afterwards.
 */
folders: Array<string>, 
/**
 * How many forbidden names could be learned again.
 */
forbidden_names: number, 
/**
 * Sentences with a name that may mean someone or something else. They stay, unless their message is chosen.
 */
doubtful: Array<Excerpt>, 
/**
 * Sentences that share the erased words, but stay.
 */
kept_messages: Array<Excerpt>, kept_memories: Array<Memory>, 
/**
 * The newest 200 conversations that lose words or keep some like them, and those that were added to the erasure.
 */
related: Array<RelatedConversation>, };
export type ErasureTarget = { "kind": "memory", "value": string } | { "kind": "text", "value": string } | { "kind": "conversation", "value": string } | { "kind": "entity", "value": string } | { "kind": "entity_id", "value": string } | { "kind": "import", "value": string } | { "kind": "everything" };
export type Error = { code: ErrorCode, message: string, };
export type ErrorCode = "invalid_input" | "not_found" | "unknown_client" | "not_allowed" | "overloaded" | "preview_outdated" | "model_missing" | "model_damaged" | "model_failed" | "photo_model_missing" | "download_failed" | "disk_full" | "file_failed" | "keyring_failed" | "locked" | "wrong_passphrase" | "vault_too_new" | "vault_busy" | "vault_damaged" | "cancelled" | "internal";
export type Event = { action: Action, before: Snapshot | null, after: Snapshot, actor: Actor, 
/**
 * The client that acted, or whose words the extractor read.
 */
client?: string, at: Time, };
export type Excerpt = { message_id: string, conversation_id: string, role: Role, text: string, };
export type FailedJob = { 
/**
 * That of its message or memory.
 */
id: string, attempts: number, error: string, };
export type Filing = { categories: Array<Category>, subject: Whom | null, kind: ClaimKind | null, };
export type Handling = "remember" | "hold" | "never";
export type HeldReason = "sensitive" | "doubtful" | "like_deleted" | "policy" | "retracted" | "imported" | "imported_order" | "photo" | "withdrawn";
export type ImportReport = { 
/**
 * What undoes it, if it stored anything.
 */
id: string | null, formats: Array<string>, conversations: number, messages: number, memories: number, 
/**
 * Messages and memories that were imported before, or that the vault has.
 */
known: number, 
/**
 * Those that are not of the dates asked for, or have no date.
 */
out_of_range: number, 
/**
 * Passages that edits have taken out of notes since those were last imported, or have put back.
 */
edited: number, 
/**
 * Other people, documents and accounts in the files. [`Import::me`](crate::Import::me) says which are the user.
 */
speakers: Array<string>, 
/**
 * The span of the new ones that have a date.
 */
first_day: Period | null, last_day: Period | null, 
/**
 * Estimates of the work that the new ones bring.
 */
embedding_seconds: number, extraction_seconds: number, skipped: Array<Skip>, 
/**
 * What else the user should know, in sentences.
 */
notes: Array<string>, };
export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type Lifetimes = { 
/**
 * From the day on which a message was said. The memories drawn from it stay, with their quotes.
 */
message_days: number | null, 
/**
 * From the day on which a memory was deleted.
 */
deleted_days: number | null, };
export type Lines = { title: string, rows: Array<Listed>, total: number, };
export type Listed = { memory: Memory, 
/**
 * When the user last said it.
 */
mentioned_at: Time, origin: Origin, provenance?: Provenance, 
/**
 * It would be believed, but for its expiry.
 */
expired: boolean, 
/**
 * It is a plan whose date has passed.
 */
lapsed: boolean, };
export type Memory = { id: string, memory: string, state: State, held_reason: HeldReason | null, attributed_to: string, 
/**
 * The client that wrote its text, or gave the words that it was learned from.
 */
client?: string, pinned: boolean, valid_from: Period | null, valid_to: Period | null, expiration_date: Period | null, created_at: Time, updated_at: Time, metadata: { [key in string]: JsonValue }, categories: Array<Category>, 
/**
 * None until its text has been read.
 */
claim: Claim | null, entities: Array<string>, sources: Array<Source>, superseded_by: string | null, 
/**
 * Believed memories that may contradict this one, for the user to decide.
 */
conflicts_with: Array<string>, user_id: string, agent_id: string | null, run_id: string | null, app_id: string | null, };
export type MemoryDetail = { memory: Memory, mentioned_at: Time, origin: Origin, provenance?: Provenance, 
/**
 * It would be believed, but for its expiry.
 */
expired: boolean, 
/**
 * It is a plan whose date has passed.
 */
lapsed: boolean, history: Array<Event>, 
/**
 * The place in `history` of the client's update that can be undone.
 */
undoable_update: number | null, 
/**
 * Those of its quotes whose messages are still there.
 */
passages: Array<Passage>, replaced: Array<Memory>, replaced_by: Memory | null, 
/**
 * The user chose that one over it, which does not say that it ever was true.
 */
set_aside: boolean, 
/**
 * Without those that have expired, and none if it has.
 */
conflicts: Array<Memory>, 
/**
 * The one among its `entities` that it is about, unless it is about the user or nobody who has a page.
 */
subject: string | null, entities: Array<EntitySummary>, 
/**
 * The latest 20 of the `use_count` replies that were given it.
 */
uses: Array<Passage>, use_count: number, };
export type MemoryPage = { rows: Array<Listed>, total: number, 
/**
 * Under all of the narrowing but its states and its expiry.
 */
counts: StateCounts, };
export type Message = { id: string, conversation_id: string, 
/**
 * The id that it had in an imported file.
 */
external_id: string | null, role: Role, name: string | null, content: string, created_at: Time, 
/**
 * The speaker's own date at `created_at`.
 */
said_on: string, };
export type ModelStatus = { name: string, purpose: string, licence: string, revision: string, download_bytes: number, disk_bytes: number, 
/**
 * A damaged model is not.
 */
installed: boolean, };
export type Month = { month: Period, count: number, };
export type Namesake = { 
/**
 * The text of its first memory. None where its relation or its kind is enough.
 */
memory: string | null, };
export type Narrowing = { 
/**
 * Each is found anywhere in a memory, whatever its letter case and accents. Quotation marks make a phrase.
 */
words: string, 
/**
 * None means all.
 */
states: Array<State>, 
/**
 * Only those that have expired, or only those that have not.
 */
expired: boolean | null, category: Category | null, entity: string | null, origin: Origin | null, 
/**
 * The dates are those of the last mention.
 */
since: Period | null, until: Period | null, };
export type Neighbour = { entity: EntitySummary, 
/**
 * The believed memories that name both.
 */
shared: number, };
export type Order = "newest" | "mentioned";
export type Origin = "chat" | "import" | "written" | "journal" | "client";
export type Overdue = { messages: number, memories: number, };
export type Passage = { conversation_id: string, 
/**
 * That of the conversation.
 */
title: string, message_id: string, role: Role, said_at: Time, provenance?: Provenance, before: string, quote: string, after: string, };
export type PastImport = { id: string, imported_at: Time, 
/**
 * `None` if it restored an export, which brings its own users.
 */
user_id: string | null, formats: Array<string>, 
/**
 * Those that are still there. Memories that were extracted from the messages are not counted.
 */
messages: number, memories: number, };
export type Period = string;
export type Policy = { 
/**
 * One for each category, and then one for each topic.
 */
rules: Array<Rule>, 
/**
 * Only digests of the names are kept, so they can be counted but not listed.
 */
forbidden_names: number, lifetimes: Lifetimes, };
export type Profile = { name: string, 
/**
 * Deleted ones are not counted.
 */
memories: number, conversations: number, };
export type Progress = { done: number, total: number, };
export type Provenance = { origin: Origin, 
/**
 * Of an import, such as "WhatsApp".
 */
format: string | null, 
/**
 * The name of its note or document, without the folders.
 */
file: string | null, };
export type PullProgress = { model: string, stage: PullStage, done: number, total: number, };
export type PullStage = "downloading" | "verifying" | "quantizing";
export type QueueStatus = { waiting: number, failed: Array<FailedJob>, 
/**
 * The texts that an import has left to embed, or that a change of embedder has.
 */
unembedded: number, paused: boolean, 
/**
 * An estimate for all that waits.
 */
seconds_left: number, 
/**
 * Why the background cannot work, such as a missing model.
 */
blocked: Error | null, };
export type Receipt = { id: string, erased_at: Time, memories: number, revisions: number, messages: number, conversations: number, 
/**
 * `None` if the erasure was interrupted: a later start finishes the scrub, but no longer knows what to look for.
 * Also for an encrypted vault of more than 2 GiB, which is scrubbed but not searched.
 */
checked: ByteCheck | null, 
/**
 * What a search of the whole vault for the erased name or phrase, in every form, still found. Empty if it found
 * nothing, and absent if the erasure was of no name or phrase.
 */
stays?: Array<Remainder>, 
/**
 * The erasure found nothing to take, as with a mistyped name.
 */
matched_nothing?: boolean, out_of_reach: Array<string>, };
export type RelatedConversation = { messages: number, id: string, 
/**
 * The start of its first message, after the name of any client that sent it. It is never stored, so it cannot
 * outlive an erasure.
 */
title: string, updated_at: Time, };
export type Remainder = { reason: StayReason, texts: number, 
/**
 * The reason, for people.
 */
why: string, };
export type Repair = { "kind": "about_user" } | { "kind": "about", "value": string } | { "kind": "about_new", "value": string } | { "kind": "category", "value": Category } | { "kind": "kind", "value": ClaimKind } | { "kind": "valid_from", "value": Period | null } | { "kind": "valid_to", "value": Period | null } | { "kind": "move", "value": { from: string, to: string, } } | { "kind": "replaces", "value": string } | { "kind": "replaced_by", "value": string } | { "kind": "both_true", "value": string };
export type Reply = { 
/**
 * All that was written, if the reply was stopped.
 */
reply: string, 
/**
 * It was cut short. Such a reply never takes the place of an earlier one.
 */
stopped: boolean, used: Array<Used>, 
/**
 * The memories that match a request to forget. None has been deleted.
 */
offered: Array<Memory>, 
/**
 * `None` in a private chat.
 */
conversation_id: string | null, };
export type RereadChanges = { 
/**
 * Messages that have been read again, and those that wait to be.
 */
read: number, waiting: number, 
/**
 * Memories.
 */
added: number, withdrawn: number, };
export type RereadPreview = { 
/**
 * Those to read, including any that an earlier start has left in the queue.
 */
messages: number, 
/**
 * An estimate.
 */
seconds: number, 
/**
 * Each is withdrawn once its messages have been read, unless the same words are found again.
 */
outdated: Array<Memory>, 
/**
 * The number of the other memories.
 */
left_alone: number, 
/**
 * Messages that stay unread, since their chats are, or may be, marked as not to be remembered.
 */
off_the_record: number, };
export type Review = { 
/**
 * The newest first.
 */
held: Array<Listed>, held_total: number, conflicts: Array<Conflict>, conflict_total: number, 
/**
 * After a large import, the unreviewed memories that matter most. None takes the place of one that is decided.
 */
suggested: Array<Listed>, };
export type Role = "user" | "assistant" | "other" | "photo";
export type Rule = { about: About, handling: Handling, 
/**
 * A memory expires this many days after it was last said.
 */
lifetime_days: number | null, };
export type Schedule = { every_days: number, folder: string, keep: number, };
export type Setup = { assistant: string, 
/**
 * What to do with the text.
 */
steps: string, text: string, };
export type Skip = { where: string, reason: string, };
export type Slot = "name" | "age" | "residence" | "employer" | "occupation" | "partner" | "vehicle" | "phone" | "contact" | "diet" | "favourite" | "manager";
export type Snapshot = { memory: string, state: State, valid_from: Period | null, valid_to: Period | null, expiration_date?: Period, 
/**
 * Only where the event changed it, and left the text alone.
 */
filing?: Filing, };
export type Source = { message_id: string, quote: string, 
/**
 * The version of extraction that read it.
 */
extractor: number, };
export type Span = { id: string, memory: string, state: State, valid_from: Period | null, valid_to: Period | null, expiration_date: Period | null, 
/**
 * When Rosemary learned it.
 */
created_at: Time, superseded_by: string | null, 
/**
 * On the day, by the clock.
 */
holds: boolean, 
/**
 * `None` until its text has been read.
 */
kind: ClaimKind | null, 
/**
 * When it began, happened or is to happen, if the user said so.
 */
time: Period | null, 
/**
 * It is a plan that had been made by the day, still stands, and whose date has not passed.
 */
upcoming: boolean, };
export type SpanGroup = { category: Category | null, total: number, holding: number, upcoming: number, 
/**
 * Oldest first.
 */
spans: Array<Span>, };
export type Speed = { model_file: string, prefill_tokens_per_s: number, decode_tokens_per_s: number, };
export type State = "unreviewed" | "confirmed" | "held" | "superseded" | "deleted";
export type StateCounts = { unreviewed: number, confirmed: number, 
/**
 * These are not counted as unreviewed or as confirmed.
 */
expired: number, held: number, superseded: number, deleted: number, };
export type StayReason = "missed" | "namesake" | "other_scope" | "other_profile" | "label" | "lookalike";
export type Step = "segment" | "select" | "restate" | "verify" | "policy" | "reconcile";
export type Storage = { vault_folder: string, vault_bytes: number, models_folder: string, };
export type SyncReport = { folder: WatchedFolder, 
/**
 * Files that were opened, and files that are gone. One that was renamed counts as both.
 */
read: number, removed: number, 
/**
 * New ones.
 */
messages: number, 
/**
 * Passages that have left the notes, or have come back.
 */
edited: number, 
/**
 * Memories that only those supported.
 */
withdrawn: number, 
/**
 * Other people and documents in the files that were read.
 */
speakers: Array<string>, 
/**
 * What else the user should know, in sentences.
 */
notes: Array<string>, };
export type Time = string;
export type Timeline = { 
/**
 * The extent of the profile's facts by both clocks, whatever the view.
 */
first_day: Period | null, last_day: Period | null, 
/**
 * The facts that began, or were learned, in each month that has any.
 */
months: Array<Month>, groups: Array<SpanGroup>, };
export type TimelineView = { clock: Clock, 
/**
 * `None` is today.
 */
day: Period | null, category: Category | null, words: string, 
/**
 * The facts of each group, up to 100. As many again may join them, for having come before or after one.
 */
limit: number, };
export type Turn = { message: Message, 
/**
 * The memories that a reply was given.
 */
used: Array<Memory>, 
/**
 * The messages from which a reply was given an excerpt.
 */
excerpted: Array<Message>, 
/**
 * The memories that a reply offered for deletion.
 */
offered: Array<Memory>, 
/**
 * The memories that have a source in this message.
 */
learned: Array<Memory>, 
/**
 * Those of them that this message alone gave rise to, and that can be unlearned.
 */
newly_learned: Array<string>, 
/**
 * The memories that those replaced, or that the message ended with no new fact.
 */
replaced: Array<Memory>, 
/**
 * The deleted memories that it told of again. They stay deleted until the user restores them.
 */
retold: Array<Memory>, 
/**
 * It is a reply that was cut short.
 */
stopped: boolean, 
/**
 * It still waits for extraction.
 */
queued: boolean, 
/**
 * Why extraction gave up on it.
 */
error: string | null, 
/**
 * Says so if it is in a language that extraction cannot judge.
 */
notice: string | null, };
export type TypedDates = { 
/**
 * The likeliest first. None if the text is no date.
 */
spans: Array<DateSpan>, 
/**
 * The day or the month could come first, so both readings are among the spans.
 */
ambiguous: boolean, };
export type Used = { "kind": "memory", id: string, } | { "kind": "message", id: string, };
export type Verdict = { 
/**
 * A sentence, or one clause of it.
 */
text: string, 
/**
 * The step that dropped it, or else the last that changed its course.
 */
step: Step, reason: string, 
/**
 * The memory that it made or repeated. `None` if it was dropped.
 */
memory_id: string | null, };
export type Visit = { id: string, deed: VisitKind, at: Time, 
/**
 * Of the memories that it read or wrote, less any that have been erased.
 */
count: number, 
/**
 * How many more there are in other profiles than the one that asks. Those are neither shown nor undone.
 */
elsewhere: number, 
/**
 * The first few of them.
 */
memories: Array<Memory>, 
/**
 * Whether undoing it would change anything.
 */
can_undo: boolean, };
export type VisitKind = "searched" | "listed" | "read" | "counted" | "added" | "told" | "updated" | "deleted";
export type WatchedFolder = { 
/**
 * That of the import which undoes all that it has brought.
 */
id: string, path: string, 
/**
 * The speakers and documents in it that are the user.
 */
me: Array<string>, files: number, 
/**
 * Those that it has brought, and that are still there.
 */
messages: number, 
/**
 * Why it could not be synced, until it can.
 */
fault: string | null, 
/**
 * The files that could not be read whole, until they can.
 */
skipped: Array<Skip>, user_id: string, agent_id: string | null, run_id: string | null, app_id: string | null, };
export type Weight = "detail" | "notable" | "defining";
export type Whom = "user" | "other";
