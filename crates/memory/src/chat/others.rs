//! Finds the passages of documents, other people's messages and descriptions of photos that bear on a message.
//!
//! They are no evidence of what the user said, so they are gathered apart from the user's own notes, and never
//! counted or listed among those.

use rosemary_core::{Result, Role};
use rosemary_reading::chat::BEARS;

use super::excerpts;
use super::gather::Gatherer;
use super::note::Note;
use super::screen::Screen;
use crate::recall;

const MESSAGES: usize = 12;
/// The passages that the cross-encoder reads, and those of them that the judge does.
const ORDERED: usize = 24;
const JUDGED: usize = 4;
const GIVEN: usize = 3;
/// The cross-encoder's chance from which it is believed. It was trained on passages of prose, and the judge was not.
const RELEVANT: f32 = 0.5;

impl Gatherer<'_> {
    /// Those that may answer a question about the user's life, best first.
    pub fn others_answering(&self, question: &str) -> Result<Vec<Note>> {
        let candidates = self.candidates(question)?;
        let mut notes = self.judged(question, candidates.clone(), (0.0, 0.0))?;
        for note in &mut notes {
            let relevance = candidates.iter().find(|it| it.text == note.text).map_or(0.0, |it| it.bearing);
            note.bearing = note.bearing.max(if relevance >= RELEVANT { relevance } else { 0.0 });
        }
        notes.retain(|note| note.bearing >= BEARS);
        notes.sort_by(|a, b| b.bearing.total_cmp(&a.bearing));
        self.admitted(notes)
    }

    /// Those that a free reply should know. Most messages need none, so no time is spent on the judge.
    pub fn others_behind(&self, message: &str) -> Result<Vec<Note>> {
        let mut notes = self.candidates(message)?;
        let is_in_view =
            |note: &Note| self.earlier.iter().any(|(role, turn)| *role == Role::Photo && *turn == note.text);
        notes.retain(|note| note.bearing >= RELEVANT && !is_in_view(note));
        self.admitted(notes)
    }

    /// The best few, each with the cross-encoder's chance as its bearing.
    fn candidates(&self, message: &str) -> Result<Vec<Note>> {
        // A prompt has no document as a turn, so one in this very conversation is searched too.
        let mut notes = excerpts::find(
            self.engine,
            &self.search(message, MESSAGES),
            &[Role::Other, Role::Photo],
            &[],
            self.cancel,
        )?;
        notes.truncate(ORDERED);
        // A private chat's photos are nowhere else.
        for photo in excerpts::in_view(self.earlier, message, Role::Photo, self.engine.now().time) {
            if notes.iter().all(|note| note.text != photo.text) {
                notes.push(photo);
            }
        }
        let texts: Vec<String> = notes.iter().map(Note::statement).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let logits = recall::relevance(&*self.engine.models, message, &texts, self.cancel)?;
        notes.iter_mut().zip(logits).for_each(|(note, logit)| note.bearing = 1.0 / (1.0 + (-logit).exp()));
        notes.sort_by(|a, b| b.bearing.total_cmp(&a.bearing));
        notes.truncate(JUDGED);
        Ok(notes)
    }

    fn admitted(&self, notes: Vec<Note>) -> Result<Vec<Note>> {
        let mut screen = Screen::new(self.engine, self.scope, self.asked.looks_back, self.cancel)?;
        screen.admit_first(notes, GIVEN)
    }
}
