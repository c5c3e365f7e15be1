//! The profiles, and the one that every other command works in.

use rosemary_memory::Result;
use rosemary_memory::internal::Profile;
use tauri::State;

use crate::desk::Desk;

/// By name. The current one is among them, even if it is empty.
#[tauri::command]
pub async fn profiles(desk: State<'_, Desk>) -> Result<Vec<Profile>> {
    desk.run(|app| app.profiles()).await
}

#[tauri::command]
pub async fn current_profile(desk: State<'_, Desk>) -> Result<String> {
    Ok(desk.profile().await?.user().to_owned())
}

/// Every later command works in it. A new name makes a new profile. Gives the name as kept.
#[tauri::command]
pub async fn choose_profile(desk: State<'_, Desk>, name: String) -> Result<String> {
    let profile = desk.run(move |app| app.choose_profile(&name)).await?;
    desk.leave_profile();
    desk.forget_chat().await?;
    Ok(profile.user().to_owned())
}
