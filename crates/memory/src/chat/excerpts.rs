//! Finds the words of earlier turns that may answer a question, since no memory holds every detail.

use std::cmp::Reverse;

use rosemary_core::text::{self, Span};
use rosemary_core::{Id, Message, Result, Role, Time};
use rosemary_models::Cancel;
use rosemary_reading::statement_in;
use rosemary_vault::IndexedMessage;

use super::note::Note;
use crate::engine::Engine;
use crate::forgetting;
use crate::recall::{self, Search};

/// Of each message, those that share most words with the question.
const PASSAGES: usize = 4;
/// All of a long reply is on its topic, so shared words say little.
const PASSAGES_OF_A_REPLY: usize = 8;
/// "Thanks!" tells nothing.
const FEWEST_TERMS: usize = 2;
const PASSAGE_BYTES: usize = 350;

/// From other chats, best first. The assistant's words are no evidence of anything but what it said.
pub fn find(
    engine: &Engine,
    search: &Search,
    speakers: &[Role],
    in_view: &[Id<Message>],
    cancel: &Cancel,
) -> Result<Vec<Note>> {
    let accepts = |item: &IndexedMessage| speakers.contains(&item.role) && !in_view.contains(&item.id);
    let mut notes = Vec::new();
    for (place, hit) in recall::messages_where(engine, search, accepts, cancel)?.into_iter().enumerate() {
        if !engine.vault.read(|db| forgetting::was_asked_in(db, &hit.item))? {
            let spans = nearest(&hit.item.content, hit.item.role, &search.query).into_iter().enumerate();
            notes.extend(spans.map(|(within, span)| (place + PASSAGES * within, Note::of_excerpt(&hit.item, span))));
        }
    }
    notes.sort_by_key(|(place, _)| *place);
    Ok(notes.into_iter().map(|(_, note)| note).collect())
}

/// From this chat, newest first.
pub fn in_view(earlier: &[(Role, String)], question: &str, speaker: Role, now: Time) -> Vec<Note> {
    let turns = earlier.iter().rev().filter(|(role, _)| *role == speaker).map(|(_, turn)| turn);
    let passages = turns.flat_map(|turn| nearest(turn, speaker, question).into_iter().map(|span| &turn[span]));
    passages.map(|passage| Note::in_view(passage, speaker, now)).collect()
}

fn nearest(message: &str, speaker: Role, question: &str) -> Vec<Span> {
    let mut spans = if speaker == Role::User { statements(message) } else { passages(text::sentences(message)) };
    spans.retain(|span| text::terms(&message[span.clone()]).len() >= FEWEST_TERMS);
    sort_by_shared_words(&mut spans, message, question);
    spans.truncate(if speaker == Role::Assistant { PASSAGES_OF_A_REPLY } else { PASSAGES });
    spans
}

/// Those of a message's spans that have most of the question's words go first.
pub fn sort_by_shared_words(spans: &mut [Span], message: &str, question: &str) {
    let sought = text::terms(question);
    spans.sort_by_cached_key(|span| {
        let terms = text::terms(&message[span.clone()]);
        Reverse(sought.iter().filter(|term| terms.contains(term)).count())
    });
}

/// The sentences that have the form of a statement. Whose words they are is judged later, of few.
pub fn statements(message: &str) -> Vec<Span> {
    let (mut spans, mut is_fenced) = (text::sentences(message), false);
    spans.retain(|span| {
        let sentence = &message[span.clone()];
        let fences = sentence.matches("```").count() + sentence.matches("~~~").count();
        is_fenced ^= fences % 2 == 1;
        fences == 0 && !is_fenced
    });
    let stated = |span: Span| Some(span.start..span.start + statement_in(&message[span])?.len());
    spans.into_iter().filter_map(stated).flat_map(|span| rosemary_reading::sentences(message, span)).collect()
}

/// Runs of sentences, since a diary's fragment or an item of a reply's list means little without its neighbours.
pub fn passages(sentences: Vec<Span>) -> Vec<Span> {
    let mut passages = Vec::<Span>::new();
    for sentence in sentences {
        match passages.last_mut().filter(|last| sentence.end - last.start <= PASSAGE_BYTES) {
            Some(last) => last.end = sentence.end,
            None => passages.push(sentence),
        }
    }
    passages
}
