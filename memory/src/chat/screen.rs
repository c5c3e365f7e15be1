//! Keeps held, deleted, expired and forbidden words from entering a prompt by way of an excerpt.
//!
//! The words may stand in any message, also one that extraction has not read yet. So an excerpt is checked against
//! what was learned from it, against withdrawn memories like it, and against the policy.

use jiff::civil::Date;

use super::evidence::Asking;
use super::note::{Note, Origin, quotes};
use crate::erase::{Distinctive, Form};
use crate::policy::{Forbidden, Policy};
use crate::recall::{self, Question};
use crate::vault::Subject;
use crate::{Memory, Message, Result, Scope, Search, State, extract, text};

/// The withdrawn memories that each excerpt is compared with.
const NEAREST: usize = 5;

pub struct Screen<'a> {
    asking: &'a Asking<'a>,
    policy: Policy,
    forbidden: Forbidden,
    /// The question may be about a time in which a superseded fact was true.
    admits_past: bool,
    today: Date,
}

impl<'a> Screen<'a> {
    pub fn new(asking: &'a Asking, question: &Question) -> Result<Self> {
        let user = asking.scope.user_id.as_str();
        let (policy, forbidden) =
            asking.engine.vault.read(|db| Ok((Policy::read(db, user)?, Forbidden::read(db, user)?)))?;
        let admits_past = question.looks_back || question.date.is_some();
        Ok(Self { asking, policy, forbidden, admits_past, today: asking.engine.now().day })
    }

    /// The note as it may be given, if it may.
    pub fn admit(&self, note: Note) -> Result<Option<Note>> {
        let Origin::Excerpt(message, span) = &note.origin else { return Ok(Some(note)) };
        let (learned, job) = (self.asking.engine.vault)
            .read(|db| Ok((db.memories_from(message.id)?, db.job(Subject::Message(message.id))?)))?;
        let expiries = learned.iter().map(|memory| memory.expiration_date).chain(job.map(|job| job.expiration_date));
        let has_expired = expiries.flatten().any(|expiry| expiry.last() < self.today);
        let quoting: Vec<&Memory> = learned.iter().filter(|memory| quotes(memory, message, span)).collect();
        let is_past = quoting.iter().any(|memory| memory.state == State::Superseded);
        let is_confirmed = quoting.iter().any(|memory| memory.state == State::Confirmed);

        let is_barred = has_expired
            || note.text.contains(text::DELETED)
            || self.forbidden.is_named_in(&message.content)
            || quoting.iter().any(|memory| memory.validity().is_withdrawn(self.today))
            || is_past && !self.admits_past
            || self.repeats_corrected(&note.text, &quoting)?
            || self.repeats_withdrawn(&note.text, message)?
            || !is_confirmed && self.is_against_policy(&note.text, message.said_on)?;
        Ok((!is_barred).then_some(Note { is_past, ..note }))
    }

    /// Its texts before the user corrected it.
    fn former_texts(&self, memory: &Memory) -> Result<Vec<String>> {
        let mut texts = self.asking.engine.vault.read(|db| db.revisions(memory.id))?;
        texts.retain(|text| *text != memory.text);
        Ok(texts)
    }

    /// The memories most like `said`, of those that `accepts` takes.
    fn alike(&self, said: &str, accepts: impl Fn(&Memory) -> bool) -> Result<Vec<Memory>> {
        let Asking { engine, scope, cancel, .. } = *self.asking;
        let query: String = said.chars().take(recall::QUERY_CHARS).collect();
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
        let is_withdrawn = |memory: &Memory| memory.validity().is_withdrawn(self.today);
        let beside = self.asking.engine.vault.read(|db| db.memories_from_conversation(message.conversation_id))?;
        let share = |memory: &Memory| distinctive(&memory.text, memory).share_in(said);
        Ok(beside.iter().any(|memory| is_withdrawn(memory) && share(memory) > 0.0)
            || self.alike(said, is_withdrawn)?.iter().any(|memory| share(memory) >= 0.5))
    }

    fn is_against_policy(&self, said: &str, day: Date) -> Result<bool> {
        let Asking { engine, cancel, .. } = *self.asking;
        for label in extract::labels(&*engine.models, &[said], cancel)? {
            let ruling = self.policy.judge(engine, said, label.category, cancel)?;
            if ruling.strictest().is_some() || ruling.expiry(day).is_some_and(|expiry| expiry.last() < self.today) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn distinctive(text: &str, of: &Memory) -> Distinctive {
    Distinctive::of(&[extract::without_dates(text)], &of.attributed_to)
}
