//! The Markdown export, for reading: memories by their state, and then conversations.

use std::sync::LazyLock;

use regex::Regex;
use rosemary_core::text::pattern;
use rosemary_core::{Memory, Result, Role, Scope, State, Time};
use rosemary_formats::MARKDOWN_EXPORT_TITLE;
use rosemary_vault::Db;

use super::{Page, word};

/// A heading, and the states of the memories under it.
type Part = (&'static str, fn(State) -> bool);

const PARTS: [Part; 4] = [
    ("Memories", State::is_believed),
    ("Held for review", |state| state == State::Held),
    ("No longer true", |state| state == State::Superseded),
    ("Deleted", |state| state == State::Deleted),
];

/// What would start markup anywhere, and what would at the start of a line.
static INLINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\\`*_\[\]<>&|~#$]"));
static BLOCK: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d*)([-+=.):])"));

pub(super) fn write(db: &Db, scope: Option<&Scope>, now: Time, page: &mut Page) -> Result<()> {
    page.put(&format!(
        "{MARKDOWN_EXPORT_TITLE}\n\nMade on {}. It is for reading: only a JSON export restores.\n",
        now.local()
    ))?;
    let users = scope.map_or_else(|| db.users(), |scope| Ok(vec![scope.user_id.clone()]))?;
    for scope in users.iter().map(|user| scope.cloned().unwrap_or_else(|| Scope::of_user(user))) {
        let of_user = if users.len() > 1 { format!(" ({})", plain(&scope.user_id, " ")) } else { String::new() };
        for (title, belongs) in PARTS {
            let mut heading = format!("\n## {title}{of_user}\n\n");
            db.each_memory(Some(&scope), &mut |memory| match belongs(memory.state) {
                true => page.put(&(std::mem::take(&mut heading) + &item(&memory))),
                false => Ok(()),
            })?;
        }
        let mut heading = format!("\n## Conversations{of_user}\n");
        for conversation in db.conversations(Some(&scope))? {
            page.put(&format!("{}\n### {}\n", std::mem::take(&mut heading), plain(&conversation.title, " ")))?;
            for message in db.messages_of(conversation.id)? {
                let speaker = message
                    .source()
                    .or(message.name)
                    .unwrap_or(if message.role == Role::User { "You" } else { "Assistant" }.into());
                let (speaker, text) = (plain(&speaker, " "), plain(&message.content, "  \n> "));
                page.put(&format!("\n**{speaker}**, {}\n\n> {text}\n", message.created_at.local()))?;
            }
        }
    }
    Ok(())
}

fn item(memory: &Memory) -> String {
    let dates = [("from", memory.valid_from), ("until", memory.valid_to), ("expires", memory.expiration_date)];
    let dates = dates.into_iter().filter_map(|(label, date)| Some(format!("{label} {}", date?)));
    let details: Vec<String> =
        [word(&memory.state)].into_iter().chain(memory.categories.iter().map(word)).chain(dates).collect();
    let quotes: String = memory.sources.iter().map(|source| format!("  - “{}”\n", plain(&source.quote, " "))).collect();
    format!("- {} *({})*\n{quotes}", plain(&memory.text, "  \n  "), details.join(", "))
}

/// A user's text, in which nothing is markup, with `joint` between its lines.
fn plain(text: &str, joint: &str) -> String {
    let line = |line: &str| BLOCK.replace(&INLINE.replace_all(line.trim(), r"\$0"), r"$1\$2").into_owned();
    text.replace("\r\n", "\n").split(['\n', '\r']).map(line).collect::<Vec<_>>().join(joint)
}
