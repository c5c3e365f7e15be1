//! Imports files: reads each, stores what it holds, and embeds what is new.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::document::{Document, Source};
use super::formats::{self, Contents};
use super::report::Tally;
use super::{ImportReport, restore, store};
use crate::engine::Engine;
use crate::index::Unembedded;
use crate::{Cancel, Error, Progress, Result, Scope};

/// More texts than this take hours to embed, so that is left to the first search.
const MOST_EMBEDDED: usize = 200_000;

/// Fails only if no record in any file is readable. Extraction is left in the queue.
pub fn import(
    engine: &Engine,
    paths: &[PathBuf],
    scope: &Scope,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<ImportReport> {
    let (mut tally, mut users) = (Tally::default(), BTreeSet::new());
    for path in paths {
        tally.file = path.display().to_string();
        let stored = match read(engine, path, scope) {
            Ok(Contents::Records(entries)) => {
                users.insert(scope.user_id.clone());
                store::store(engine, entries, scope, &mut tally, cancel)
            }
            Ok(Contents::Export(export)) => {
                users.extend(export.scopes().map(|scope| scope.user_id.clone()));
                engine.vault.write(|db| restore::restore(db, *export, &mut tally, cancel))
            }
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                tally.skip("", error);
                continue;
            }
        };
        stored.map_err(|error| error.and("What was stored before that is kept; import again to add the rest."))?;
    }
    if !tally.any_readable {
        return Err(nothing_readable(&tally.report));
    }
    embed(engine, &users, on_progress, cancel).map_err(|error| {
        error.and("The imported text was stored; importing again, or the first search, makes it searchable.")
    })?;
    Ok(tally.finish())
}

fn read(engine: &Engine, path: &Path, scope: &Scope) -> Result<Contents> {
    if engine.vault.owns(path) {
        return Err(Error::invalid(format!(
            "{} is part of the vault. Import an export of it instead.",
            path.display()
        )));
    }
    formats::read(&Document::new(&Source::read(path)?)?, scope)
}

fn nothing_readable(report: &ImportReport) -> Error {
    const SHOWN: usize = 3;
    let skips = report.skipped.iter().take(SHOWN).map(|skip| format!("{}: {}", skip.place, skip.reason));
    let causes = if report.skipped.is_empty() { "It holds none.".into() } else { skips.collect::<Vec<_>>().join(" ") };
    Error::invalid(format!("The import found no readable conversation or memory. {causes}"))
}

fn embed(
    engine: &Engine,
    users: &BTreeSet<String>,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<()> {
    let unembedded = Unembedded::read(&engine.vault, engine.vault.read(|db| db.embedder())?, users)?;
    if unembedded.count() > MOST_EMBEDDED { Ok(()) } else { unembedded.embed(engine.parts(), on_progress, cancel) }
}
