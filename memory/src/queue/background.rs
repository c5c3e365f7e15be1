//! Two threads for a long-running process: one works the queue, and one reports changes to the vault.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Progress, Reach};
use crate::engine::Engine;
use crate::{Cancel, ErrorCode, Result, erase};

const POLL: Duration = Duration::from_millis(250);
/// How long the worker rests after an error that only the user can mend.
const REST: Duration = Duration::from_secs(5);
/// How often it looks for what has outlived its lifetime.
const SWEEP: Duration = Duration::from_secs(600);

/// Dropping it stops both threads, and waits until the worker has put its job back.
pub struct Background {
    engine: Arc<Engine>,
    stop: Cancel,
    worker: Option<JoinHandle<()>>,
}

impl Background {
    pub(crate) fn start(engine: &Arc<Engine>, on_change: impl Fn() + Send + 'static) -> Self {
        let stop = Cancel::default();
        let (worker, watcher) = ((engine.clone(), stop.clone()), (engine.clone(), stop.clone()));
        let worker = Some(thread::spawn(move || work(&worker.0, &worker.1)));
        thread::spawn(move || watch(&watcher.0, &watcher.1, on_change));
        Self { engine: engine.clone(), stop, worker }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.cancel();
        self.engine.foreground.enter();
        if let Some(worker) = self.worker.take() {
            worker.thread().unpark();
            // A panic in it has been printed already, and there is no caller here to tell.
            let _ = worker.join();
        }
    }
}

fn work(engine: &Engine, stop: &Cancel) {
    let mut swept = Instant::now();
    loop {
        let permit = engine.foreground.permit();
        if stop.is_cancelled() {
            return;
        }
        let error = permit.and_then(|cancel| round(engine, &mut swept, &cancel).err());
        let blocked = error.filter(|error| error.code != ErrorCode::Cancelled);
        let pause = if blocked.is_some() { REST } else { POLL };
        engine.foreground.set_blocked(blocked);
        thread::park_timeout(pause);
    }
}

fn round(engine: &Engine, swept: &mut Instant, cancel: &Cancel) -> Result<()> {
    let mut unblock = |progress: Progress| {
        if progress.done > 0 {
            engine.foreground.set_blocked(None);
        }
    };
    if swept.elapsed() > SWEEP {
        erase::catch_up(engine);
        *swept = Instant::now();
    }
    super::work(engine, Reach::Urgent, &mut unblock, cancel)?;
    super::work_off(engine, &mut unblock, cancel).map(drop)
}

/// A vault that cannot be read counts as a change, so that the caller reads it and meets the error.
fn watch(engine: &Engine, stop: &Cancel, on_change: impl Fn()) {
    let mut seen = None;
    while !stop.is_cancelled() {
        let counters = engine.vault.read(|db| Ok((db.revision, db.erasures))).ok();
        if let Some((_, erasures)) = counters {
            engine.follow_erasures(erasures);
        }
        let now = Some((counters, engine.foreground.blocked()));
        if seen != now {
            on_change();
        }
        seen = now;
        thread::sleep(POLL);
    }
}
