//! Conversations, and replies streamed through a channel.

use rosemary_memory::{ChatEvent, ChatRequest, Conversation, Id, Reply, Result, Scope, Turn};
use tauri::State;
use tauri::ipc::Channel;

use super::tell;
use crate::desk::Desk;

#[tauri::command]
pub async fn conversations(desk: State<'_, Desk>) -> Result<Vec<Conversation>> {
    desk.run(|app| app.conversations(&Scope::default())).await
}

#[tauri::command]
pub async fn transcript(desk: State<'_, Desk>, id: Id<Conversation>) -> Result<Vec<Turn>> {
    desk.run(move |app| app.transcript(id)).await
}

#[tauri::command]
pub async fn send(
    desk: State<'_, Desk>,
    conversation_id: Option<Id<Conversation>>,
    text: String,
    on_event: Channel<ChatEvent>,
) -> Result<Reply> {
    let cancel = desk.reply.begin();
    let mut request = ChatRequest::new(text, Scope::default());
    request.conversation_id = conversation_id;
    desk.run(Ok).await?.chat(request, move |event| tell(&on_event, event), cancel).await
}

#[tauri::command]
pub fn stop_reply(desk: State<'_, Desk>) {
    desk.reply.stop();
}
