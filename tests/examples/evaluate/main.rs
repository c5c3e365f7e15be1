//! Measures recall and the chat's answers on the people in `tests/recall`, with the real models.
//!
//! Arguments name the people to take, such as `person-4`; or `rivals`, for the gathering of a new fact's rivals; or
//! `advice`. With none it takes all. Misses go to standard error.

mod advice;
mod answers;
#[path = "../bench/export.rs"]
mod export;
mod people;
mod rivals;
mod search;

use rosemary_memory::Folders;
use rosemary_memory::internal::App;
use rosemary_models::{LocalModels, Store};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let home = tempfile::tempdir()?;
    let folders = Folders { home: home.path().join("vault"), ..Folders::from_environment()? };
    let (parts, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|name| name == "rivals" || name == "advice");
    let takes_all = parts.is_empty() && names.is_empty();
    let takes = |part: &str| takes_all || parts.iter().any(|it| it == part);
    if takes_all || !names.is_empty() {
        let (app, people) = (App::open(&folders)?, people::read(&names)?);
        people.iter().try_for_each(|person| person.move_in(&app, home.path()))?;
        search::report(&app, &people)?;
        answers::report(&app, &people)?;
    }
    if takes("advice") {
        advice::report(&App::open(&folders)?)?;
    }
    if takes("rivals") {
        rivals::report(&App::open(&folders)?, &LocalModels::new(Store::new(&folders.models)), home.path())?;
    }
    Ok(())
}

/// How often something held.
#[derive(Default)]
struct Share {
    held: usize,
    of: usize,
}

impl Share {
    fn count(&mut self, held: bool) {
        self.held += usize::from(held);
        self.of += 1;
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:.2} ({}/{})", self.held as f64 / self.of.max(1) as f64, self.held, self.of)
    }
}
