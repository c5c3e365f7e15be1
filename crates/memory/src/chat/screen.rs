//! Keeps held, deleted, expired, forbidden and borrowed words from entering a prompt by way of an excerpt.
//!
//! The words may stand in any message, also one that extraction has not read yet. So an excerpt is checked against
//! what was learned from it, against withdrawn memories like it, against the policy, and last by the reader's gate.

use jiff::civil::Date;
use rosemary_core::limits::QUERY_CHARS;
use rosemary_core::text::{self, Span};
use rosemary_core::{HeldReason, Memory, Message, Result, Role, Scope, State};
use rosemary_models::Cancel;
use rosemary_reading::Utterance;
use rosemary_reading::chat::Asked;
use rosemary_vault::Subject;

use super::note::{Currency, Note, Origin, overlap, quoted_places, quotes};
use super::transcript::may_repeat_withdrawn;
use super::{age, excerpts};
use crate::engine::Engine;
use crate::erase::{Distinctive, Form};
use crate::policy::{Forbidden, Policy};
use crate::queue;
use crate::recall::{self, Search};

/// The withdrawn memories that each excerpt is compared with.
const NEAREST: usize = 5;
/// The excerpts that the gate reads for one search, since each takes up to a second. Any more stay out.
const JUDGED: usize = 10;

pub struct Screen<'a> {
    engine: &'a Engine,
    scope: &'a Scope,
    cancel: &'a Cancel,
    policy: Policy,
    forbidden: Forbidden,
    /// The question may be about a time in which a superseded fact was true.
    admits_past: bool,
    today: Date,
    judged: usize,
}

struct Sentence {
    span: Span,
    currency: Currency,
    /// It needs no reading by the gate.
    is_gated: bool,
}

impl<'a> Screen<'a> {
    pub fn new(engine: &'a Engine, scope: &'a Scope, admits_past: bool, cancel: &'a Cancel) -> Result<Self> {
        let user = scope.user_id.as_str();
        let (policy, forbidden) = engine.vault.read(|db| Ok((Policy::read(db, user)?, Forbidden::read(db, user)?)))?;
        Ok(Self { engine, scope, cancel, policy, forbidden, admits_past, today: engine.now().day, judged: 0 })
    }

    /// What may be given of the note. The user's sentences are screened one by one, so a passage can fall into pieces.
    pub fn admit(&mut self, note: Note) -> Result<Vec<Note>> {
        let (message, span) = match &note.origin {
            Origin::Excerpt(message, span) => (message, span),
            Origin::InView(Role::User) if self.asks_memory(&note.text)? => return Ok(Vec::new()),
            Origin::InView(_) | Origin::Memory(_) => return Ok(vec![note]),
        };
        let (learned, job) = (self.engine.vault)
            .read(|db| Ok((db.memories_from(message.id)?, db.job(Subject::Message(message.id))?)))?;
        let expiries = learned.iter().map(|memory| memory.expiration_date).chain(job.map(|job| job.expiration_date));
        let has_expired = expiries.flatten().any(|expiry| expiry.last() < self.today);
        if has_expired
            || self.engine.vault.read(|db| db.is_outdated(message.id))?
            || self.engine.vault.read(|db| may_repeat_withdrawn(db, message, self.today))?
            || [&message.content].into_iter().chain(&message.name).any(|words| self.forbidden.is_named_in(words))
        {
            return Ok(Vec::new());
        }

        let is_users = message.role == Role::User;
        let mut spans = if is_users { excerpts::statements(&message.content) } else { vec![span.clone()] };
        spans.retain(|sentence| overlap(sentence, span));
        let mut passed = Vec::new();
        for span in spans {
            let is_quoting = |memory: &&Memory| quotes(memory, message, &span) && !only_echoes_photo(memory);
            let quoting: Vec<&Memory> = learned.iter().filter(is_quoting).collect();
            // A sentence that gave a memory has passed the gate already.
            let is_from_here = |memory: &&Memory| quoted_places(memory, message).all(|place| overlap(&place, &span));
            let is_gated = !is_users || quoting.iter().any(is_from_here);
            let currency = self.currency(message, &span, &quoting)?;
            passed.extend(currency.map(|currency| Sentence { span, currency, is_gated }));
        }

        let mut runs = Vec::<Sentence>::new();
        for next in self.own_words(message, passed)? {
            match runs.last_mut().filter(|last| last.currency == next.currency) {
                Some(last) if message.content[last.span.end..next.span.start].trim().is_empty() => {
                    last.span.end = next.span.end
                }
                _ => runs.push(next),
            }
        }
        let (bearing, relevance) = (note.bearing, note.relevance);
        let piece =
            |it: Sentence| Note { currency: it.currency, bearing, relevance, ..Note::of_excerpt(message, it.span) };
        Ok(runs.into_iter().map(piece).collect())
    }

    /// `None` if the words are barred.
    fn currency(&self, message: &Message, span: &Span, quoting: &[&Memory]) -> Result<Option<Currency>> {
        let said = &message.content[span.clone()];
        let currencies: Vec<Currency> =
            quoting.iter().map(|&memory| Note::of_memory(memory.clone(), self.today).currency).collect();
        // One sentence may hold several facts. Where time has changed some, only their memories can say which.
        let currency = if currencies.iter().all(|&it| it == Currency::AsSaid) {
            Currency::AsSaid
        } else if self.admits_past && currencies.iter().all(|&it| it == Currency::Superseded) {
            Currency::Superseded
        } else {
            return Ok(None);
        };

        let is_barred = said.contains(text::DELETED)
            || quoting.iter().any(|memory| memory.validity().is_withdrawn(self.today))
            || self.repeats_corrected(said, quoting)?
            || self.repeats_withdrawn(said, message)?
            || self.is_against_policy(message, span, quoting)?;
        Ok((!is_barred).then_some(currency))
    }

    /// Those that were not asked, pasted, played or taken back.
    fn own_words(&mut self, message: &Message, mut sentences: Vec<Sentence>) -> Result<Vec<Sentence>> {
        let asked = Vec::from_iter(sentences.iter().filter(|it| !it.is_gated).map(|it| it.span.clone()));
        if asked.is_empty() || self.judged == JUDGED {
            sentences.retain(|sentence| sentence.is_gated);
            return Ok(sentences);
        }
        self.judged += 1;
        let Self { engine, cancel, .. } = *self;
        let is_whole = matches!(&asked[..], [only] if message.content[only.clone()] == *message.content.trim());
        if is_whole && self.asks_memory(&message.content)? {
            return Ok(Vec::new());
        }
        let before = engine.vault.read(|db| queue::context(db, message))?;
        let utterance = Utterance::new(message.clone(), before);
        let mut are_own = rosemary_reading::own_words(&*engine.models, &utterance, &asked, cancel)?.into_iter();
        sentences.retain(|sentence| sentence.is_gated || are_own.next() == Some(true));
        Ok(sentences)
    }

    /// Typed with no question mark, such a question has the form of a statement.
    fn asks_memory(&self, said: &str) -> Result<bool> {
        let is_unpunctuated = said.trim_end().ends_with(char::is_alphanumeric);
        Ok(is_unpunctuated && Asked::read(&*self.engine.models, said, self.cancel)?.purpose.asks_memory())
    }

    /// What may be given of the first notes, until `most` of them have given something.
    pub fn admit_first(&mut self, notes: Vec<Note>, most: usize) -> Result<Vec<Note>> {
        let admitted =
            notes.into_iter().map(|note| self.admit(note)).filter(|it| !it.as_ref().is_ok_and(Vec::is_empty));
        Ok(admitted.take(most).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Its texts before the user corrected it.
    fn former_texts(&self, memory: &Memory) -> Result<Vec<String>> {
        let mut texts = self.engine.vault.read(|db| db.revisions(memory.id))?;
        texts.retain(|text| *text != memory.text);
        Ok(texts)
    }

    /// The memories most like `said`, of those that `accepts` takes.
    fn alike(&self, said: &str, accepts: impl Fn(&Memory) -> bool) -> Result<Vec<Memory>> {
        let Self { engine, scope, cancel, .. } = *self;
        let query: String = said.chars().take(QUERY_CHARS).collect();
        let search = Search { top_k: NEAREST, threshold: 0.0, ..Search::new(query, Scope::of_user(&scope.user_id)) };
        recall::in_any_state(engine, &search, accepts, cancel)
    }

    /// It is the source of a corrected memory, or has half of such a memory's former words and one that was taken out.
    fn repeats_corrected(&self, said: &str, quoting: &[&Memory]) -> Result<bool> {
        let confirmed = self.alike(said, |memory| memory.state == State::Confirmed)?;
        for memory in quoting.iter().copied().chain(&confirmed) {
            for former in self.former_texts(memory)? {
                let words = distinctive(&former, memory);
                let is_taken_out = |form: &Form| words.kept_in(&memory.text).find(&said[form.span.clone()]).is_empty();
                if quoting.contains(&memory) || words.share_in(said) >= 0.5 && words.find(said).iter().any(is_taken_out)
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// In the conversation that a withdrawn memory came from, one of its distinctive words gives it away. Elsewhere
    /// it takes half of them.
    fn repeats_withdrawn(&self, said: &str, message: &Message) -> Result<bool> {
        let is_withdrawn = |memory: &Memory| memory.validity().is_withdrawn(self.today) && !only_echoes_photo(memory);
        let beside = self.engine.vault.read(|db| db.memories_from_conversation(message.conversation_id))?;
        let share = |memory: &Memory| distinctive(&memory.text, memory).share_in(said);
        Ok(beside.iter().any(|memory| is_withdrawn(memory) && share(memory) > 0.0)
            || self.alike(said, is_withdrawn)?.iter().any(|memory| share(memory) >= 0.5))
    }

    /// What no memory quotes is judged by itself too: a rule may have dropped it, and confirming one fact of a
    /// sentence releases no other.
    fn is_against_policy(&self, message: &Message, span: &Span, quoting: &[&Memory]) -> Result<bool> {
        let Self { engine, cancel, .. } = *self;
        let (sentence, day) = (&message.content[span.clone()], message.said_on);
        let places = quoting.iter().flat_map(|memory| quoted_places(memory, message)).filter(|it| overlap(it, span));
        let within = |place: Span| place.start.max(span.start) - span.start..place.end.min(span.end) - span.start;
        let unquoted = text::replace(sentence, places.map(within).collect(), "");
        let mut texts = Vec::new();
        if !quoting.iter().any(|memory| memory.state == State::Confirmed) {
            texts.push(sentence);
        }
        if !quoting.is_empty() && !text::terms(&unquoted).is_empty() {
            texts.push(&unquoted);
        }
        for (said, category) in texts.iter().zip(rosemary_reading::categories(&*engine.models, &texts, cancel)?) {
            let ruling = self.policy.judge(engine.topic_judges(), said, category, cancel)?;
            if ruling.strictest().is_some() || ruling.expiry(day).is_some_and(|expiry| expiry.last() < self.today) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// It is held for being a model's words, not for what they say, and a description is given only as a model's words.
fn only_echoes_photo(memory: &Memory) -> bool {
    memory.state == State::Held && memory.held_reason == Some(HeldReason::Photo)
}

fn distinctive(text: &str, of: &Memory) -> Distinctive {
    Distinctive::of(&[rosemary_reading::dates::without_dates(&age::without_birth_year(text, of))], &of.attributed_to)
}
