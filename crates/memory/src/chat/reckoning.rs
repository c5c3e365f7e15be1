//! Answers a question of how many, how much or how long. The model only says what is to be counted or compared, and
//! code does the sums and the calendar. A reply gives its answer first, and then what it was worked out from.

use rosemary_core::Result;
use rosemary_reading::chat::{self, Interval, Item, Part, Quantity, When, Working, voice};
use rosemary_reading::dates::{self, without_dates};

use super::answer::{Answer, Answerer};
use super::gather::{Breadth, Gatherer};
use super::items::Tally;
use super::lookup;
use super::note::{Currency, Note, best_bearing};

pub struct Reckoner<'a> {
    pub gatherer: Gatherer<'a>,
    pub answerer: &'a Answerer<'a>,
}

impl Reckoner<'_> {
    pub fn answer(&self) -> Result<Answer> {
        match self.gatherer.asked.working {
            Working::Sum | Working::Average => self.add_up(),
            Working::Since if !self.gatherer.asked.may_span_events => self.since(),
            _ => self.compare(),
        }
    }

    fn add_up(&self) -> Result<Answer> {
        let question = self.answerer.question;
        let notes = self.happened(question, Breadth::ALL)?;
        if let Some(refusal) = self.gatherer.refusal(question, &notes)? {
            return Ok(refusal);
        }
        let tally = Tally::gather(&self.gatherer, self.answerer, &notes)?;
        let amounts: Vec<Quantity> = tally.items.iter().map(|item| item.amount).collect();
        let result = match self.gatherer.asked.working {
            _ if amounts.len() < 2 && amounts != [Quantity::ONE] => None,
            Working::Average => chat::average(&amounts, question).map(|mean| format!("{mean} on average")),
            _ => Some(format!("{} in all", joined(chat::total(&amounts, question).iter().map(Quantity::to_string)))),
        };
        let Some(result) = result else { return self.look_up() };
        // The user may have given the total themselves, and named only some of what is in it.
        if tally.is_doubtful
            && amounts.iter().all(|amount| *amount == Quantity::ONE)
            && let Some(stated) = Some(self.look_up()?).filter(|stated| stated.chance() >= chat::SURE)
        {
            return Ok(stated);
        }
        let text = format!("{result}: {}.", joined(tally.items.iter().map(Item::to_string)));
        Ok(tally.answer(text, question, &notes))
    }

    fn since(&self) -> Result<Answer> {
        let (question, today) = (self.answerer.question, self.gatherer.engine.now().day);
        let mut notes = self.gatherer.answering(question, Breadth::BEST)?;
        if notes.is_empty()
            && let Some(part) = chat::parts(self.answerer.models, question, self.answerer.cancel)?.first()
        {
            notes = self.about(part)?;
        }
        if let Some(refusal) = self.gatherer.refusal(question, &notes)? {
            return Ok(refusal);
        }
        let Some((when, note)) = best_dated(&notes) else { return self.look_up() };
        let side = if when.day > today { "from now" } else { "ago" };
        let (interval, date) = (Interval::between(when, When::on(today), question), when.period.in_words());
        Ok(Answer::listing(format!("{interval} {side}, counting from {date}."), vec![note]))
    }

    /// Each thing is looked up by itself, so one that the notes do not have is noticed.
    fn compare(&self) -> Result<Answer> {
        let Answerer { models, question, cancel, .. } = *self.answerer;
        let parts = chat::parts(models, question, cancel)?;
        if parts.len() < 2 {
            return if self.gatherer.asked.working == Working::Since { self.since() } else { self.compare_unnamed() };
        }
        let mut found = Vec::new();
        for part in parts {
            let notes = self.about(&part)?;
            if notes.is_empty() {
                let text =
                    format!("I don't know. I have no memory of {}.", voice::turned(&format!(" {}", part.name)).trim());
                return Ok(Answer { text, notes });
            }
            found.push((part, notes));
        }
        let best: Vec<Note> = found.iter().flat_map(|(_, notes)| notes.iter().take(2)).cloned().collect();
        if let Some(refusal) = self.gatherer.refusal(question, &best)? {
            return Ok(refusal);
        }
        if matches!(self.gatherer.asked.working, Working::Share | Working::Difference) {
            return self.compare_named_amounts(&found);
        }
        let dated = found.iter().filter_map(|(part, notes)| Some((Some(&*part.name), best_dated(notes)?)));
        match self.in_time(dated.collect()) {
            Some(answer) => Ok(answer),
            // "Since I fell and broke my wrist" names two things, and means one day.
            None if self.gatherer.asked.working == Working::Since => self.since(),
            None => self.look_up(),
        }
    }

    /// "In what order did I see them?" does not say what they are.
    fn compare_unnamed(&self) -> Result<Answer> {
        if matches!(self.gatherer.asked.working, Working::Share | Working::Difference) {
            return self.compare_amounts();
        }
        let question = self.answerer.question;
        let notes = self.happened(question, Breadth::LISTED)?;
        if let Some(refusal) = self.gatherer.refusal(question, &notes)? {
            return Ok(refusal);
        }
        let dated = notes.iter().map(|note| (None, (note.when(), note.clone()))).collect();
        self.in_time(dated).map_or_else(|| self.look_up(), Ok)
    }

    /// `None` unless the events are on different days.
    fn in_time(&self, mut events: Vec<(Option<&str>, (When, Note))>) -> Option<Answer> {
        events.sort_by_key(|(_, (when, _))| when.day);
        let (from, to) = (events.first()?.1.0, events.last()?.1.0);
        if from.day == to.day {
            return None;
        }
        let working = self.gatherer.asked.working;
        if working == Working::Last {
            events.reverse();
        }
        let (place, (name, (when, note))) = (if working == Working::Last { "Last" } else { "First" }, &events[0]);
        let opening = match (working, name) {
            (Working::Between | Working::Since, _) => {
                let interval = Interval::between(from, to, self.answerer.question);
                format!("{interval}, from {} to {}.", from.period.in_words(), to.period.in_words())
            }
            (_, Some(name)) => voice::turned(&format!("{place} was {name} ({}).", when.period.in_words())),
            (_, None) => format!("{place}, {}: {}", when.period.in_words(), without_dates(&note.spoken())),
        };
        Some(Answer::listing(opening, events.into_iter().map(|(_, (_, note))| note).collect()))
    }

    /// A plan whose date has passed is not taken to have happened.
    pub(super) fn happened(&self, question: &str, breadth: Breadth) -> Result<Vec<Note>> {
        let mut notes = self.gatherer.answering(question, breadth)?;
        notes.retain(|note| note.currency != Currency::Lapsed);
        Ok(notes)
    }

    /// Where the judge of single sentences finds nothing, a look-up in whole passages still may.
    fn about(&self, part: &Part) -> Result<Vec<Note>> {
        let notes = self.happened(&part.question, Breadth::BEST)?;
        if !notes.is_empty() {
            return Ok(notes);
        }
        lookup::source(&self.gatherer, &Answerer { question: &part.question, ..*self.answerer }).map(Vec::from_iter)
    }

    /// For a question that turns out to need no arithmetic.
    pub(super) fn look_up(&self) -> Result<Answer> {
        lookup::answer(&self.gatherer, self.answerer)
    }
}

/// Of the notes that bear about as well as the best, the best that gives a date. Failing that, the event is taken to
/// be of the day on which it was first told.
fn best_dated(notes: &[Note]) -> Option<(When, Note)> {
    const GAP: f32 = 0.25;
    /// A memory reads better than its sentence.
    const MEMORY_BONUS: f32 = 0.03;
    let best = best_bearing(notes);
    let rivals = || notes.iter().filter(|note| note.currency != Currency::Lapsed && note.bearing >= best - GAP);
    let dated = rivals().filter(|note| note.told_when().is_some());
    let merit = |note: &Note| note.bearing + MEMORY_BONUS * f32::from(note.memory().is_some());
    let note =
        dated.rev().max_by(|a, b| merit(a).total_cmp(&merit(b))).or_else(|| rivals().min_by_key(|note| note.said))?;
    // Of a thing that goes on, the latest word on how long it has lasted is the best.
    let lasts = |note: &Note| dates::began(&note.text, note.said.day()).is_some();
    let later = rivals().filter(|it| lasts(note) && lasts(it) && it.said > note.said).max_by_key(|it| it.said);
    let note = later.unwrap_or(note);
    Some((note.when(), note.clone()))
}

/// "A, B and C".
fn joined(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<String> = names.collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
