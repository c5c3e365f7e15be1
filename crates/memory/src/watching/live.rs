//! A thread that syncs each watched folder when it starts, and then whenever the system reports a change there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use rosemary_core::{Id, PastImport};
use rosemary_models::Cancel;
use rosemary_vault::Watch;

use super::listing::identity;
use super::{Occasion, sync};
use crate::engine::Engine;

/// Editors save every few seconds while someone types, and some write a file in several steps.
const QUIET: Duration = if cfg!(test) { Duration::from_millis(400) } else { Duration::from_secs(4) };
/// A folder that is never quiet is synced this often all the same.
const LONGEST_BURST: Duration = Duration::from_secs(120);
/// A network disk reports no change that another machine makes.
const RECHECK: Duration = Duration::from_secs(600);
/// For a folder that could not be synced, or whose changes the system will not report.
const RETRY: Duration = if cfg!(test) { Duration::from_millis(400) } else { Duration::from_secs(15) };
/// Retries of a large folder take no more than one part of the time in so many.
const RESTS_A_SYNC: u32 = 50;

/// The thread ends once `stop` is cancelled and it has been woken.
#[derive(Clone)]
pub struct Live(SyncSender<()>);

struct Followed {
    /// With the identity of the folder that it is on.
    watcher: Option<(RecommendedWatcher, String)>,
    burst: Arc<Burst>,
    next_look: Instant,
    occasion: Occasion,
}

/// The times of the first and the last change that are not yet synced.
#[derive(Default)]
struct Burst(Mutex<Option<(Instant, Instant)>>);

impl Live {
    pub fn start(engine: Arc<Engine>, stop: Cancel) -> Self {
        let (bell, rings) = mpsc::sync_channel(1);
        let live = Self(bell.clone());
        thread::spawn(move || live.follow(&engine, &stop, &rings));
        Self(bell)
    }

    /// Has it look which folders are watched, and which are due.
    pub fn wake(&self) {
        // It fails if the last ring has yet to be heard, or if the thread has ended.
        let _ = self.0.try_send(());
    }

    fn follow(&self, engine: &Engine, stop: &Cancel, rings: &Receiver<()>) {
        let mut folders: HashMap<Id<PastImport>, Followed> = HashMap::new();
        while !stop.is_cancelled() {
            // The queue's worker meets a vault that cannot be read too, and shows why.
            let watches = engine.vault.read(|db| db.watches(None)).unwrap_or_default();
            folders.retain(|id, _| watches.iter().any(|watch| watch.id == *id));
            for watch in &watches {
                let folder = folders.entry(watch.id).or_insert_with(Followed::new);
                if folder.due() <= Instant::now() {
                    folder.sync(engine, watch, self, stop);
                }
            }
            let due = folders.values().map(Followed::due).min();
            // A ring and the end of the wait both mean another round.
            let _ = rings.recv_timeout(due.map_or(RECHECK, |due| due.saturating_duration_since(Instant::now())));
        }
    }
}

impl Followed {
    fn new() -> Self {
        Self { watcher: None, burst: Arc::default(), next_look: Instant::now(), occasion: Occasion::CatchUp }
    }

    fn due(&self) -> Instant {
        self.burst.times().map_or(self.next_look, |(first, last)| (last + QUIET).min(first + LONGEST_BURST))
    }

    /// The system is asked for changes first, so that none is missed during the sync.
    fn sync(&mut self, engine: &Engine, watch: &Watch, live: &Live, stop: &Cancel) {
        let (root, started) = (Path::new(&watch.path), Instant::now());
        let (was_reported, identity) = (self.burst.times().take().is_some(), identity(root).ok());
        // A watcher does not outlive an unmounting, and says nothing of it.
        if !was_reported || self.watcher.as_ref().map(|(_, known)| known) != identity.as_ref() {
            self.watcher = None;
            self.watcher = self.listen(root, live).ok().zip(identity);
        }
        // Its failure is recorded with the folder, where the user sees it.
        let report = sync(engine, watch.id, self.occasion, &mut |_| {}, stop);
        let is_well = report.is_ok_and(|report| report.folder.fault.is_none()) && self.watcher.is_some();
        let rest = if is_well { RECHECK } else { (started.elapsed() * RESTS_A_SYNC).clamp(RETRY, RECHECK) };
        (self.next_look, self.occasion) = (Instant::now() + rest, Occasion::Change);
    }

    fn listen(&self, root: &Path, live: &Live) -> notify::Result<RecommendedWatcher> {
        let (burst, live, folder) = (self.burst.clone(), live.clone(), root.to_owned());
        let on_event = move |event: notify::Result<Event>| {
            // After an error, changes may have gone unreported.
            if event.ok().is_none_or(|event| matters(&event, &folder)) && burst.extend() {
                live.wake();
            }
        };
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(on_event, config)?;
        watcher.watch(root, RecursiveMode::Recursive).map(|()| watcher)
    }
}

impl Burst {
    fn times(&self) -> MutexGuard<'_, Option<(Instant, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether this starts one.
    fn extend(&self) -> bool {
        let (mut times, now) = (self.times(), Instant::now());
        let first = times.map_or(now, |(first, _)| first);
        times.replace((first, now)).is_none()
    }
}

/// Obsidian and git write to their hidden folders all the time.
fn matters(event: &Event, root: &Path) -> bool {
    let is_passed_over = |path: &PathBuf| {
        let inner = path.strip_prefix(root).unwrap_or(Path::new(""));
        inner.iter().any(|name| rosemary_formats::is_passed_over(&name.to_string_lossy()))
    };
    event.paths.is_empty() || !event.paths.iter().all(is_passed_over)
}
