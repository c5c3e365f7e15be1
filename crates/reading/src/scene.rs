//! A stretch of a message as the judges see it: with the chat's opening and the turns before, where role-play and
//! pasting begin.

use rosemary_core::text::{self, Span};
use rosemary_core::{Message, Role};
use rosemary_models::{Bookmark, Inquiry, Passage, Primer};

pub const PRIMER: Primer = Primer::judging("message", include_str!("primers/message.txt"), 18);

/// The messages before one that may say what it answers, and in whose voice.
pub const CONTEXT_MESSAGES: u32 = 4;
/// A longer message is read in parts, so that other work can come between them.
pub const PART_BYTES: usize = 2_400;

const SCENE_BYTES: usize = 900;
/// A longer run with no full stop is read in pieces.
pub const SENTENCE_BYTES: usize = 450;
const OPENING_BYTES: usize = 220;
const TURN_BYTES: usize = 130;

/// A user's message, with those before it.
pub struct Utterance {
    pub message: Message,
    /// The conversation's first message by this speaker, and then the last few of anyone's. Oldest first.
    pub before: Vec<Message>,
    /// The bytes of it that were read in earlier parts.
    pub read_to: usize,
    /// Those whom its next part names, and whose relation to the speaker is known.
    pub people: Vec<Relative>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Relative {
    pub name: String,
    pub relation: String,
}

pub struct Scene<'a> {
    pub utterance: &'a Utterance,
    /// Never none.
    pub sentences: Vec<Span>,
    /// It is shown with nothing around it.
    is_alone: bool,
    /// The gate's reading of it serves the verifier too.
    bookmark: Bookmark,
}

impl Utterance {
    pub fn new(message: Message, before: Vec<Message>) -> Self {
        Self { message, before, read_to: 0, people: Vec::new() }
    }

    /// No sentence that starts in the next part reaches further.
    pub fn reach(&self) -> Span {
        let boundary = |at| self.message.content.ceil_char_boundary(at);
        boundary(self.read_to)..boundary(self.read_to + PART_BYTES + 2 * SENTENCE_BYTES)
    }

    /// The same speaker's message before this one, if at most one other came between.
    pub fn speakers_last(&self) -> Option<&Message> {
        self.before.iter().rev().take(2).find(|other| self.is_speakers(other))
    }

    /// What someone else said just before.
    pub(crate) fn last_heard(&self) -> Option<&Message> {
        self.before.last().filter(|other| !self.is_speakers(other))
    }

    fn is_speakers(&self, other: &Message) -> bool {
        other.role == Role::User && other.name == self.message.name
    }

    /// Those of the next part, and where the part after it starts.
    pub(crate) fn scenes(&self) -> (Vec<Scene<'_>>, Option<usize>) {
        let (content, Span { start, end }) = (self.message.content.as_str(), self.reach());
        let mut scenes: Vec<Scene> = Vec::new();
        for span in sentences(content, start..end) {
            if span.start >= start + PART_BYTES {
                return (scenes, Some(span.start));
            }
            match scenes.last_mut().filter(|scene| span.end - scene.sentences[0].start <= SCENE_BYTES) {
                Some(scene) => scene.sentences.push(span),
                None => scenes.push(Scene::new(self, vec![span])),
            }
        }
        (scenes, (end < content.len()).then_some(end))
    }

    /// The conversation's opening and the turns just before, as lines.
    fn context(&self) -> String {
        let opening = self.before.iter().find(|other| self.is_speakers(other));
        let opening = opening.filter(|first| self.speakers_last().is_none_or(|last| last.id != first.id));
        let opening = opening.map(|first| format!("User: {}", shortened(&first.content, OPENING_BYTES)));
        opening.into_iter().chain(self.turns_before()).map(|line| line + "\n").collect()
    }

    /// The turns just before, on a line each.
    pub(crate) fn turns_before(&self) -> Vec<String> {
        let own = self.speakers_last().map(|last| format!("User: {}", shortened(&last.content, TURN_BYTES)));
        let heard = self.last_heard().map(|last| {
            let speaker = if last.role == Role::Assistant { "Assistant" } else { "Friend" };
            format!("{speaker}: {}", shortened(&last.content, TURN_BYTES))
        });
        own.into_iter().chain(heard).collect()
    }
}

impl<'a> Scene<'a> {
    pub fn new(utterance: &'a Utterance, sentences: Vec<Span>) -> Self {
        Self { utterance, sentences, is_alone: false, bookmark: Bookmark::default() }
    }

    /// One of its sentences, as if that were the whole message. `None` if it is.
    pub fn alone(&self, sentence: &Span) -> Option<Self> {
        let alone = Self { is_alone: true, ..Self::new(self.utterance, vec![sentence.clone()]) };
        (alone.passage().text != self.passage().text).then_some(alone)
    }

    pub fn inquiry(&self, questions: Vec<Passage>) -> Inquiry {
        Inquiry { passage: self.passage(), questions, bookmark: Some(self.bookmark.clone()) }
    }

    pub fn content(&self) -> &str {
        &self.utterance.message.content
    }

    /// It has two spans for each sentence: the whole, and its last character.
    pub fn passage(&self) -> Passage {
        let (utterance, content) = (self.utterance, self.content());
        if self.is_alone {
            let message = Message { content: content[self.sentences[0].clone()].into(), ..utterance.message.clone() };
            let whole = 0..message.content.len();
            return Scene::new(&Utterance::new(message, Vec::new()), vec![whole]).passage();
        }
        // Messages that nobody answered are one message, typed in bursts.
        let answered = utterance.before.iter().rposition(|other| !utterance.is_speakers(other)).map_or(0, |at| at + 1);
        let (before, burst) = utterance.before.split_at(answered);
        let mut text = match burst.first() {
            Some(first) => Utterance::new(first.clone(), before.into()).context(),
            None => utterance.context(),
        };

        let shown = self.sentences[0].start..self.sentences[self.sentences.len() - 1].end;
        let earlier: String = burst.iter().map(|message| shortened(&message.content, OPENING_BYTES) + " ").collect();
        let earlier = earlier + &content[..shown.start];
        text.push_str("User's message: \"");
        if text::says_something(&earlier) {
            text += &(shortened(&earlier, OPENING_BYTES + TURN_BYTES) + " ");
        }
        let moved = |span: &Span| span.start - shown.start + text.len()..span.end - shown.start + text.len();
        let spans = self.sentences.iter().map(moved).flat_map(|span| [span.clone(), span.end - 1..span.end]).collect();
        text.push_str(&content[shown.clone()]);
        if text::says_something(&content[shown.end..]) {
            text += &format!(" {}", shortened(&content[shown.end..], TURN_BYTES));
        }
        text.push_str("\"\n");
        Passage { text, spans }
    }
}

/// Those that have words, none longer than [`SENTENCE_BYTES`].
pub fn sentences(content: &str, within: Span) -> Vec<Span> {
    let mut spans = Vec::new();
    for found in text::sentences(&content[within.clone()]) {
        let end = within.start + found.end;
        let mut start = end - after_marks(&content[within.start + found.start..end]).len();
        while end - start > SENTENCE_BYTES {
            let piece = &content[start..content.floor_char_boundary(start + SENTENCE_BYTES)];
            let late = |mark: &str| piece.rfind(mark).filter(|&at| at > piece.len() / 2).map(|at| at + mark.len());
            let cut = start + late(", ").or(late(" ")).unwrap_or(piece.len());
            spans.push(text::trim(content, start..cut, char::is_whitespace));
            start = cut;
        }
        spans.push(text::trim(content, start..end, char::is_whitespace));
    }
    spans.retain(|span| text::says_something(&content[span.clone()]));
    spans
}

/// A mark that opens a sentence stands for other words, and is no part of it.
fn after_marks(mut sentence: &str) -> &str {
    let marks = [text::SECRET, text::ERASED, text::DELETED];
    while let Some(rest) = marks.iter().find_map(|mark| sentence.strip_prefix(mark)).filter(|it| it.starts_with(' ')) {
        sentence = rest.trim_start();
    }
    sentence
}

/// Its start and its end, on one line.
pub fn shortened(text: &str, bytes: usize) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.len() <= bytes {
        return one_line(text);
    }
    let start = &text[..text.floor_char_boundary(bytes / 2)];
    let end = &text[text.ceil_char_boundary(text.len() - bytes / 2)..];
    let start = start.rsplit_once(' ').map_or(start, |(whole_words, _)| whole_words);
    let end = end.split_once(' ').map_or(end, |(_, whole_words)| whole_words);
    format!("{} … {}", one_line(start), one_line(end))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rosemary_core::Id;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 48, ..ProptestConfig::default() })]

        #[test]
        fn the_parts_of_a_message_show_each_letter_once(pieces in prop::collection::vec("[aé厦 ,]{0,700}[.\n ]{0,3}", 0..12)) {
            let message = Message::new(Id::new(), Role::User, pieces.concat(), "2024-03-01".parse().unwrap());
            let (mut utterance, mut seen) = (Utterance::new(message, Vec::new()), String::new());
            loop {
                let (scenes, next) = utterance.scenes();
                for passage in scenes.iter().map(Scene::passage) {
                    prop_assert!(passage.text.len() < 2 * SCENE_BYTES);
                    seen.extend(passage.spans.iter().step_by(2).map(|span| &passage.text[span.clone()]));
                }
                let Some(next) = next else { break };
                prop_assert!(next > utterance.read_to);
                utterance.read_to = next;
            }
            let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
            prop_assert_eq!(letters(&seen), letters(&pieces.concat()));
        }
    }
}
