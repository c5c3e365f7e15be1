//! Finds what `make test` built, and gives each test a vault, a namespace or a window of its own.

mod accessibility;
mod desktop;
mod dialog;
mod drag;
mod home;
mod keys;
mod killer;
mod namespace;
mod process;
mod webdriver;
mod window;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rosemary_memory::Folders;

pub use home::Home;
pub use killer::Killer;
pub use namespace::{Namespace, fill};
pub use process::Process;
pub use window::Window;

/// Generous, so that only a fault reaches it, and never a slow machine.
const PATIENCE: Duration = Duration::from_secs(240);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A program that cargo built with the same profile as these tests.
pub fn program(name: &str) -> PathBuf {
    let path = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join(name);
    assert!(path.is_file(), "{} is not built. Run `make test`.", path.display());
    path
}

/// This process's `PATH`, with a folder before it.
pub fn path_with(folder: &Path) -> OsString {
    let inherited = std::env::var_os("PATH").unwrap();
    std::env::join_paths([folder.to_owned()].into_iter().chain(std::env::split_paths(&inherited))).unwrap()
}

/// A path as a command's argument.
pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

pub fn installed_models() -> PathBuf {
    Folders::from_environment().unwrap().models
}

/// Hold this while the built-in model reads or chats: it takes every core and gigabytes of memory.
pub fn alone() -> MutexGuard<'static, ()> {
    static CORES: Mutex<()> = Mutex::new(());
    CORES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn target() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(3).unwrap().to_owned()
}

#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    wait_for(|| is_so().then_some(()).ok_or_else(|| "it never came true".to_owned())).unwrap();
}

/// Tries until it succeeds, or gives the last error once patience runs out.
pub fn wait_for<T>(mut attempt: impl FnMut() -> Result<T, String>) -> Result<T, String> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(_) if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(250)),
            outcome => return outcome,
        }
    }
}
