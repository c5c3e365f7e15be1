//! Work of which only the latest matters, such as a reply or a search.

use std::sync::Mutex;

use rosemary_memory::Cancel;

use crate::threads::lock;

#[derive(Default)]
pub struct Stoppable(Mutex<Cancel>);

impl Stoppable {
    /// Stops the work before it, which nothing could reach any more.
    pub fn begin(&self) -> Cancel {
        let cancel = Cancel::default();
        std::mem::replace(&mut *lock(&self.0), cancel.clone()).cancel();
        cancel
    }

    pub fn stop(&self) {
        lock(&self.0).cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_reaches_the_running_work_and_not_the_next() {
        let work = Stoppable::default();
        let (first, second) = (work.begin(), work.begin());
        assert!(first.is_cancelled() && !second.is_cancelled());
        work.stop();
        assert!(second.is_cancelled() && !work.begin().is_cancelled());
    }
}
