//! Conversations, and replies streamed through a channel.

use rosemary_memory::internal::{Passage, Turn};
use rosemary_memory::{Cancel, ChatEvent, ChatRequest, Conversation, Id, Reply, Result};
use serde::Deserialize;
use tauri::State;
use tauri::ipc::Channel;

use crate::chosen::Chosen;
use crate::desk::Desk;
use crate::private_chat::PrivateTurn;
use crate::threads::tell;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChatMode {
    /// Nothing is stored. Private turns follow one another until the private chat is ended.
    private: bool,
    use_memory: bool,
}

/// Newest first. A page shorter than `limit` is the last.
#[tauri::command]
pub async fn conversations(desk: State<'_, Desk>, offset: usize, limit: usize) -> Result<Vec<Conversation>> {
    desk.in_profile(move |app, scope| app.browse_conversations(scope, offset, limit)).await
}

#[tauri::command]
pub async fn conversation(desk: State<'_, Desk>, id: Id<Conversation>) -> Result<Conversation> {
    desk.in_profile(move |app, scope| app.conversation(scope, id)).await
}

#[tauri::command]
pub async fn transcript(desk: State<'_, Desk>, id: Id<Conversation>) -> Result<Vec<Turn>> {
    desk.in_profile(move |app, scope| app.transcript(scope, id)).await
}

/// The 50 newest messages that hold all the words; `quote` is the first match. Loads no model.
#[tauri::command]
pub async fn find_messages(desk: State<'_, Desk>, words: String) -> Result<Vec<Passage>> {
    desk.in_profile(move |app, scope| app.find_messages(scope, &words)).await
}

/// By meaning, best first; `quote` is empty. It may have to load a model.
#[tauri::command]
pub async fn similar_messages(desk: State<'_, Desk>, query: String) -> Result<Vec<Passage>> {
    let cancel = desk.message_search.begin();
    desk.in_profile(move |app, scope| app.similar_messages(scope, &query, &cancel)).await
}

/// A private chat has no conversation.
#[tauri::command]
pub async fn send(
    desk: State<'_, Desk>,
    chosen: State<'_, Chosen>,
    conversation_id: Option<Id<Conversation>>,
    text: String,
    mode: ChatMode,
    on_event: Channel<ChatEvent>,
    photos: Vec<usize>,
) -> Result<Reply> {
    let photos = chosen.photos.numbered(&photos)?;
    let (cancel, scope) = (desk.reply.begin(), desk.profile().await?);
    if mode.private {
        return answer_privately(&desk, desk.private_chat.next(text, photos, scope), mode, on_event, cancel).await;
    }
    let mut request = ChatRequest::new(text, scope);
    (request.conversation_id, request.photos) = (conversation_id, photos);
    answer(&desk, request, mode, on_event, cancel).await
}

/// Answers the user's last message again. The new reply takes the place of the old, unless it is stopped.
#[tauri::command]
pub async fn retry_reply(
    desk: State<'_, Desk>,
    conversation_id: Option<Id<Conversation>>,
    mode: ChatMode,
    on_event: Channel<ChatEvent>,
) -> Result<Reply> {
    let cancel = desk.reply.begin();
    match conversation_id.filter(|_| !mode.private) {
        Some(id) => answer(&desk, ChatRequest::retry(id, desk.profile().await?), mode, on_event, cancel).await,
        None => answer_privately(&desk, desk.private_chat.again()?, mode, on_event, cancel).await,
    }
}

/// An erasure, a lock and a change of profile end it too.
#[tauri::command]
pub async fn end_private_chat(desk: State<'_, Desk>) -> Result<()> {
    if desk.private_chat.end() { desk.forget_chat().await } else { Ok(()) }
}

#[tauri::command]
pub fn stop_reply(desk: State<'_, Desk>) {
    desk.reply.stop();
}

async fn answer(
    desk: &Desk,
    mut request: ChatRequest,
    mode: ChatMode,
    on_event: Channel<ChatEvent>,
    cancel: Cancel,
) -> Result<Reply> {
    request.use_memory = mode.use_memory;
    desk.run(Ok).await?.chat(request, move |event| tell(&on_event, event), cancel).await
}

async fn answer_privately(
    desk: &Desk,
    turn: PrivateTurn,
    mode: ChatMode,
    on_event: Channel<ChatEvent>,
    cancel: Cancel,
) -> Result<Reply> {
    let reply = answer(desk, turn.request.clone(), mode, on_event, cancel).await?;
    // It may have been ended during the reply.
    if !desk.private_chat.is_open() {
        desk.forget_chat().await?;
    }
    turn.keep(&reply);
    Ok(reply)
}
