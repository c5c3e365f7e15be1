//! What a text means: messages in, claims out; how two claims relate; and what a chat message asks.
//!
//! Invariant: it never sees a vault. Its answers depend on the text and the models alone.

mod appraisal;
pub mod chat;
mod common_words;
mod companions;
mod copying;
pub mod dates;
mod error;
mod gate;
mod heads;
mod intent;
mod kinship;
mod language;
mod name_shapes;
mod names;
mod punctuation;
pub mod question;
mod quote;
mod reader;
mod relation;
mod scene;
mod topic;
pub mod train;
mod writer;

pub use appraisal::{Description, describe};
pub use common_words::is_common_word;
pub use copying::has_first_person;
pub use error::model_error;
pub use gate::own_words;
pub use heads::Heads;
pub use intent::{Intent, query_intent};
pub use language::unread_language;
pub use name_shapes::names_by_shape;
pub use punctuation::{is_question, statement_in};
pub use reader::{Fact, Reading, VERSION, dictated, read};
pub use relation::{Comparison, Relation, relate, sequel};
pub use scene::{CONTEXT_MESSAGES, PART_BYTES, Relative, Utterance, sentences};
pub use topic::categories;
