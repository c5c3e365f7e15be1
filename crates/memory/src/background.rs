//! Threads for a long-running process: one works the queue, one follows the watched folders, and one reports changes to the vault.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rosemary_core::{ErrorCode, Result};
use rosemary_models::Cancel;

use crate::engine::Engine;
use crate::queue::{self, Progress, QueueReport, Reach};
use crate::watching::Live;
use crate::{backups, chat, erase};

/// An idle process does nothing but read one row of the vault this often.
const POLL: Duration = Duration::from_millis(250);
/// How long the worker rests after an error that only the user can mend.
const REST: Duration = Duration::from_secs(5);
/// How often it looks for what has outlived its lifetime, and whether a backup is due.
const SWEEP: Duration = Duration::from_secs(600);

/// Dropping it stops the threads, and waits until the worker has put its job back.
pub struct Background {
    engine: Arc<Engine>,
    stop: Cancel,
    bell: Bell,
    folders: Live,
    worker: Option<JoinHandle<()>>,
}

/// Tells a worker that has run out of work to look again.
#[derive(Clone)]
struct Bell(SyncSender<()>);

impl Bell {
    fn ring(&self) {
        // It fails if the last ring has yet to be heard, or if the worker has ended.
        let _ = self.0.try_send(());
    }
}

impl Background {
    pub(crate) fn start(engine: &Arc<Engine>, on_change: impl Fn() + Send + 'static) -> Self {
        let (stop, (bell, rings)) = (Cancel::default(), mpsc::sync_channel(1));
        let (worker, watcher) = ((engine.clone(), stop.clone()), (engine.clone(), stop.clone(), Bell(bell.clone())));
        let worker = Some(thread::spawn(move || work(&worker.0, &worker.1, &rings)));
        let folders = Live::start(engine.clone(), stop.clone());
        let live = folders.clone();
        // Another process may have added a folder.
        let on_change = move || {
            live.wake();
            on_change();
        };
        thread::spawn(move || watch(&watcher.0, &watcher.1, &watcher.2, on_change));
        Self { engine: engine.clone(), stop, bell: Bell(bell), folders, worker }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.cancel();
        self.engine.foreground.interrupt();
        self.bell.ring();
        self.folders.wake();
        if let Some(worker) = self.worker.take() {
            worker.thread().unpark();
            // A panic in it has been printed already, and there is no caller here to tell.
            let _ = worker.join();
        }
    }
}

fn work(engine: &Engine, stop: &Cancel, rings: &Receiver<()>) {
    let mut swept = None;
    loop {
        let permit = engine.foreground.permit();
        if stop.is_cancelled() {
            return;
        }
        let outcome = permit.map(|cancel| round(engine, &mut swept, &cancel));
        let is_done = matches!(outcome, Some(Ok(())));
        let blocked = outcome.and_then(Result::err).filter(|error| error.code != ErrorCode::Cancelled);
        // A round that fails writes to the vault, so after one the bell would ring for nothing.
        let pause = if blocked.is_some() { REST } else { POLL };
        engine.foreground.set_blocked(blocked);
        if is_done {
            // A ring and the time for a sweep both mean another round.
            let _ = rings.recv_timeout(until_sweep(swept));
        } else if !stop.is_cancelled() {
            thread::park_timeout(pause);
        }
    }
}

fn until_sweep(swept: Option<Instant>) -> Duration {
    swept.map_or(Duration::ZERO, |swept| SWEEP.saturating_sub(swept.elapsed()))
}

fn round(engine: &Engine, swept: &mut Option<Instant>, cancel: &Cancel) -> Result<()> {
    let mut unblock = |progress: Progress| {
        if progress.done > 0 {
            engine.foreground.set_blocked(None);
        }
    };
    if until_sweep(*swept).is_zero() {
        erase::catch_up(engine);
        *swept = Some(Instant::now());
        backups::make_if_due(engine)?;
    }
    queue::run(engine, Reach::Urgent, &mut QueueReport::default(), &mut unblock, cancel)?;
    // What was just learned may be a standing instruction, which changes the start of the next prompt.
    chat::read_ahead(engine, cancel);
    queue::run_all(engine, &mut QueueReport::default(), &mut unblock, cancel)
}

/// A vault that cannot be read counts as a change, so that the caller reads it and meets the error.
fn watch(engine: &Engine, stop: &Cancel, bell: &Bell, on_change: impl Fn()) {
    let mut seen = None;
    while !stop.is_cancelled() {
        engine.foreground.make_way();
        let counters = engine.vault.read(|db| Ok((db.revision, db.erasures))).ok();
        if let Some((_, erasures)) = counters {
            engine.follow_erasures(erasures);
        }
        let now = Some((counters, engine.foreground.blocked()));
        if seen != now || engine.foreground.is_expecting() {
            bell.ring();
        }
        if seen != now {
            on_change();
        }
        seen = now;
        thread::sleep(POLL);
    }
}
