//! What may be remembered, and for how long.

use rosemary_memory::Result;
use rosemary_memory::internal::{About, Lifetimes, Overdue, Policy, Rule};
use tauri::State;

use crate::desk::Desk;

#[tauri::command]
pub async fn policy(desk: State<'_, Desk>) -> Result<Policy> {
    desk.in_profile(|app, scope| app.policy(scope)).await
}

#[tauri::command]
pub async fn set_rule(desk: State<'_, Desk>, rule: Rule) -> Result<Policy> {
    desk.in_profile(|app, scope| app.set_rule(scope, rule)).await
}

/// It starts as never remembered. One that has a rule already is refused.
#[tauri::command]
pub async fn add_topic(desk: State<'_, Desk>, topic: String) -> Result<Policy> {
    desk.in_profile(move |app, scope| app.add_topic(scope, &topic)).await
}

/// A category goes back to its default.
#[tauri::command]
pub async fn remove_rule(desk: State<'_, Desk>, about: About) -> Result<Policy> {
    desk.in_profile(|app, scope| app.remove_rule(scope, about)).await
}

#[tauri::command]
pub async fn forbid(desk: State<'_, Desk>, name: String) -> Result<Policy> {
    desk.in_profile(move |app, scope| app.forbid(scope, &name)).await
}

#[tauri::command]
pub async fn allow(desk: State<'_, Desk>, name: String) -> Result<Policy> {
    desk.in_profile(move |app, scope| app.allow(scope, &name)).await
}

#[tauri::command]
pub async fn lifetimes(desk: State<'_, Desk>) -> Result<Lifetimes> {
    desk.in_profile(|app, scope| Ok(app.policy(scope)?.lifetimes)).await
}

#[tauri::command]
pub async fn overdue(desk: State<'_, Desk>, lifetimes: Lifetimes) -> Result<Overdue> {
    desk.in_profile(move |app, scope| app.overdue(scope, lifetimes)).await
}

#[tauri::command]
pub async fn set_lifetimes(desk: State<'_, Desk>, lifetimes: Lifetimes) -> Result<()> {
    desk.in_profile(move |app, scope| app.set_lifetimes(scope, lifetimes)).await
}

/// Whether a jump of the clock holds back an erasure. Setting the lifetimes again lets it go.
#[tauri::command]
pub async fn must_confirm_date(desk: State<'_, Desk>) -> Result<bool> {
    desk.in_profile(|app, scope| Ok(app.users_to_confirm_date()?.contains(&scope.user_id))).await
}
