//! Reads a file as an import does, and asserts what the engine relies on in all that comes out.

use std::io::{self, Cursor};

use rosemary_formats::{Found, Listed, Role};

/// Gives the memories that the file lists. A file may well be refused, but only with a reason.
pub fn read_checked(name: &str, bytes: &[u8]) -> Vec<Listed> {
    let (mut memories, mut has_format) = (Vec::new(), false);
    let outcome = rosemary_formats::read(name, Cursor::new(bytes), "me", &mut |place, found| {
        assert!(place.starts_with(name), "{place:?} does not name the file");
        match found {
            Found::Format(_) => has_format = true,
            Found::Conversation(conversation) => {
                assert!(has_format && !conversation.messages.is_empty());
                for said in conversation.messages {
                    assert!(!said.content.is_empty() && said.content.trim() == said.content, "{said:?}");
                    assert!(said.role != Role::Other || said.name.is_some(), "{said:?}");
                }
            }
            Found::Memory(memory) => {
                assert!(has_format && !memory.text.trim().is_empty(), "{memory:?}");
                memories.push(memory);
            }
            Found::Photo(photo) => assert!(has_format && photo.square(2).ok().is_none_or(|pixels| pixels.len() == 12)),
            Found::OwnExport(export) => _ = io::copy(export, &mut io::sink())?,
            Found::Skipped(words) | Found::Remark(words) | Found::Account(words) => assert!(!words.is_empty()),
            Found::Note(_) | Found::EndOfNote => {}
            Found::Attachments(count) => assert!(count > 0),
            Found::Progress { done, total } => assert!(done <= total),
        }
        Ok(())
    });
    assert!(outcome.err().is_none_or(|error| !error.to_string().is_empty()));
    memories
}
