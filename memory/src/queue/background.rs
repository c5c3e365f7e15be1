//! Two threads for a long-running process: one works the queue, and one reports changes to the vault.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::{Progress, Reach};
use crate::engine::Engine;
use crate::{Cancel, ErrorCode, index};

const POLL: Duration = Duration::from_millis(250);
/// How long the worker rests after an error that only the user can mend.
const REST: Duration = Duration::from_secs(5);

/// Dropping it stops both threads.
pub struct Background {
    engine: Arc<Engine>,
    stop: Cancel,
}

impl Background {
    pub(crate) fn start(engine: &Arc<Engine>, on_change: impl Fn() + Send + 'static) -> Self {
        let stop = Cancel::default();
        let (worker, watcher) = ((engine.clone(), stop.clone()), (engine.clone(), stop.clone()));
        thread::spawn(move || work(&worker.0, &worker.1));
        thread::spawn(move || watch(&watcher.0, &watcher.1, on_change));
        Self { engine: engine.clone(), stop }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.cancel();
        self.engine.foreground.enter();
    }
}

fn work(engine: &Engine, stop: &Cancel) {
    loop {
        let permit = engine.foreground.permit();
        if stop.is_cancelled() {
            return;
        }
        let mut unblock = |progress: Progress| {
            if progress.done > 0 {
                engine.foreground.set_blocked(None);
            }
        };
        let error = permit.and_then(|cancel| {
            let worked = super::work(engine, Reach::All, &mut unblock, &cancel);
            worked.and_then(|_| index::reembed(engine.parts(), &mut unblock, &cancel)).err()
        });
        let blocked = error.filter(|error| error.code != ErrorCode::Cancelled);
        let pause = if blocked.is_some() { REST } else { POLL };
        engine.foreground.set_blocked(blocked);
        thread::sleep(pause);
    }
}

/// A vault that cannot be read counts as a change, so that the caller reads it and meets the error.
fn watch(engine: &Engine, stop: &Cancel, on_change: impl Fn()) {
    let look = || {
        let counters = engine.vault.read(|db| Ok((db.revision, db.erasures))).ok();
        (counters.map(|counters| counters.0), counters.map(|counters| counters.1), engine.foreground.blocked())
    };
    let mut seen = None;
    while !stop.is_cancelled() {
        let now = look();
        if let Some((_, erasures, _)) = seen
            && erasures != now.1
        {
            // Another process may have erased what this one still has in its indexes and caches.
            engine.forget();
        }
        if seen.as_ref() != Some(&now) {
            on_change();
        }
        seen = Some(now);
        thread::sleep(POLL);
    }
}
