//! Turns a user's messages into facts: gate, write, verify and describe.
//!
//! Each step takes a whole batch of messages, so that the models run full.

use rosemary_core::text::{self, Span};
use rosemary_core::{ClaimKind, Error, Mention, Message, Result, Source, Step, Verdict};
use rosemary_models::{Cancel, Models};

use crate::appraisal::{self, Appraisal, Description};
use crate::gate::{self, GATE_CHANCE, Gated};
use crate::punctuation::is_question;
use crate::scene::{Scene, Utterance};
use crate::writer::Assignment;
use crate::{companions, kinship, language, quote, topic, writer};

/// Recorded with each source. It rises when reading changes enough that reading old messages again would pay.
pub const VERSION: u32 = 2;

/// A scene none of whose sentences the topic head gives this chance is not shown to the large model.
pub(crate) const GLANCE_CHANCE: f32 = 0.01;
const OWN_LINE_WORDS: usize = 8;
/// Where the gate finds a fact and another's word about as likely, it is not believed.
const BORROWED_MARGIN: f32 = 0.15;
pub(crate) const SUPPORT_CHANCE: f32 = 0.25;
pub(crate) const WORTH_CHANCE: f32 = 0.4;
/// Of the three chances together. The gate's counts by its root, since it has not seen the fact.
const KEEP_CHANCE: f32 = 0.23;
/// Lenient too: the judge of relations decides.
pub(crate) const CHANGE_CHANCE: f32 = 0.1;
/// Out of context a retraction is hard to tell, and the judge of relations has the last word on it.
pub(crate) const RETRACTION_CHANCE: f32 = 0.004;

/// What one part of a message comes to.
#[derive(Default)]
pub struct Reading {
    /// In the order in which they were said.
    pub facts: Vec<Fact>,
    /// Sentences that may tell of an ending, and gave no fact.
    pub endings: Vec<Span>,
    /// Sentences that may take back what was said before.
    pub retractions: Vec<Span>,
    pub dropped: Vec<Verdict>,
    /// Where the next part starts, if there is one.
    pub next_part: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub text: String,
    /// The whole sentence that it came from.
    pub sentence: String,
    /// The user's own words come first.
    pub sources: Vec<Source>,
    pub description: Description,
    /// Why it came this far.
    pub verdict: Verdict,
}

/// A sentence that passed the gate.
struct Chosen {
    span: Span,
    gated: Gated,
}

/// A scene that has such sentences, and the place of its utterance.
struct Open<'a> {
    at: usize,
    scene: Scene<'a>,
    chosen: Vec<Chosen>,
}

impl Open<'_> {
    fn assignment(&self) -> Assignment<'_> {
        let (sentences, chances) = self.chosen.iter().map(|it| (it.span.clone(), it.gated.holds_fact)).unzip();
        Assignment { scene: &self.scene, sentences, chances }
    }
}

pub fn read(models: &dyn Models, utterances: &[Utterance], cancel: &Cancel) -> Result<Vec<Reading>> {
    let mut readings: Vec<Reading> = utterances.iter().map(|_| Reading::default()).collect();
    let open = choose(models, utterances, &mut readings, cancel)?;

    let written = writer::write(models, &Vec::from_iter(open.iter().map(Open::assignment)), cancel)?;
    let questions: Vec<_> = (open.iter().zip(&written))
        .map(|(open, lists)| {
            (open.scene.inquiry(Vec::new()), lists.iter().flat_map(|it| &it.lines).map(String::as_str).collect())
        })
        .collect();
    let appraisals = appraisal::appraise(models, &questions, cancel)?;

    for ((open, lists), appraisals) in open.iter().zip(&written).zip(appraisals) {
        let mut appraisals = appraisals.into_iter();
        for (chosen, list) in open.chosen.iter().zip(lists) {
            let appraised = list.lines.iter().zip(appraisals.by_ref()).collect();
            let reading = &mut readings[open.at];
            // The writer has been taught the gate's question too, and either may be the one to see a fact.
            let gated = Gated {
                holds_fact: chosen.gated.holds_fact.max((chosen.gated.holds_fact + list.chance) / 2.0),
                ..chosen.gated
            };
            let chosen = &Chosen { span: chosen.span.clone(), gated };
            let before = reading.facts.len();
            reading.take_sentence(models, &open.scene, chosen, (appraised, list.ran_on), cancel)?;
            if reading.facts[before..].iter().any(|fact| fact.text == fact.sentence) {
                continue;
            }
            if list.ran_on {
                let reason = "A fact in it could not be put into one line from its own words.";
                reading.drop(&open.scene, &chosen.span, Step::Restate, reason);
            } else if list.lines.is_empty() {
                reading.drop(
                    &open.scene,
                    &chosen.span,
                    Step::Select,
                    "On a closer look, it tells nothing new that will last.",
                );
            }
        }
    }
    readings.iter_mut().for_each(|reading| reading.facts.sort_by_key(|fact| fact.verdict.offset));
    Ok(readings)
}

/// The fact in words that the user asked to have remembered. It is not gated, and nothing of it is left out.
pub fn dictated(models: &dyn Models, message: &Message, span: Span, cancel: &Cancel) -> Result<Fact> {
    let utterance = Utterance::new(message.clone(), Vec::new());
    let (scene, words) = (Scene::new(&utterance, vec![span.clone()]), &message.content[span.clone()]);
    let written = writer::write(
        models,
        &[Assignment { scene: &scene, sentences: vec![span.clone()], chances: Vec::new() }],
        cancel,
    )?;
    let restated = written.iter().flatten().flat_map(|list| list.lines.clone()).collect::<Vec<_>>().join(" ");
    let terms = quote::terms(words);
    let is_whole = !restated.is_empty() && quote::shared(&terms, &restated) == terms.len();
    let candidates = if is_whole { vec![restated.as_str(), words] } else { vec![words] };
    let appraisals = appraisal::appraise(models, &[(scene.inquiry(Vec::new()), candidates.clone())], cancel)?;
    let mut appraised = candidates.into_iter().zip(appraisals.into_iter().flatten());
    let (line, appraisal) = (appraised.find(|(line, it)| it.is_supported >= SUPPORT_CHANCE || *line == words))
        .ok_or_else(|| Error::internal("the judge gave no answer"))?;
    let verdict = Verdict::new(span.start, words, Step::Select, "You asked for it to be remembered.");
    Ok(Fact::new(&scene, &span, span.clone(), line, appraisal.description, verdict))
}

/// The gate. What does not pass is noted in its utterance's reading.
fn choose<'a>(
    models: &dyn Models,
    utterances: &'a [Utterance],
    readings: &mut [Reading],
    cancel: &Cancel,
) -> Result<Vec<Open<'a>>> {
    let mut scenes = Vec::new();
    for (at, (utterance, reading)) in utterances.iter().zip(&mut *readings).enumerate() {
        let own;
        (own, reading.next_part) = utterance.scenes();
        for scene in own {
            if is_plainly_idle(models, &scene, cancel)? {
                let reason = "It is plainly no fact about your life.";
                scene.sentences.iter().for_each(|span| reading.drop(&scene, span, Step::Select, reason));
            } else {
                scenes.push((at, scene));
            }
        }
    }
    let gated = gate::judge(models, &scenes.iter().map(|(_, scene)| scene).collect::<Vec<_>>(), cancel)?;
    let mut open = Vec::new();
    for ((at, scene), gated) in scenes.into_iter().zip(gated) {
        let mut chosen = Vec::new();
        for (span, gated) in scene.sentences.iter().zip(gated) {
            match gate::second_look(models, &scene, span, gated, cancel)? {
                Some((scene, gated)) => {
                    let chosen = Vec::from_iter(readings[at].admit(&scene, span, gated));
                    open.push(Open { at, scene, chosen });
                }
                None => chosen.extend(readings[at].admit(&scene, span, gated)),
            }
        }
        if !chosen.is_empty() {
            open.push(Open { at, scene, chosen });
        }
    }
    Ok(open)
}

/// The topic head sees no context, so it cannot judge a short reply.
fn is_plainly_idle(models: &dyn Models, scene: &Scene, cancel: &Cancel) -> Result<bool> {
    const REPLY_WORDS: usize = 12;
    let sentences: Vec<&str> = scene.sentences.iter().map(|span| &scene.content()[span.clone()]).collect();
    if text::words(sentences[0]).len() <= REPLY_WORDS && !sentences[0].ends_with('?') {
        return Ok(false);
    }
    Ok(topic::chances(models, &sentences, cancel)?.iter().all(|chances| chances[0][1] < GLANCE_CHANCE))
}

impl Reading {
    fn admit(&mut self, scene: &Scene, span: &Span, gated: Gated) -> Option<Chosen> {
        if let Some(language) = language::untrained_in(scene.content(), span) {
            self.drop(scene, span, Step::Segment, format!("Rosemary cannot judge {language}."));
            return None;
        }
        if gated.takes_back >= RETRACTION_CHANCE {
            self.retractions.push(span.clone());
        }
        if gated.is_borrowed > (gated.holds_fact - BORROWED_MARGIN).max(0.5) {
            self.drop(scene, span, Step::Select, "It reads as pasted text, play or supposition, not as your own word.");
            return None;
        }
        if gated.holds_fact < GATE_CHANCE {
            self.endings.extend((gated.tells_change >= CHANGE_CHANCE).then(|| span.clone()));
            self.drop(
                scene,
                span,
                Step::Select,
                format!("It is unlikely to hold a lasting fact ({}).", percent(gated.holds_fact)),
            );
            return None;
        }
        Some(Chosen { span: span.clone(), gated })
    }

    /// Keeps what is verified of the lines written for a sentence, and of those that the writer should have written.
    fn take_sentence(
        &mut self,
        models: &dyn Models,
        scene: &Scene,
        chosen: &Chosen,
        (appraised, was_defeated): (Vec<(&String, Appraisal)>, bool),
        cancel: &Cancel,
    ) -> Result<()> {
        let (before, sentence) = (self.facts.len(), &scene.content()[chosen.span.clone()]);
        let supported = appraised.iter().filter(|(_, it)| it.is_supported >= SUPPORT_CHANCE);
        let mut introduced: Vec<Mention> = supported.flat_map(|(_, it)| it.description.mentions.clone()).collect();
        introduced.retain(|mention| !mention.is_nameless() && kinship::is_told(mention, sentence));
        for (line, appraisal) in appraised {
            match kinship::without_guess(models, (scene, sentence), line, &appraisal.description.mentions, cancel)? {
                Some(plain) => self.appraise(models, scene, chosen, &[plain], cancel)?,
                None if may_be_overlooked(scene, chosen, &appraisal) => {
                    let nearer = Scene::new(scene.utterance, vec![chosen.span.clone()]);
                    self.appraise(models, &nearer, chosen, std::slice::from_ref(line), cancel)?;
                }
                None => self.take(scene, chosen, line, appraisal),
            }
        }
        let (gave_none, is_english) = (self.facts.len() == before, writer::is_english(scene, &chosen.span));
        // "I sold my car" must not be made to say that the user has one.
        if gave_none && chosen.gated.tells_change >= CHANGE_CHANCE {
            self.endings.push(chosen.span.clone());
        } else if gave_none && was_defeated && !is_english {
            // In another language a fact is in the first person, so a short sentence may stand as it is.
            let is_short = text::words(sentence).len() <= OWN_LINE_WORDS && !is_question(sentence);
            self.appraise(models, scene, chosen, &Vec::from_iter(is_short.then(|| sentence.to_owned())), cancel)?;
        } else if is_english {
            let facts = Vec::from_iter(self.facts[before..].iter().map(|it| &it.description));
            self.appraise(models, scene, chosen, &companions::lines(&facts), cancel)?;
        }
        if is_english && chosen.gated.tells_change < 0.5 {
            let facts = Vec::from_iter(self.facts[before..].iter().map(|it| &it.description));
            self.appraise(models, scene, chosen, &companions::left_out(&introduced, &facts), cancel)?;
        }
        // An instruction goes to every chat, and one that follows from a sensitive fact gives that away.
        let descriptions = &mut self.facts[before..].iter_mut().map(|it| &mut it.description).collect::<Vec<_>>();
        if let Some(sensitive) = descriptions.iter().map(|it| it.category).find(|it| it.is_sensitive()) {
            let instructions = descriptions.iter_mut().filter(|it| it.claim.kind == ClaimKind::Instruction);
            instructions.for_each(|it| it.category = sensitive);
        }
        Ok(())
    }

    /// For lines that code has made from the writer's.
    fn appraise(
        &mut self,
        models: &dyn Models,
        scene: &Scene,
        chosen: &Chosen,
        lines: &[String],
        cancel: &Cancel,
    ) -> Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        let question = (scene.inquiry(Vec::new()), lines.iter().map(String::as_str).collect());
        let appraisals = appraisal::appraise(models, &[question], cancel)?.into_iter().flatten();
        lines.iter().zip(appraisals).for_each(|(line, appraisal)| self.take(scene, chosen, line, appraisal));
        Ok(())
    }

    /// Keeps a line if it is verified.
    fn take(&mut self, scene: &Scene, chosen: &Chosen, line: &str, appraisal: Appraisal) {
        let span = &chosen.span;
        if let Some(fault) = fault(scene, chosen, line, &appraisal) {
            return self.drop(scene, span, Step::Verify, format!("“{line}” {fault}."));
        }
        let quote = quote::narrowest(scene.content(), span, line);
        let (holds, supported) = (percent(chosen.gated.holds_fact), percent(appraisal.is_supported));
        let reason = format!("It is likely to hold a lasting fact ({holds}), and supports this one ({supported}).");
        let verdict = Verdict::new(quote.start, &scene.content()[quote.clone()], Step::Verify, reason);
        self.facts.push(Fact::new(scene, span, quote, line, appraisal.description, verdict));
    }

    fn drop(&mut self, scene: &Scene, span: &Span, step: Step, reason: impl Into<String>) {
        self.dropped.push(Verdict::new(span.start, &scene.content()[span.clone()], step, reason));
    }
}

/// The verifier is asked at the end of a scene, and loses sight of a sentence that lies far back in it. Where the gate
/// was certain, it is asked again, with what follows the sentence cut short.
fn may_be_overlooked(scene: &Scene, chosen: &Chosen, appraisal: &Appraisal) -> bool {
    const FAR_BYTES: usize = 400;
    const CERTAIN_CHANCE: f32 = 0.9;
    let is_far_back = scene.sentences.last().is_some_and(|last| last.end > chosen.span.end + FAR_BYTES);
    let lacks_only_support = appraisal.is_supported < SUPPORT_CHANCE && appraisal.is_worth_keeping >= WORTH_CHANCE;
    is_far_back && lacks_only_support && chosen.gated.holds_fact >= CERTAIN_CHANCE
}

/// Why a line is not to be kept, as the end of a sentence.
fn fault(scene: &Scene, chosen: &Chosen, line: &str, appraisal: &Appraisal) -> Option<String> {
    /// A longer sentence says something itself, and is no mere "yes" or "I have none".
    const ASSENT_TERMS: usize = 4;
    /// A fact with none of the user's own words needs more than the gate's leniency.
    const ASSENT_CHANCE: f32 = 0.2;
    const PLAINLY_PASSING: f32 = 0.1;
    let sentence = &scene.content()[chosen.span.clone()];
    let is_cut = [text::SECRET, text::ERASED, text::DELETED]
        .iter()
        .any(|mark| scene.content().contains(mark) && line.contains(mark.trim_matches(['[', ']'])));
    let most_terms = if scene.utterance.last_heard().is_some() { ASSENT_TERMS } else { 1 };
    let could_lean = text::terms(sentence).len() <= most_terms && chosen.gated.holds_fact >= ASSENT_CHANCE;
    let Appraisal { is_supported, mut is_worth_keeping, .. } = *appraisal;
    // Whether an order is meant to last shows in its sentence, and holds for each of the sentence's orders.
    // But the gate may be sure of another of its facts, so it cannot outvote a plain no.
    if appraisal.description.claim.kind == ClaimKind::Instruction && is_worth_keeping >= PLAINLY_PASSING {
        is_worth_keeping = (is_worth_keeping + chosen.gated.holds_fact) / 2.0;
    }
    if is_cut {
        Some("is about a credential or erased words".into())
    } else if quote::shared(&quote::terms(line), sentence) == 0 && !could_lean {
        Some("takes nothing from this sentence".into())
    } else if is_supported < SUPPORT_CHANCE {
        Some(format!("is unlikely to be what you said of your life ({})", percent(is_supported)))
    } else if is_worth_keeping < WORTH_CHANCE {
        Some(format!("is unlikely to matter later ({})", percent(is_worth_keeping)))
    } else {
        let together = chosen.gated.holds_fact.sqrt() * is_supported * is_worth_keeping;
        (together < KEEP_CHANCE).then(|| format!("is too doubtful, all told ({})", percent(together)))
    }
}

impl Fact {
    fn new(
        scene: &Scene,
        sentence: &Span,
        quote: Span,
        line: &str,
        description: Description,
        verdict: Verdict,
    ) -> Self {
        let (message, content) = (&scene.utterance.message, scene.content());
        let own = Source::new(message.id, content[quote].to_owned(), VERSION);
        let sources = [own].into_iter().chain(leaned_on(scene.utterance, &content[sentence.clone()], line)).collect();
        let (mut text, description) = match description.claim.kind {
            // "From today" is part of what an instruction says, and no date of it.
            ClaimKind::Instruction => (line.to_owned(), description),
            _ => description.dated(line, message.said_on),
        };
        if let Some(year) = description.claim.born.filter(|_| writer::is_english(scene, sentence)) {
            text = format!("{} (born about {year}).", text.trim_end_matches('.'));
        }
        if let Some(name) = &message.name {
            let users = text::words(&text).into_iter().filter(|word| word.bare() == "user" && word.is_capitalised());
            text =
                text::replace(&text, users.map(|word| word.span.start..word.span.start + "User".len()).collect(), name);
        }
        Self { text, sentence: content[sentence.clone()].to_owned(), sources, description, verdict }
    }
}

/// The words of a turn just before, where a fact is more theirs than its own sentence's: a "yes", or a correction.
fn leaned_on(utterance: &Utterance, sentence: &str, fact: &str) -> Option<Source> {
    let terms = quote::terms(fact);
    let turns = utterance.speakers_last().into_iter().chain(utterance.last_heard());
    let sentences = turns.flat_map(|turn| text::sentences(&turn.content).into_iter().map(move |span| (turn, span)));
    let shared = |(turn, span): &(&Message, Span)| quote::shared(&terms, &turn.content[span.clone()]);
    let (turn, span) = sentences.max_by_key(shared).filter(|best| shared(best) > quote::shared(&terms, sentence))?;
    Some(Source::new(turn.id, turn.content[quote::narrowest(&turn.content, &span, fact)].to_owned(), VERSION))
}

fn percent(chance: f32) -> String {
    format!("{:.0}%", 100.0 * chance)
}
