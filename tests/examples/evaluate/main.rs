//! Measures recall and the chat's answers on the people in `tests/recall`, with the real models.
//!
//! Arguments name the people to take, such as `person-4`; with none it takes all. Misses go to standard error.

mod answers;
mod people;
mod search;

use rosemary_memory::{Folders, Rosemary};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let home = tempfile::tempdir()?;
    let app = Rosemary::open(&Folders { home: home.path().join("vault"), ..Folders::from_environment()? })?;
    let people = people::read(&std::env::args().skip(1).collect::<Vec<_>>())?;
    people.iter().try_for_each(|person| person.move_in(&app, home.path()))?;
    search::report(&app, &people)?;
    answers::report(&app, &people)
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
