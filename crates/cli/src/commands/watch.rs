//! `watch`: the folders that are kept in step.

use anyhow::Result;
use rosemary_memory::Progress;
use rosemary_memory::internal::{SyncReport, WatchedFolder};
use serde::Serialize;

use super::Invocation;
use super::memories::skips;
use super::queue::report_leftovers;
use crate::arguments::{Later, Watch};
use crate::terminal::{Meter, count, one_line};

const NONE: &str = "No folder is watched. `rosemary watch add FOLDER` adds one.";
const SPEAKERS_NAMED: usize = 8;

#[derive(Serialize)]
struct Synced {
    results: Vec<SyncReport>,
    /// Those that were learned afterwards.
    memories: usize,
}

impl Invocation {
    pub fn watch(&self, command: Watch) -> Result<()> {
        match command {
            Watch::Add { folder, me, later, scope } => {
                let (scope, me) = (scope.or_default()?, (!me.is_empty()).then_some(&me[..]));
                let report = reading(|follow| self.app.watch_folder(&folder, &scope, me, follow, &self.cancel))?;
                self.learn_synced(vec![report], &later)
            }
            Watch::List(scope) => {
                let folders = self.app.watched_folders(scope.if_given()?.as_ref())?;
                self.output.print_all(&folders, |folders| each(folders, standing))
            }
            Watch::Remove { folder, scope } => {
                let folders = self.app.watched_at(Some(&scope.or_default()?), &folder)?;
                folders.iter().try_for_each(|folder| self.app.stop_watching(folder))?;
                self.output.print_all(&folders, |folders| each(folders, stopped))
            }
            Watch::Sync { folder, later, scope } => {
                let scope = scope.if_given()?;
                let folders = match folder {
                    Some(folder) => self.app.watched_at(scope.as_ref(), &folder)?,
                    None => self.app.watched_folders(scope.as_ref())?,
                };
                let sync = |folder| reading(|follow| self.app.sync_folder(folder, follow, &self.cancel));
                self.learn_synced(folders.iter().map(sync).collect::<Result<_>>()?, &later)
            }
        }
    }

    /// No model is loaded if nothing has changed.
    fn learn_synced(&self, results: Vec<SyncReport>, later: &Later) -> Result<()> {
        let is_news = results.iter().any(|report| report.changes.messages + report.changes.edited > 0);
        let learn =
            || self.embed_imported().and_then(|()| (!later.extract_later).then(|| self.work_off_queue()).transpose());
        let learned = if is_news && !later.embed_later { learn().transpose() } else { None };
        let memories = learned.iter().flatten().map(|report| report.memories).sum();
        let left = self.work_left()?.map(|left| format!("\n{left}")).unwrap_or_default();
        self.output.print(&Synced { results, memories }, |synced| {
            let learned =
                if memories > 0 { format!("\nLearned {}.", count(memories, "memory")) } else { String::new() };
            each(&synced.results, changes) + &learned + &left
        })?;
        learned.map_or(Ok(()), report_leftovers)
    }
}

fn reading(sync: impl FnOnce(&mut dyn FnMut(Progress)) -> rosemary_memory::Result<SyncReport>) -> Result<SyncReport> {
    Ok(Meter::bar("Reading")?.during(|meter| sync(&mut |progress| meter.follow(progress)))?)
}

fn each<T>(all: &[T], describe: fn(&T) -> String) -> String {
    if all.is_empty() { NONE.into() } else { all.iter().map(describe).collect::<Vec<_>>().join("\n\n") }
}

fn standing(folder: &WatchedFolder) -> String {
    let WatchedFolder { id, path, scope, files, messages, fault, skipped, .. } = folder;
    let (path, user) = (one_line(path), one_line(&scope.user_id));
    let (files, messages) = (count(*files, "file"), count(*messages, "message"));
    let fault = fault.as_ref().map(|fault| format!("\n{}", one_line(fault))).unwrap_or_default();
    format!("{path}\n{files} and {messages}, for {user}. Its import is {id}.{fault}{}", skips(skipped))
}

fn stopped(WatchedFolder { id, path, messages, .. }: &WatchedFolder) -> String {
    let undo = format!(" What it brought stays; `rosemary import --undo {id}` erases that.");
    format!("{} is no longer watched.{}", one_line(path), if *messages > 0 { &undo } else { "" })
}

fn changes(SyncReport { folder, changes, .. }: &SyncReport) -> String {
    let mut lines = vec![one_line(&folder.path)];
    lines.push(match &folder.fault {
        Some(fault) => one_line(fault),
        None if changes.read + changes.removed == 0 => "Nothing has changed.".into(),
        None => format!(
            "Read {}, and found {} gone. Added {}, and withdrew {}.",
            count(changes.read, "file"),
            changes.removed,
            count(changes.messages, "message"),
            count(changes.withdrawn, "memory")
        ),
    });
    lines.extend(changes.notes.iter().map(|note| one_line(note)));
    if folder.me.is_empty() && !changes.speakers.is_empty() {
        let named: Vec<_> =
            changes.speakers.iter().take(SPEAKERS_NAMED).map(|name| format!("\"{}\"", one_line(name))).collect();
        let advice = "If one of these is you, add the folder again with `--me NAME`.";
        lines.push(format!(
            "Nothing is learned from the words of {}, though you can search them. {advice}",
            named.join(", ")
        ));
    }
    lines.join("\n") + &skips(&folder.skipped)
}
