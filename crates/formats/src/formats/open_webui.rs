//! Open WebUI's chats: a tree of messages each, with a flat copy of it that may be empty.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::messages::speech;
use crate::branch::{Node, keyed, live_branch};
use crate::importer::Out;
use crate::json::{Json, JsonFormat, Tree};
use crate::owners::{Owned, Owners};
use crate::plain::pattern;
use crate::thread::Thread;
use crate::{Audience, Error, Found, Result, Role, Said};

/// Reasoning and tool calls are written into a reply's text. One that was interrupted is never closed.
static UNSPOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?xs) <details\b[^>]*\btype=["'](?:reasoning|tool_calls|code_interpreter)["'].*?(?:</details>|\z)
            | \A\s*<think>.*?(?:</think>|\z)"#,
    )
});

/// An administrator's export has the chats of every user.
#[derive(Default)]
pub struct OpenWebUi {
    owners: Owners<Owned>,
    accounts: BTreeMap<String, Account>,
}

/// What helps the user to tell whose it is, since the export has no names.
#[derive(Default)]
struct Account {
    chats: usize,
    title: Option<String>,
}

impl JsonFormat for OpenWebUi {
    fn name(&self) -> &'static str {
        "Open WebUI"
    }

    fn description(&self) -> &'static str {
        "Open WebUI's chats"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn claims(&self, record: Json) -> bool {
        let chat = record.get("chat");
        chat.or(record).get("history").get("messages").exists()
            || chat.get("messages").is_list()
            || record.get("models").is_list() && record.get("messages").is_list()
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        let Some(user) = record.get("user_id").label() else { return give(place, record, out) };
        if user.starts_with("shared-") {
            return Err(Error::of("It is the copy of a chat that was shared."));
        }
        let owned = Owned { place: place.to_owned(), user: user.clone(), written: record.written().to_owned() };
        let ready = self.owners.admit(owned, record.written().len(), Some(&user), out.importing);
        self.give_all(ready, out)
    }

    fn end_file(&mut self, out: &mut Out) -> Result<()> {
        let ready = self.owners.release();
        self.give_all(ready, out)?;
        let has_several = self.accounts.len() > 1;
        for (user, Account { chats, title }) in std::mem::take(&mut self.accounts) {
            if !self.owners.takes(&user, out.importing) {
                let example = title.map(|title| format!(", such as {title:?}")).unwrap_or_default();
                let reason = format!(
                    "The file has several users' chats, and {user} has {chats}{example}. If those are yours, import it \
                     with `--me {user}`, or choose that account in the window."
                );
                out.give("", Found::Skipped(reason))?;
            }
            if has_several || out.importing.goes_by(&user) {
                out.give("", Found::Account(user))?;
            }
        }
        Ok(())
    }
}

impl OpenWebUi {
    fn give_all(&mut self, records: Vec<Owned>, out: &mut Out) -> Result<()> {
        for Owned { place, user, written } in records {
            let (tree, is_taken) = (Tree::new(written.into_bytes())?, self.owners.takes(&user, out.importing));
            let account = self.accounts.entry(user).or_default();
            account.chats += 1;
            account.title = account.title.take().or_else(|| tree.root().get("title").label());
            if is_taken {
                let given = give(&place, tree.root(), out);
                out.report(&place, given)?;
            }
        }
        Ok(())
    }
}

fn give(place: &str, record: Json, out: &mut Out) -> Result<()> {
    let chat = record.get("chat").or(record);
    let (history, flat) = (chat.get("history"), chat.get("messages"));
    let tree = history.get("messages");
    if !tree.or(flat).exists() {
        return Err(Error::of("It has neither a history nor a list of messages. Export it again."));
    }
    let has_tree = keyed(tree).next().is_some();
    let nodes = keyed(if has_tree { tree } else { flat }).map(|(id, message)| Node {
        id,
        parent: message.get("parentId").label().filter(|_| has_tree),
        message,
    });
    let id = record.get("id").label().or_else(|| chat.get("id").label());
    let mut thread = Thread::new(place, id, record.time().or_else(|| chat.time())).held_with(Audience::OtherAssistant);
    for Node { id, message, .. } in live_branch(nodes, history.get("currentId").label())? {
        thread.attachments += message.get("files").items().count();
        let (role, text) = match message.get("role") {
            role if role.is("user") => (Role::User, words(message)),
            role if role.is("assistant") => (Role::Assistant, reply(message)),
            _ => continue,
        };
        thread.push(Said::new(role, text, id, message.time()), out)?;
    }
    thread.flush(out)
}

fn words(message: Json) -> String {
    speech(message.get("content")).unwrap_or_default()
}

fn reply(message: Json) -> String {
    let text = UNSPOKEN.replace_all(&words(message), "").into_owned();
    if !text.trim().is_empty() {
        return text;
    }
    let is_spoken = |item: &Json| !item.get("type").exists() || item.get("type").is("message");
    message.get("output").items().filter(is_spoken).map(words).collect::<Vec<_>>().join("\n\n")
}
