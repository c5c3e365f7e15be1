//! The story that the window and the command are both put through, and how it must end.

use crate::harness::Home;

pub const STATEMENT: &str = "I live in Porto and my dog is called Pico";
pub const QUESTION: &str = "What's my dog's name?";
pub const CORRECTION: &str = "User's dog is called Biscoito.";

pub const CITY: &str = "Porto";
pub const NAME: &str = "Pico";
pub const NEW_NAME: &str = "Biscoito";

/// Each fact is one memory, quoted by the words that state it and no others.
#[track_caller]
pub fn assert_learned(memories: &[String], quotes: &[String]) {
    assert_eq!((memories.len(), quotes.len()), (2, 2), "{memories:?} {quotes:?}");
    for (word, other) in [(CITY, NAME), (NAME, CITY)] {
        let place = memories.iter().position(|memory| memory.contains(word));
        let quote = &quotes[place.unwrap_or_else(|| panic!("{word} is not among {memories:?}"))];
        assert!(STATEMENT.contains(quote) && quote.contains(word) && !quote.contains(other), "{word}: {quote}");
    }
}

/// Proves that the search for the names can find them.
#[track_caller]
pub fn assert_names_are_on_disk(home: &Home) {
    for name in [NAME, NEW_NAME] {
        assert!(!home.files_holding(name).is_empty(), "no file holds {name}");
    }
}

#[track_caller]
pub fn assert_only_names_are_erased(home: &Home) {
    for name in [NAME, NEW_NAME] {
        let files = home.files_holding(name);
        assert!(files.is_empty(), "{name} is still in {files:?}");
    }
    let left = home.results(&["list", "--all"]);
    assert!(left.len() == 1 && left[0]["memory"].as_str().unwrap().contains(CITY), "{left:?}");
    home.run(&["check"]);
}
