//! `erase`: shows what would go and asks, because it cannot be undone.

use anyhow::{Result, ensure};
use rosemary_memory::internal::ErasureChoices;
use rosemary_memory::{ByteCheck, ErasedMemory, ErasurePreview, ErasureTarget, Excerpt, Receipt, Remainder, Scope};

use super::Invocation;
use crate::terminal::{Input, Meter, ask, count, excerpt, name, note, one_line, stop_if_cancelled};

/// How many entries each part of a preview shows before it only counts the rest.
const SHOWN: usize = 20;
const NOTHING: &str = "Nothing matches, so nothing was erased. Check the spelling and the scope.";

impl Invocation {
    pub fn erase(&self, target: &ErasureTarget, scope: Option<&Scope>, yes: bool) -> Result<()> {
        let choices = if yes { ErasureChoices::default() } else { self.preview_and_ask(target, scope)? };
        stop_if_cancelled(&self.cancel)?;
        let erased = Meter::spinner("Erasing")?.during(|_| self.app.erase_with(target, &choices, scope))?;
        self.output.print(&erased, receipt)?;
        self.offer_new_backups(!yes)
    }

    fn preview_and_ask(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<ErasureChoices> {
        let mut choices = ErasureChoices::default();
        let mut preview = self.app.preview_erasure(target, scope)?;
        for sentences in preview.doubtful.chunk_by(|a, b| a.message_id == b.message_id).take(SHOWN) {
            let shown: String = sentences.iter().map(|sentence| one_line(&said(sentence)) + "\n").collect();
            let question = format!("{shown}That may mean someone else. Erase it too?");
            if Input::is_interactive() && ask::agrees(&question, &self.cancel)? {
                choices.meant.push(sentences[0].message_id);
            }
        }
        if !choices.meant.is_empty() {
            preview = self.app.preview_erasure_with(target, &choices, scope)?;
            preview.doubtful.retain(|doubtful| !choices.meant.contains(&doubtful.message_id));
        }
        ensure!(!preview.matches_nothing, "{}", format!("{NOTHING}\n{}", staying(&preview)).trim_end());
        let reach = match target {
            ErasureTarget::Everything if scope.is_none() => "Across all scopes, this erases",
            ErasureTarget::Import(_) => "Undoing the import erases",
            _ => "This erases",
        };
        note(&describe(&preview, reach));
        if matches!(target, ErasureTarget::Everything) {
            note("Erasing all of a user's data also revokes the clients that are tied to that user.");
        }
        if preview.forbidden_names > 0 {
            note(&format!(
                "It drops {}, which can then be learned again.",
                count(preview.forbidden_names, "forbidden name")
            ));
        }
        ask::confirm("Erase for good?", "Nothing was erased", &self.cancel)?;
        Ok(ErasureChoices { plan: Some(preview.plan), ..choices })
    }
}

fn receipt(receipt: &Receipt) -> String {
    let Receipt { id, memories, messages, conversations, checked, stays, out_of_reach, .. } = receipt;
    let remainder = |Remainder { texts, why, .. }: &Remainder| format!("{}, {why}", count(*texts, "text"));
    let stays = part("It is still in:", stays.as_deref().unwrap_or_default(), remainder);
    if receipt.matched_nothing == Some(true) {
        return format!("{NOTHING}\n{stays}\nReceipt {id}");
    }
    let checked = checked.filter(|checked| checked.texts > 0).map(|ByteCheck { bytes, texts, elsewhere, .. }| {
        let found = if elsewhere == 0 {
            "none is left".into()
        } else {
            format!("none is left, but {elsewhere} that something you keep says too")
        };
        format!("Searched all {bytes} bytes of the vault for {}: {found}.\n", count(texts, "erased text"))
    });
    let (erased, checked) = (tally(*memories, *messages, *conversations), checked.unwrap_or_default());
    format!(
        "Erased {erased}.\n{checked}{stays}{}\nReceipt {id}",
        part("Erasure cannot reach:", out_of_reach, String::clone)
    )
}

fn describe(preview: &ErasurePreview, reach: &str) -> String {
    let revisions = |memory: &ErasedMemory| memory.revisions.join(" → ");
    [
        format!("{reach} {}.\n", tally(preview.memories.len(), preview.messages, preview.conversations)),
        part("Memories, with every revision:", &preview.memories, revisions),
        part("Words taken out of messages:", &preview.removed, said),
        part("Policy rules that end:", &preview.rules, |rule| rule.about.to_string()),
        part("Names of files that are dropped:", &preview.file_names, String::clone),
        part("Folders that are no longer watched:", &preview.folders, String::clone),
        staying(preview),
        "\nErasure cannot reach earlier exports, backups or other programs.".into(),
    ]
    .concat()
}

fn staying(preview: &ErasurePreview) -> String {
    [
        part("Sentences that may mean someone else, and stay:", &preview.doubtful, said),
        part("Memories that share those words, and stay:", &preview.kept_memories, |memory| memory.text.clone()),
        part("Messages that share those words, and stay:", &preview.kept_messages, said),
    ]
    .concat()
}

fn said(passage: &Excerpt) -> String {
    format!("{}: {}", name(&passage.role), excerpt(&passage.text))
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
