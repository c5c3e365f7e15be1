//! Keeps a model in memory from its first use until it has gone unused for a while.

use std::ops::Deref;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::lock::lock;
use crate::{Cancel, Result};

const POLL: Duration = Duration::from_millis(10);

type Slot<M> = Mutex<Option<Arc<Loaded<M>>>>;

pub struct Resident<M>(Arc<Slot<M>>);

struct Loaded<M> {
    model: M,
    used: Mutex<Instant>,
}

/// The model stays loaded while this lives.
pub struct InUse<M>(Arc<Loaded<M>>);

impl<M> Default for Resident<M> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<M: Send + Sync + 'static> Resident<M> {
    /// A model that is loaded here goes once nobody has used it for `patience`.
    pub fn get(&self, patience: Duration, load: impl FnOnce() -> Result<M>) -> Result<InUse<M>> {
        let mut slot = lock(&self.0);
        if let Some(loaded) = &*slot {
            return Ok(InUse(loaded.clone()));
        }
        let loaded = slot.insert(Arc::new(Loaded { model: load()?, used: Mutex::new(Instant::now()) }));
        let watched = (Arc::downgrade(&self.0), Arc::downgrade(loaded));
        thread::spawn(move || unload_when_idle(&watched.0, &watched.1, patience));
        Ok(InUse(loaded.clone()))
    }

    pub fn if_loaded(&self) -> Option<InUse<M>> {
        lock(&self.0).clone().map(InUse)
    }

    /// Whoever is using the model keeps it until they are done, and the next use loads it anew.
    pub fn release(&self) {
        lock(&self.0).take().into_iter().for_each(free);
    }

    /// Waits for those who are using the model.
    pub fn unload(&self, cancel: &Cancel) -> Result<()> {
        loop {
            let mut slot = lock(&self.0);
            if slot.as_ref().is_none_or(|loaded| Arc::strong_count(loaded) == 1) {
                slot.take().into_iter().for_each(free);
                return Ok(());
            }
            drop(slot);
            cancel.check()?;
            thread::sleep(POLL);
        }
    }
}

impl<M> Deref for InUse<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.0.model
    }
}

impl<M> Drop for InUse<M> {
    fn drop(&mut self) {
        *lock(&self.0.used) = Instant::now();
    }
}

fn unload_when_idle<M>(slot: &Weak<Slot<M>>, watched: &Weak<Loaded<M>>, patience: Duration) {
    let mut left = patience;
    loop {
        thread::sleep(left);
        let Some(slot) = slot.upgrade() else { return };
        let mut slot = lock(&slot);
        left = match &*slot {
            Some(loaded) if Arc::as_ptr(loaded) != watched.as_ptr() => return,
            Some(loaded) if Arc::strong_count(loaded) > 1 => patience,
            Some(loaded) => patience.saturating_sub(lock(&loaded.used).elapsed()),
            None => return,
        };
        if left.is_zero() {
            return slot.take().into_iter().for_each(free);
        }
    }
}

fn free<M>(loaded: Arc<Loaded<M>>) {
    drop(loaded);
    // glibc keeps freed memory for itself, and a tokenizer alone is hundreds of megabytes in small pieces.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is the function's signature in malloc.h, and it may be called at any time with any number.
        #[allow(unsafe_code)]
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, RecvTimeoutError};

    use super::*;
    use crate::Error;

    const BRIEF: Duration = Duration::from_millis(1);
    const LONG: Duration = Duration::from_secs(120);

    #[test]
    fn a_model_goes_once_it_is_idle_and_comes_back_when_it_is_needed() {
        let (resident, (model, dropped)) = (Resident::default(), mpsc::channel::<()>());
        let in_use = resident.get(BRIEF, || Ok(Some(model))).unwrap();
        thread::sleep(50 * BRIEF);
        assert!(resident.get(BRIEF, || Ok(None)).unwrap().is_some(), "it was loaded twice");
        drop(in_use);
        assert_eq!(dropped.recv_timeout(LONG), Err(RecvTimeoutError::Disconnected));
        assert!(resident.get(LONG, || Ok(None)).unwrap().is_none());
    }

    #[test]
    fn a_model_in_use_is_waited_for() {
        let (resident, stopped) = (Resident::default(), Cancel::default());
        stopped.cancel();
        let in_use = resident.get(LONG, || Ok(7)).unwrap();
        assert!(matches!(resident.unload(&stopped), Err(Error::Cancelled)));
        drop(in_use);
        resident.unload(&stopped).unwrap();
        assert!(resident.if_loaded().is_none());
    }
}
