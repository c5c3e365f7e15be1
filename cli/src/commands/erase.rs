//! `erase`: shows what would go and asks, because it cannot be undone.

use anyhow::{Context, Result, ensure};
use rosemary_memory::{ErasedMemory, ErasurePreview, Excerpt, Receipt};

use super::Invocation;
use super::search::excerpt;
use crate::arguments::Erase;
use crate::terminal::{Input, Meter, count, name, note, one_line, stop_if_cancelled};

/// How many entries each part of a preview shows before it only counts the rest.
const SHOWN: usize = 20;

impl Invocation {
    pub fn erase(&self, Erase { target, yes, scope }: Erase) -> Result<()> {
        let target = target.chosen().context("Name what to erase; `rosemary erase --help` lists the ways.")?;
        let scope = scope.if_given()?;
        if !yes {
            let preview = self.app.preview_erasure(&target, scope.as_ref())?;
            note(&describe(&preview, if scope.is_some() { "In this scope" } else { "Across all scopes" }));
            ensure!(Input::is_interactive(), "Nothing was erased: there is no terminal to ask on. Add --yes to erase.");
            let answer = Input::open(&self.cancel)?.ask("Erase for good? [y/N] ")?.transpose()?.unwrap_or_default();
            ensure!(matches!(answer.to_lowercase().as_str(), "y" | "yes"), "Nothing was erased.");
        }
        stop_if_cancelled(&self.cancel)?;
        let receipt = Meter::spinner("Erasing")?.during(|_| self.app.erase(&target, scope.as_ref()))?;
        self.output.print(&receipt, |Receipt { id, memories, messages, conversations, .. }| {
            format!("Erased {}.\nReceipt {id}", tally(*memories, *messages, *conversations))
        })
    }
}

fn describe(preview: &ErasurePreview, reach: &str) -> String {
    let revisions = |memory: &ErasedMemory| memory.revisions.join(" → ");
    let said = |passage: &Excerpt| format!("{}: {}", name(&passage.role), excerpt(&passage.text));
    [
        format!("{reach}, this erases {}.\n", tally(preview.memories.len(), preview.messages, preview.conversations)),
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
