//! Names the steps of the work that must survive a kill or a failure at any of them. Only tests can make one fail.

use rosemary_core::Result;

/// The step of this name has just been taken.
#[cfg(not(test))]
pub fn after(_step: &'static str) -> Result<()> {
    Ok(())
}

#[cfg(test)]
type Hook = Box<dyn FnMut(&'static str) -> Result<()>>;

#[cfg(test)]
thread_local! {
    static HOOK: std::cell::RefCell<Option<Hook>> = const { std::cell::RefCell::new(None) };
}

#[cfg(test)]
pub fn after(step: &'static str) -> Result<()> {
    HOOK.with_borrow_mut(|hook| hook.as_mut().map_or(Ok(()), |hook| hook(step)))
}

/// Calls `hook` after each step that `work` takes on this thread.
#[cfg(test)]
pub fn during<T>(hook: impl FnMut(&'static str) -> Result<()> + 'static, work: impl FnOnce() -> T) -> T {
    HOOK.set(Some(Box::new(hook)));
    let outcome = work();
    HOOK.set(None);
    outcome
}
