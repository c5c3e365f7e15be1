//! `erase`: shows what would go and asks, because it cannot be undone.

use anyhow::Result;
use rosemary_memory::{ByteCheck, ErasedMemory, ErasurePreview, ErasureTarget, Excerpt, Receipt, Scope};

use super::Invocation;
use crate::terminal::{Meter, ask, count, excerpt, name, note, one_line, stop_if_cancelled};

/// How many entries each part of a preview shows before it only counts the rest.
const SHOWN: usize = 20;

impl Invocation {
    pub fn erase(&self, target: &ErasureTarget, scope: Option<&Scope>, yes: bool) -> Result<()> {
        if !yes {
            let reach = match target {
                ErasureTarget::Everything if scope.is_none() => "Across all scopes, this erases",
                ErasureTarget::Import(_) => "Undoing the import erases",
                _ => "This erases",
            };
            note(&describe(&self.app.preview_erasure(target, scope)?, reach));
            if matches!(target, ErasureTarget::Everything) {
                note("Erasing all of a user's data also revokes the clients that are tied to that user.");
            }
            ask::confirm("Erase for good?", "Nothing was erased", &self.cancel)?;
        }
        stop_if_cancelled(&self.cancel)?;
        self.output.print(&Meter::spinner("Erasing")?.during(|_| self.app.erase(target, scope))?, receipt)
    }
}

fn receipt(Receipt { id, memories, messages, conversations, checked, out_of_reach, .. }: &Receipt) -> String {
    let checked = checked.filter(|checked| checked.texts > 0).map(|ByteCheck { bytes, texts, elsewhere, .. }| {
        let found = if elsewhere == 0 {
            "none is left".into()
        } else {
            format!("none is left, but {elsewhere} that something you keep says too")
        };
        format!("Searched all {bytes} bytes of the vault for {}: {found}.\n", count(texts, "erased text"))
    });
    let (erased, checked) = (tally(*memories, *messages, *conversations), checked.unwrap_or_default());
    format!("Erased {erased}.\n{checked}{}\nReceipt {id}", part("Erasure cannot reach:", out_of_reach, String::clone))
}

fn describe(preview: &ErasurePreview, reach: &str) -> String {
    let revisions = |memory: &ErasedMemory| memory.revisions.join(" → ");
    let said = |passage: &Excerpt| format!("{}: {}", name(&passage.role), excerpt(&passage.text));
    [
        format!("{reach} {}.\n", tally(preview.memories.len(), preview.messages, preview.conversations)),
        part("Memories, with every revision:", &preview.memories, revisions),
        part("Words taken out of messages:", &preview.removed, said),
        part("Policy rules that end:", &preview.rules, |rule| rule.about.to_string()),
        part("Memories that share those words, and stay:", &preview.kept_memories, |memory| memory.text.clone()),
        part("Messages that share those words, and stay:", &preview.kept_messages, said),
        "\nErasure cannot reach earlier exports, backups or other programs.".into(),
    ]
    .concat()
}

fn part<T>(title: &str, entries: &[T], text: impl Fn(&T) -> String) -> String {
    let lines: String = entries.iter().take(SHOWN).map(|entry| format!("  {}\n", one_line(&text(entry)))).collect();
    match entries.len() {
        0 => String::new(),
        1..=SHOWN => format!("\n{title}\n{lines}"),
        all => format!("\n{title}\n{lines}  and {} more\n", all - SHOWN),
    }
}

fn tally(memories: usize, messages: usize, conversations: usize) -> String {
    let (memories, conversations) = (count(memories, "memory"), count(conversations, "conversation"));
    format!("{memories}, {conversations} and text from {}", count(messages, "message"))
}
