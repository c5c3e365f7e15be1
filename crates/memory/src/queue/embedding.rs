//! Embeds the texts that an import has left, and moves the vault from one embedder to another.

use rosemary_core::{Memory, Result};
use rosemary_models::{Cancel, Embedder};
use rosemary_vault::files::EMBEDDING_LOCKS;
use rosemary_vault::{Db, Indexed, IndexedMessage, Switch};

use super::Progress;
use super::turn::Turn;
use crate::embedder::EmbedderChoice;
use crate::engine::Engine;
use crate::index::{TEXTS_A_COMMIT, embed_missing};

/// Texts in memory at a time. The more there are, the more alike in length are those that share a batch.
const TEXTS_A_PAGE: u32 = 512;

/// One pass over the vault.
struct Pass<'a> {
    engine: &'a Engine,
    embedder: Embedder,
    is_wanted: &'a dyn Fn(&Db) -> Result<bool>,
    progress: Progress,
    on_progress: &'a mut dyn FnMut(Progress),
    cancel: &'a Cancel,
}

/// Stops early if imports are paused.
pub fn embed_imported(engine: &Engine, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<()> {
    let is_wanted = |db: &Db| Ok(db.is_on(Switch::Unembedded)? && !db.is_on(Switch::Paused)?);
    // An import may still be storing texts, so passes go on until none is left.
    while let Some(embedder) = engine.vault.read(|db| is_wanted(db)?.then(|| db.embedder()).transpose())? {
        Pass::run(engine, embedder, &is_wanted, on_progress, cancel)?;
        engine.vault.write(|db| db.turn(Switch::Unembedded, db.count_unembedded(db.embedder()?.name())? > 0))?;
    }
    Ok(())
}

/// Finishes a change of embedder, if one is under way. Searches use the old vectors until the last new one is kept.
pub fn reembed(engine: &Engine, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<()> {
    while let Some(next) = engine.vault.read(|db| db.next_embedder())? {
        // The user may choose again meanwhile. A text that comes meanwhile is embedded by its first search.
        let is_wanted = |db: &Db| Ok(db.next_embedder()? == Some(next));
        Pass::run(engine, next, &is_wanted, on_progress, cancel)?;
        engine.vault.write(|db| if is_wanted(db)? { db.use_embedder(next.name()) } else { Ok(()) })?;
    }
    Ok(())
}

impl<'a> Pass<'a> {
    fn run(
        engine: &'a Engine,
        embedder: Embedder,
        is_wanted: &'a dyn Fn(&Db) -> Result<bool>,
        on_progress: &'a mut dyn FnMut(Progress),
        cancel: &'a Cancel,
    ) -> Result<()> {
        let progress = Progress { done: 0, total: engine.vault.read(|db| db.count_unembedded(embedder.name()))? };
        let mut pass = Self { engine, embedder, is_wanted, progress, on_progress, cancel };
        pass.embed::<Memory>().and_then(|()| pass.embed::<IndexedMessage>())
    }

    fn embed<T: Indexed>(&mut self) -> Result<()> {
        let Self { engine, embedder, is_wanted, cancel, .. } = *self;
        let (is_wanted, mut below) = (|| engine.vault.read(is_wanted), u32::MAX);
        while let Some(_turn) = Turn::take(engine, EMBEDDING_LOCKS, is_wanted, cancel)? {
            let mut page = engine.vault.read(|db| db.unembedded_below::<T>(below, TEXTS_A_PAGE, embedder.name()))?;
            let Some(last) = page.last() else { break };
            below = last.key;
            page.sort_by_key(|row| row.text.len());
            for batch in page.chunks_mut(TEXTS_A_COMMIT) {
                if !is_wanted()? {
                    return Ok(());
                }
                let done = self.progress.done + batch.len();
                embed_missing(engine.parts(), embedder, batch, cancel)?;
                self.progress = Progress { done, total: self.progress.total.max(done) };
                (self.on_progress)(self.progress);
            }
        }
        Ok(())
    }
}
