//! Reads `training/chats`, whose README gives the format.

use std::path::Path;

use rosemary_core::text::Span;
use rosemary_core::{Category, ClaimKind, Id, Message, Moment, Result, Role, Slot, Weight, Whom};

use super::example::{self, named, optional};
use crate::names::Tag;
use crate::scene::Utterance;

/// The marks, in the order of [`Tag::ALL`].
const MARKS: &str = "parklodtc";

/// A user's message, with its labels.
pub struct Labelled {
    pub writer: String,
    pub utterance: Utterance,
    pub sentences: Vec<Sentence>,
}

#[derive(Default)]
pub struct Sentence {
    pub span: Span,
    pub notes: Vec<Note>,
    pub is_borrowed: bool,
    pub tells_change: bool,
    pub takes_back: bool,
}

pub struct Note {
    pub text: String,
    pub label: Label,
}

pub enum Label {
    /// With the class of each head that describes it, and its marked stretches.
    Kept {
        classes: [usize; 5],
        marks: Vec<Mark>,
    },
    Trivial,
    Untrue,
}

pub struct Mark {
    pub span: Span,
    pub tag: Tag,
    /// It is the person or the animal that was marked last.
    pub is_same: bool,
}

impl Sentence {
    pub fn holds_fact(&self) -> bool {
        self.notes.iter().any(|note| matches!(note.label, Label::Kept { .. }))
    }
}

pub fn read(folder: &Path) -> Result<Vec<Labelled>> {
    let (mut messages, mut turns) = (Vec::new(), Vec::new());
    for line in example::lines(folder, "txt")? {
        let (mark, rest) = line.text.split_once(' ').unwrap_or((&line.text, ""));
        match mark {
            "===" => turns.clear(),
            "A:" => turns.push(Message::new(Id::new(), Role::Assistant, rest.into(), any_day()?)),
            _ => {
                if mark == "U:" {
                    let utterance = utterance("", turns.clone())?;
                    turns.push(utterance.message.clone());
                    messages.push(Labelled { writer: line.writer(), utterance, sentences: Vec::new() });
                }
                let last = messages.last_mut().ok_or_else(|| line.fault())?;
                last.add(mark, rest).ok_or_else(|| line.fault())?;
                turns.last_mut().ok_or_else(|| line.fault())?.content.clone_from(&last.utterance.message.content);
            }
        }
    }
    Ok(messages)
}

pub fn utterance(text: &str, before: Vec<Message>) -> Result<Utterance> {
    Ok(Utterance::new(Message::new(Id::new(), Role::User, text.into(), any_day()?), before))
}

/// No judge sees a message's date.
fn any_day() -> Result<Moment> {
    "2025-01-01".parse()
}

impl Labelled {
    fn add(&mut self, mark: &str, rest: &str) -> Option<()> {
        if let Some(gap) = [("U:", ""), ("u:", " "), ("n:", "\n")].iter().find(|it| it.0 == mark).map(|it| it.1) {
            let content = &mut self.utterance.message.content;
            content.extend([gap, rest]);
            self.sentences.push(Sentence { span: content.len() - rest.len()..content.len(), ..Sentence::default() });
            return Some(());
        }
        let sentence = self.sentences.last_mut()?;
        match mark {
            "o" => sentence.is_borrowed = true,
            "!" => sentence.tells_change = true,
            "x" => sentence.takes_back = true,
            "~" => sentence.notes.push(Note { text: rest.into(), label: Label::Trivial }),
            "-" => sentence.notes.push(Note { text: rest.into(), label: Label::Untrue }),
            "+" => sentence.notes.push(kept(rest)?),
            _ => return None,
        }
        Some(())
    }
}

fn kept(line: &str) -> Option<Note> {
    let (fields, mut marked) = line.split_once(" | ")?;
    let [kind, category, slot, subject, weight] = fields.split(' ').collect::<Vec<_>>()[..] else { return None };
    let classes = [
        named::<Category>(category)? as usize,
        named::<ClaimKind>(kind)? as usize,
        optional::<Slot>(slot)?.map_or(0, |slot| slot as usize + 1),
        named::<Whom>(subject)? as usize,
        weight.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < Weight::ALL.len())?,
    ];
    let (mut text, mut marks) = (String::new(), Vec::new());
    while let Some((before, rest)) = marked.split_once('{') {
        let (inside, after) = rest.split_once('}')?;
        let (mark, name) = inside.split_once(' ')?;
        text.extend([before, name]);
        let tag = *Tag::ALL.get(MARKS.find(mark.trim_end_matches('='))?)?;
        marks.push(Mark { span: text.len() - name.len()..text.len(), tag, is_same: mark.ends_with('=') });
        marked = after;
    }
    Some(Note { text: text + marked, label: Label::Kept { classes, marks } })
}
