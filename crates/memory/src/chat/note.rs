//! One line of evidence: a memory, or a few sentences from an earlier chat or a document.

use jiff::civil::Date;
use rosemary_core::text::{self, Span};
use rosemary_core::{ClaimKind, Id, Memory, Message, Period, Role, State, Time};
use rosemary_reading::chat::When;
use rosemary_reading::dates;

use super::age;
use crate::relatives::Introduction;

/// A prompt is read slowly, so every line of it is felt.
pub const NOTE_CHARS: usize = 500;
const SOURCE_CHARS: usize = 120;

#[derive(Clone)]
pub struct Note {
    pub text: String,
    pub origin: Origin,
    pub said: Time,
    pub currency: Currency,
    /// Who the people in it are, where its text does not say.
    pub introductions: Vec<Introduction>,
    /// The judge's chance that it bears on the message.
    pub bearing: f32,
    /// The cross-encoder's, which can raise the judge's.
    pub relevance: f32,
}

/// What time has done to a note since it was said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Currency {
    AsSaid,
    /// A later fact has replaced it.
    Superseded,
    /// It is a plan whose date has passed, and no sign that the thing happened.
    Lapsed,
    /// The same, of a new home, job or the like. It is still the last word on that, so it may answer a question.
    Due,
    /// Its text has today's age.
    Aged,
}

#[derive(Clone)]
pub enum Origin {
    Memory(Box<Memory>),
    Excerpt(Box<Message>, Span),
    /// This speaker said it in the conversation that goes on.
    InView(Role),
}

impl Note {
    pub fn of_memory(memory: Memory, today: Date) -> Self {
        let (text, currency) = match age::updated(&memory, today) {
            Some(text) => (text, Currency::Aged),
            None if memory.state == State::Superseded => (memory.text.clone(), Currency::Superseded),
            None if memory.claim.is_some_and(|claim| claim.has_lapsed(today)) => {
                let fills_slot = memory.claim.is_some_and(|claim| claim.slot.is_some());
                (memory.text.clone(), if fills_slot { Currency::Due } else { Currency::Lapsed })
            }
            None => (memory.text.clone(), Currency::AsSaid),
        };
        Self {
            text,
            said: memory.standing.said_at.unwrap_or(memory.created_at),
            currency,
            introductions: Vec::new(),
            bearing: 0.0,
            relevance: 0.0,
            origin: Origin::Memory(memory.into()),
        }
    }

    pub fn of_excerpt(message: &Message, span: Span) -> Self {
        let text = message.content[span.clone()].to_owned();
        let origin = Origin::Excerpt(message.clone().into(), span);
        Self { origin, ..Self::in_view(&text, message.role, message.created_at) }
    }

    pub fn in_view(text: &str, speaker: Role, said: Time) -> Self {
        let origin = Origin::InView(speaker);
        Self {
            text: text.into(),
            origin,
            said,
            currency: Currency::AsSaid,
            introductions: Vec::new(),
            bearing: 0.0,
            relevance: 0.0,
        }
    }

    /// A passage falls into these. Any other note is one.
    pub fn sentences(&self) -> Vec<Self> {
        let Origin::Excerpt(message, span) = &self.origin else { return vec![self.clone()] };
        let sentence = |within: Span| {
            let Self { text, origin, .. } =
                Self::of_excerpt(message, span.start + within.start..span.start + within.end);
            Self { text, origin, ..self.clone() }
        };
        text::sentences(&self.text).into_iter().map(sentence).collect()
    }

    pub fn memory(&self) -> Option<&Memory> {
        if let Origin::Memory(memory) = &self.origin { Some(memory) } else { None }
    }

    /// What to put after its text.
    pub fn gloss(&self) -> String {
        self.introductions
            .iter()
            .map(|it| format!(" ({} is User's {}.)", it.relative.name, it.relative.relation))
            .collect()
    }

    /// Whose words they are, if neither the user's nor the assistant's.
    pub fn source(&self) -> Option<String> {
        match &self.origin {
            Origin::Excerpt(message, _) => message.source().map(|source| one_line(&source, SOURCE_CHARS)),
            Origin::InView(Role::Photo) => Some("a model's description of your photo".into()),
            Origin::InView(_) | Origin::Memory(_) => None,
        }
    }

    /// Orders notes as they were said. The messages of an imported chat may all have one time.
    pub fn place(&self) -> (Time, Option<(Id<Message>, usize)>) {
        match &self.origin {
            Origin::Excerpt(message, span) => (self.said, Some((message.id, span.start))),
            Origin::Memory(_) | Origin::InView(_) => (self.said, None),
        }
    }

    pub fn is_state(&self) -> bool {
        self.memory().is_some_and(|memory| memory.claim.is_none_or(|claim| claim.kind == ClaimKind::State))
    }

    /// When its own words say that it happened or began.
    pub fn told_when(&self) -> Option<When> {
        When::told_in(&self.text, self.said_on(), self.memory().and_then(|memory| memory.claim).map(|claim| claim.kind))
    }

    /// The same, or else the day on which it was told.
    pub fn when(&self) -> When {
        self.told_when().unwrap_or(When::on(self.said_on()))
    }

    fn said_on(&self) -> Date {
        match &self.origin {
            Origin::Excerpt(message, _) => message.said_on,
            Origin::Memory(memory) => {
                memory.valid_from.filter(|from| from.is_day()).map_or(self.said.day(), Period::first)
            }
            Origin::InView(_) => self.said.day(),
        }
    }

    /// As the judge and the worksheet read it.
    pub fn statement(&self) -> String {
        match &self.origin {
            Origin::Memory(_) if self.currency == Currency::Superseded => {
                format!("{}{}{}", self.currency.label(), self.text, self.gloss())
            }
            Origin::Memory(_) => format!("{}{}", self.text, self.gloss()),
            _ if let Some(source) = self.source() => format!("{source}: {}", self.text),
            _ if self.speaker() == "User" => format!("\"{}\"", self.text),
            _ => format!("{}: {}", self.speaker(), self.text),
        }
    }

    /// As it is said to the user.
    pub fn spoken(&self) -> String {
        let text = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        match &self.origin {
            Origin::Memory(_) => text::addressed(&text),
            _ if self.speaker() == "User" => format!("“{text}” ({})", Period::day(self.said_on()).in_words()),
            _ => format!("{}: “{text}” ({})", self.speaker(), Period::day(self.said_on()).in_words()),
        }
    }

    pub fn bullet(&self) -> String {
        format!("\n- {}{}", self.currency.label(), self.spoken())
    }

    fn speaker(&self) -> &str {
        let of_role = |role: Role| if role == Role::User { "User" } else { "Assistant" };
        match &self.origin {
            Origin::Memory(memory) => &memory.attributed_to,
            Origin::Excerpt(message, _) => message.name.as_deref().unwrap_or(of_role(message.role)),
            Origin::InView(role) => of_role(*role),
        }
    }

    /// Whether they are one memory, or a memory and the words that it was learned from.
    pub fn repeats(&self, other: &Self) -> bool {
        match (&self.origin, &other.origin) {
            (Origin::Memory(memory), Origin::Excerpt(message, span))
            | (Origin::Excerpt(message, span), Origin::Memory(memory)) => quotes(memory, message, span),
            (Origin::Memory(ours), Origin::Memory(theirs)) => ours.id == theirs.id,
            _ => false,
        }
    }

    /// Dated and capped, and with no angle bracket or line break, so it can neither end its block nor pass for a turn.
    pub fn line(&self) -> String {
        if let Some(source) = self.source() {
            let (date, text) = (Period::day(self.said_on()).in_words(), one_line(&self.text, NOTE_CHARS));
            return format!("({date}) Not the user's words. From {source}: \"{text}\"");
        }
        let (date, said) = match &self.origin {
            // Under its old date, today's age would read as the age back then.
            Origin::Memory(_) if self.currency == Currency::Aged => (None, format!("{}{}", self.text, self.gloss())),
            Origin::Memory(memory) => (memory.valid_from, format!("{}{}", self.text, self.gloss())),
            _ => {
                let speaker = if self.speaker() == "Assistant" { "You" } else { self.speaker() };
                // The model cannot tell which day "last night" was.
                let text = match self.origin {
                    // As a state, so that a birthday is given no year.
                    Origin::Excerpt(..) => dates::resolve(&self.text, self.said_on(), Some(ClaimKind::State)).0,
                    _ => self.text.clone(),
                };
                (Some(Period::day(self.said_on())), format!("{speaker} said: \"{text}\"{}", self.gloss()))
            }
        };
        let line = one_line(&said, NOTE_CHARS);
        let ended = self.memory().and_then(|memory| memory.valid_to).filter(|_| self.currency == Currency::Superseded);
        let days: Vec<String> = date.into_iter().chain(ended).map(|day| day.in_words()).collect();
        let date = if days.is_empty() { String::new() } else { format!("({}) ", days.join(" until ")) };
        format!("{date}{}{line}", self.currency.label())
    }
}

impl Currency {
    /// What stands before a note in a list.
    pub fn label(self) -> &'static str {
        match self {
            Self::AsSaid | Self::Aged => "",
            Self::Superseded => "No longer true: ",
            Self::Due => "As planned then: ",
            Self::Lapsed => "Was planned; the date has passed, and it may not have happened: ",
        }
    }
}

fn one_line(text: &str, most_chars: usize) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    let mut line = words.join(" ").replace('<', "‹").replace('>', "›");
    if let Some((end, _)) = line.char_indices().nth(most_chars) {
        line.replace_range(end.., "…");
    }
    line
}

pub fn best_bearing(notes: &[Note]) -> f32 {
    notes.iter().map(|note| note.bearing).fold(0.0, f32::max)
}

pub fn quotes(memory: &Memory, message: &Message, span: &Span) -> bool {
    quoted_places(memory, message).any(|place| overlap(&place, span))
}

/// A quote is stored without its place, so this is each place where its words stand.
pub fn quoted_places<'a>(memory: &'a Memory, message: &'a Message) -> impl Iterator<Item = Span> + 'a {
    let sources = memory.sources.iter().filter(|source| source.message_id == message.id);
    sources.flat_map(|source| text::occurrences(&message.content, &source.quote))
}

pub fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}
