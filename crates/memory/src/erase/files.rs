//! The names of files and the paths of watched folders that an erasure takes.

use std::collections::BTreeSet;

use rosemary_core::{Id, Message, Result, Scope};
use rosemary_vault::{Db, Watch};

use super::distinctive::Distinctive;
use super::reach::{ErasureKind, Reach};

#[derive(Default)]
pub struct FileTraces {
    /// Names of files, and what was said to be wrong with them.
    pub labels: BTreeSet<String>,
    /// A folder cannot be watched without its path.
    pub watches: Vec<Watch>,
}

impl FileTraces {
    /// `cut` are the messages that lose words. Their files lose a name that repeats the erased `words`.
    pub fn find(db: &Db, reach: &Reach, words: &Distinctive, cut: impl Iterator<Item = Id<Message>>) -> Result<Self> {
        let holds_phrase = |text: &String| reach.phrase.as_ref().is_some_and(|phrase| phrase.is_in(text));
        let mut watches = db.watches(reach.scope.as_ref())?;
        watches.retain(|watch| match reach.kind {
            ErasureKind::Everything => true,
            ErasureKind::Undo(import) => watch.id == import,
            ErasureKind::Thorough | ErasureKind::Phrase => {
                holds_phrase(&watch.path) || watch.me.iter().any(holds_phrase)
            }
        });
        let mut labels = BTreeSet::new();
        if let (Some(scope), ErasureKind::Thorough | ErasureKind::Phrase) = (&reach.scope, reach.kind) {
            labels.extend(db.file_labels(scope)?.into_iter().filter(holds_phrase));
            for message in cut {
                labels.extend(
                    db.provenance(message)?.and_then(|it| it.file).filter(|name| words.are_echoed_by(stem(name))),
                );
            }
        }
        Ok(Self { labels, watches })
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.watches.is_empty()
    }

    pub fn paths(&self) -> Vec<String> {
        self.watches.iter().map(|watch| watch.path.clone()).collect()
    }

    pub fn remove(&self, db: &Db, scope: Option<&Scope>) -> Result<()> {
        self.watches.iter().try_for_each(|watch| db.stop_watch(watch.id))?;
        scope.map_or(Ok(()), |scope| self.labels.iter().try_for_each(|label| db.clear_file_label(scope, label)))
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
