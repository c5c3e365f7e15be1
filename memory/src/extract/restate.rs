//! Puts each chosen clause as a first-person statement: by rule where that is safe, else by the chat model,
//! which may use only the words of the source.

use rosemary_models::{Bounded, Cancel, Models, Speaker, Turn};

use super::context::Context;
use super::heads::labels;
use super::select::{Candidate, KEEP_CHANCE, SURE_CHANCE, unlikely};
use super::{Reading, grammar, statement, verify};
use crate::text::{self, english};
use crate::{Result, Step, Verdict};

const HOLD_CHANCE: f32 = 0.7;

const TASK: &str = "Rewrite the last line as one statement of fact about the writer, in the first person. \
    Leave out any question or request. Say who or what each pronoun stands for. Keep all names, numbers and dates.";

const EXAMPLES: [(&str, &str); 10] = [
    (
        "Text: Which boots would suit my walk along the Pennine Way in June?",
        "I am planning a walk along the Pennine Way in June.",
    ),
    (
        "Before: My cousin Ilse is visiting.\nText: She breeds alpacas in Tyrol.",
        "My cousin Ilse breeds alpacas in Tyrol.",
    ),
    ("Question: What is your parrot called?\nText: Admiral.", "My parrot is called Admiral."),
    (
        "Question: I keep a tortoise. How old is it?\nText: about ninety, believe it or not",
        "My tortoise is about ninety.",
    ),
    ("Text: 52, beekeeper, two kids", "I am 52, a beekeeper with two kids."),
    ("Text: As a night porter with two teenagers, how can I sleep better?", "I am a night porter with two teenagers."),
    (
        "Before: I need to tune my banjo.\nText: I got it from a pawn shop last week.",
        "I got my banjo from a pawn shop last week.",
    ),
    ("Text: Suggest some games for my 4-year-old nephew Tariq.", "I have a 4-year-old nephew Tariq."),
    ("Question: Do you have a garden?\nText: No, just a balcony.", "I do not have a garden, just a balcony."),
    ("Text: Can you find a case for the Kobo Libra that I bought on Friday?", "I bought the Kobo Libra on Friday."),
];

/// Beside the source's own words, the model may write these.
const FUNCTION_WORDS: &str = "I My my me am is are was were have has had do does a an the and of in on at to for with from who called named planning as";

pub struct Restated {
    pub candidate: Candidate,
    pub statement: String,
    /// The model's statement failed its checks, and the user's own clause does not stand alone.
    pub is_doubtful: bool,
    pub verdict: Verdict,
}

/// A candidate that turns out to hold no fact is noted in its reading.
pub fn restate(
    models: &dyn Models,
    candidates: Vec<Candidate>,
    readings: &mut [Reading],
    cancel: &Cancel,
) -> Result<Vec<Restated>> {
    let by_rule =
        |candidate: &Candidate| statement::by_rule(&candidate.reading, candidate.label.category, &candidate.correction);
    let needs_model = |candidate: &Candidate| candidate.context != Context::None || by_rule(candidate).is_none();
    let hard: Vec<&Candidate> = candidates.iter().filter(|candidate| needs_model(candidate)).collect();

    let answers =
        models.complete(&examples(), &hard.iter().map(|candidate| request(candidate)).collect::<Vec<_>>(), cancel)?;
    let verified = verify::verify(models, &hard, answers, cancel)?;
    let mut labels =
        labels(models, &verified.iter().flatten().map(String::as_str).collect::<Vec<_>>(), cancel)?.into_iter();
    let mut written =
        verified.into_iter().map(|statement| statement.and_then(|statement| Some((statement, labels.next()?))));

    let mut restated = Vec::new();
    for mut candidate in candidates {
        let from_model = if needs_model(&candidate) { written.next().flatten() } else { None };
        let verdict = |step, reason: &str| Verdict::new(candidate.offset, &candidate.quote, step, reason);
        let (statement, is_doubtful, verdict) = match (from_model, by_rule(&candidate)) {
            (Some((statement, label)), _) if label.keep >= KEEP_CHANCE => {
                let verdict =
                    verdict(Step::Verify, "The model restated it in your words, and that passed every check.");
                candidate.label = label;
                (statement, false, verdict)
            }
            (_, Some(statement)) if candidate.context == Context::None || candidate.label.keep >= KEEP_CHANCE => {
                let reason = match candidate.leans_on {
                    Some(_) if candidate.correction.is_stated => "It corrects what you said before.",
                    Some(_) => "It agrees with what the assistant said of you.",
                    None => "It states a lasting fact, which is kept in your own words.",
                };
                (statement, false, verdict(Step::Restate, reason))
            }
            (_, None) if let Some(statement) = statement::presupposed(&candidate.reading) => {
                (statement, false, verdict(Step::Restate, "What it takes for granted about you is kept."))
            }
            (None, None) if is_worth_holding(&candidate) => {
                let own = match grammar::is_question(&candidate.reading) {
                    true => candidate.reading.clone(),
                    false => statement::tidy(&candidate.reading, &candidate.correction),
                };
                let reason = "No restatement passed the checks, so your own words are held for review.";
                (grammar::capitalise(&own), true, verdict(Step::Verify, reason))
            }
            (written, _) => {
                let chance = written.map_or(candidate.label.keep, |(_, label)| label.keep);
                readings[candidate.utterance].dropped.push(verdict(Step::Restate, &unlikely(chance)));
                continue;
            }
        };
        restated.push(Restated { candidate, statement, is_doubtful, verdict });
    }
    Ok(restated)
}

/// Words that do not stand alone cost the user a review, so they need more than an even chance.
fn is_worth_holding(candidate: &Candidate) -> bool {
    let is_own = text::words(&candidate.reading).iter().any(|word| grammar::is_first_person(&word.folded));
    let asks_of_the_assistant =
        grammar::is_question(&candidate.reading) && text::fold(&candidate.reading).contains("have you ");
    !asks_of_the_assistant && candidate.label.keep >= if is_own { HOLD_CHANCE } else { SURE_CHANCE }
}

fn examples() -> Vec<Turn> {
    let pairs =
        EXAMPLES.iter().flat_map(|&(text, fact)| [Turn::new(Speaker::User, text), Turn::new(Speaker::Assistant, fact)]);
    std::iter::once(Turn::new(Speaker::System, TASK)).chain(pairs).collect()
}

fn request(candidate: &Candidate) -> Bounded {
    let line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'");
    let reading = line(&candidate.reading);
    let (lead, context) = match &candidate.context {
        Context::None => (String::new(), String::new()),
        Context::Earlier(earlier) => (format!("Before: {}\n", line(earlier)), line(earlier)),
        Context::Question(question) => (format!("Question: {}\n", line(question)), line(question)),
    };
    let mut words: Vec<String> = FUNCTION_WORDS.split(' ').map(str::to_owned).collect();
    for source in [&context, &reading] {
        // Whole pieces keep "8-year-old" and "$40" writable.
        words.extend(source.split(' ').map(|piece| piece.trim_end_matches(['.', ',', '?', '!', ';', ':']).to_owned()));
        for word in text::words(source) {
            words.extend([word.text.trim_end_matches("'s").to_owned(), word.text.to_owned()]);
            if word.span.start == 0 || english::is_function_word(&word.folded) {
                words.push(word.folded.clone());
            }
            if english::is_plain_verb(&word.folded) {
                words.push(english::third_person(&word.folded));
            }
            if english::is_negation(&word.folded) || word.folded == "nope" {
                words.push("not".into());
            }
        }
    }
    // Left in, a stand-in is copied instead of what it stands for.
    let said = text::words(&reading);
    let stands_in = |word: &str| {
        matches!(candidate.context, Context::Earlier(_))
            && (0..said.len()).any(|at| said[at].folded == word && grammar::is_stand_in(&said, at))
    };
    words.retain(|word| !matches!(text::fold(word).as_str(), "" | "you" | "your") && !stands_in(word));
    words.sort();
    words.dedup();
    Bounded { text: format!("{lead}Text: {reading}"), words, suffixes: [".", ",", "'s"].map(str::to_owned).into() }
}
