//! Decides whether a fact falls under a topic that the user wrote.

use rosemary_models::{Cancel, Models};

use crate::{Category, Result, text};

pub fn covers(models: &dyn Models, topic: &str, statement: &str, category: Category, cancel: &Cancel) -> Result<bool> {
    let (sought, said) = (text::terms(topic), text::terms(statement));
    Ok(!sought.is_empty() && sought.iter().all(|term| said.contains(term)))
}
