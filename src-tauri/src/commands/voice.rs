//! Speaking to the user. It needs no vault.

use rosemary_memory::{Result, internal};

use crate::threads::blocking;

/// Memories' texts as they are said to the user. `invoke.ts` asks this for every answer that holds one.
#[tauri::command]
pub async fn addressed(texts: Vec<String>) -> Result<Vec<String>> {
    blocking(move || Ok(texts.iter().map(|text| internal::addressed(text)).collect())).await
}
