//! Judges a written fact beside its message: is it supported, is it worth keeping, and what is it?

use jiff::civil::Date;
use rosemary_core::text::{self, Span};
use rosemary_core::{Category, Claim, ClaimKind, Mention, Result, Slot, Weight, Whom};
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage};

use crate::error::model_error;
use crate::heads::{Chances, Heads, likeliest};
use crate::scene::PRIMER;
use crate::{dates, names, topic};

const NOTE: &str = "Note: ";
const IS_TRUE: &str = "\nTrue?";
const MATTERS: &str = "\nLasting?";
/// The spans of a question that come before those of its fact's words.
const WHOLE_SPANS: usize = 4;
/// A slot makes two facts rivals, so it needs more than to be the likeliest.
const SLOT_CHANCE: f32 = 0.5;

/// What a fact is.
#[derive(Clone, Debug)]
pub struct Description {
    pub category: Category,
    pub claim: Claim,
    /// In the order in which it names them.
    pub mentions: Vec<Mention>,
}

pub struct Appraisal {
    pub is_supported: f32,
    pub is_worth_keeping: f32,
    /// Its claim has no time until it is [`Description::dated`].
    pub description: Description,
}

/// For each inquiry and the facts written from its passage, one for each of those.
pub fn appraise(models: &dyn Models, written: &[(Inquiry, Vec<&str>)], cancel: &Cancel) -> Result<Vec<Vec<Appraisal>>> {
    let inquiry = |(inquiry, facts): &(Inquiry, Vec<&str>)| Inquiry {
        questions: facts.iter().map(|fact| question(fact)).collect(),
        ..inquiry.clone()
    };
    let inquiries: Vec<Inquiry> = written.iter().map(inquiry).collect();
    let impressions = models.consider(PRIMER, &inquiries, cancel).map_err(model_error)?;
    let facts: Vec<&str> = written.iter().flat_map(|(_, facts)| facts).copied().collect();
    let impressions: Vec<&Impression> = impressions.iter().flat_map(|all| &all[1..]).collect();
    let features: Vec<Vec<f32>> = impressions.iter().map(|impression| features(impression)).collect();
    let (verified, described) =
        (Heads::Verify.chances(models, &features)?, Heads::Describe.chances(models, &features)?);
    let topics = topic::chances(models, &facts, cancel)?;

    let mut appraisals = Vec::new();
    for (at, fact) in facts.iter().enumerate() {
        let mentions = names::mentions(models, fact, word_features(impressions[at]))?;
        appraisals.push(Appraisal {
            is_supported: verified[at][0][1],
            is_worth_keeping: verified[at][1][1],
            description: Description::read(&described[at], &topics[at][1], mentions),
        });
    }
    let mut appraisals = appraisals.into_iter();
    Ok(written.iter().map(|(_, facts)| appraisals.by_ref().take(facts.len()).collect()).collect())
}

/// Describes memories that are stored already, each with the day on which it was said. Only the start of a long
/// one is read.
pub fn describe(models: &dyn Models, memories: &[(&str, Date)], cancel: &Cancel) -> Result<Vec<Description>> {
    const READ_BYTES: usize = 400;
    let starts = memories.iter().map(|(text, _)| &text[..text.floor_char_boundary(READ_BYTES)]);
    let said = |text: &str| Passage { text: format!("User's message: \"{text}\"\n"), spans: Vec::new() };
    let written: Vec<_> = starts.map(|text| (Inquiry::new(said(text), Vec::new()), vec![text])).collect();
    let appraisals = appraise(models, &written, cancel)?.into_iter().flatten();
    Ok(appraisals.zip(memories).map(|(it, (text, day))| it.description.dated(text, *day).1).collect())
}

pub(crate) fn question(fact: &str) -> Passage {
    let text = format!("{NOTE}{fact}{IS_TRUE}{MATTERS}");
    let (end, last) = (NOTE.len() + fact.len(), |end: usize| end - 1..end);
    let whole: [Span; WHOLE_SPANS] = [NOTE.len()..end, last(end), last(end + IS_TRUE.len()), last(text.len())];
    let words = names::words(fact).into_iter().map(|span| span.start + NOTE.len()..span.end + NOTE.len());
    Passage { spans: whole.into_iter().chain(words).collect(), text }
}

pub(crate) fn features(impression: &Impression) -> Vec<f32> {
    impression[..WHOLE_SPANS].concat()
}

pub(crate) fn word_features(impression: &Impression) -> &[Vec<f32>] {
    &impression[WHOLE_SPANS..]
}

impl Description {
    /// The judge has seen the context and the topic head far more sentences, so both have a say in the category.
    fn read(chances: &Chances, topics: &[f32], mentions: Vec<Mention>) -> Self {
        let both: Vec<f32> = chances[0].iter().zip(topics).map(|(judged, topic)| (judged + topic) / 2.0).collect();
        let kind = ClaimKind::ALL[likeliest(&chances[1])];
        let category = topic::category(&both);
        let is_instruction = kind == ClaimKind::Instruction && !category.is_sensitive();
        let category = if is_instruction { Category::Instructions } else { category };
        // Only an instruction may be given to every chat.
        let is_misfiled = category == Category::Instructions && kind != ClaimKind::Instruction;
        let claim = Claim {
            subject: Whom::ALL[likeliest(&chances[3])],
            kind,
            slot: Slot::ALL.into_iter().zip(&chances[2][1..]).find(|(_, chance)| **chance > SLOT_CHANCE).map(|it| it.0),
            weight: Weight::ALL[likeliest(&chances[4])],
            time: None,
            born: None,
        };
        Self { category: if is_misfiled { Category::Preferences } else { category }, claim, mentions }
    }

    /// The fact with its relative dates spelled out, and the description with its time.
    pub(crate) fn dated(mut self, fact: &str, said_on: Date) -> (String, Self) {
        // A birthday comes round every year.
        let kind = if self.category == Category::Identity { ClaimKind::State } else { self.claim.kind };
        let (text, time) = dates::resolve(fact, said_on, Some(kind));
        self.claim.time = time;
        if self.claim.slot == Some(Slot::Age) {
            let then = time.map_or(said_on, |time| time.first());
            self.claim.born = age(&dates::without_dates(&text)).map(|age| then.year() - i16::from(age));
        }
        (text, self)
    }
}

/// The only number in a fact that gives an age, unless it counts something shorter than years, or is a day of a month.
fn age(fact: &str) -> Option<u8> {
    let words = text::words(fact);
    let is_month = |at: usize| words.get(at).is_some_and(|word| dates::is_month(word.bare()));
    let undated = words.iter().enumerate().filter(|&(at, _)| !is_month(at + 1) && !is_month(at.wrapping_sub(1)));
    let mut numbers = undated.filter_map(|(_, word)| word.bare().parse().ok().or(text::english::number(word.bare())));
    let is_in_years = !words.iter().any(|word| dates::is_short_unit(word.bare()));
    numbers.next().filter(|_| numbers.next().is_none() && is_in_years)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_a_month_is_no_age() {
        let facts = ["Ida's birthday is on 4 March.", "Ida turns 7 on March 4.", "Ida is six.", "Ida is 6 months old."];
        assert_eq!(facts.map(age), [None, Some(7), Some(6), None]);
    }
}
