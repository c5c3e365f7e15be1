//! What a memory keeps, and what is to be read anew, when it is given other words.

use rosemary_core::{Memory, text};

/// `old` is the text that it had.
pub fn reword(memory: &mut Memory, old: &str) {
    let (new, mut guessed) = (&memory.text, rosemary_reading::names_by_shape(&memory.text));
    if memory.standing.repairs.entities {
        // Where the user has said who is meant, only the names that the new words add or drop count.
        memory.entities.retain(|name| holds(new, name) || !holds(old, name));
        guessed.retain(|name| !holds(old, name) && !memory.entities.contains(name));
        memory.entities.append(&mut guessed);
    } else {
        // "mum" has no capital to be guessed by.
        memory.entities.retain(|name| holds(new, name) && !guessed.iter().any(|guess| holds(guess, name)));
        memory.entities.splice(..0, guessed);
    }
    // The category stays, but new words may be sensitive as well.
    memory.standing.repairs.category = false;
    memory.set_claim(None);
}

/// Whether a name stands in a text as whole words.
pub(super) fn holds(within: &str, name: &str) -> bool {
    let bare = |it: &str| text::words(it).iter().map(|word| word.bare().to_owned()).collect::<Vec<_>>();
    let name = bare(name);
    !name.is_empty() && bare(within).windows(name.len()).any(|words| words == name)
}
