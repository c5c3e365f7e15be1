//! Makes each head's examples from the training files, with the features that the head reads in use.

use std::path::Path;

use rosemary_core::text::Span;
use rosemary_core::{Category, Result};
use rosemary_models::{Cancel, Embedder, Embedding, Impression, Inquiry, Models, Primer};
use sha2::{Digest, Sha256};

use super::cache::Cache;
use super::chats::{self, Label, Labelled, Mark, Note, Sentence};
use super::example::{self, Example, Line, named, optional};
use crate::error::model_error;
use crate::heads::Heads;
use crate::intent::Aim;
use crate::relation::{self, Class, Comparison};
use crate::scene::{self, Scene};
use crate::{appraisal, gate, names, question, topic};

pub struct Sources<'a> {
    pub models: &'a dyn Models,
    pub training: &'a Path,
    pub cache: &'a Path,
}

impl Sources<'_> {
    pub fn consider(&self, primer: Primer, inquiries: &[Inquiry]) -> Result<Vec<Vec<Impression>>> {
        Cache::open(self.cache, primer)?.consider(self.models, primer, inquiries)
    }

    /// One reading of a message serves the gate's question and those about its notes.
    pub fn of_chats(&self, heads: Heads) -> Result<Vec<Example>> {
        let messages = chats::read(&self.training.join("chats"))?;
        let scenes: Vec<(&Labelled, Scene)> =
            messages.iter().flat_map(|it| it.utterance.scenes().0.into_iter().map(move |scene| (it, scene))).collect();
        let inquiry = |(message, scene): &(&Labelled, Scene)| {
            let questions = notes(message, scene).map(|note| appraisal::question(&note.text));
            // With no bookmark, since those of all the scenes would not fit in memory.
            Inquiry::new(scene.passage(), [gate::question()].into_iter().chain(questions).collect())
        };
        let impressions = self.consider(scene::PRIMER, &scenes.iter().map(inquiry).collect::<Vec<_>>())?;

        let mut examples = Vec::new();
        for ((message, scene), impressions) in scenes.iter().zip(impressions) {
            let mut add = |text: &str, features: Vec<f32>, classes: Vec<Option<usize>>| {
                let text = format!("{text} <= {:?}", scene.passage().text);
                examples.push(Example { group: message.writer.clone(), text, features, classes });
            };
            if heads == Heads::Gate {
                for (span, features) in scene.sentences.iter().zip(gate::features(&impressions)) {
                    add(&scene.content()[span.clone()], features, gate_classes(message, span));
                }
                continue;
            }
            for (note, impression) in notes(message, scene).zip(&impressions[2..]) {
                let features = appraisal::features(impression);
                match (heads, &note.label) {
                    (Heads::Verify, Label::Kept { .. }) => add(&note.text, features, vec![Some(1), Some(1)]),
                    (Heads::Verify, Label::Trivial) => add(&note.text, features, vec![Some(1), Some(0)]),
                    (Heads::Verify, Label::Untrue) => add(&note.text, features, vec![Some(0), None]),
                    (Heads::Describe, Label::Kept { classes, .. }) => {
                        add(&note.text, features, classes.map(Some).into())
                    }
                    (Heads::Names, Label::Kept { marks, .. }) => {
                        for (word, features) in
                            names::words(&note.text).iter().zip(appraisal::word_features(impression))
                        {
                            let text = format!("{} in {}", &note.text[word.clone()], note.text);
                            add(&text, features.clone(), name_classes(marks, word));
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(examples)
    }

    /// Messages of a few unrelated sentences. Without them the gate learns that a tidy run of facts is pasted.
    pub fn of_joined_sentences(&self) -> Result<Vec<Example>> {
        const ONE_IN: u8 = 8;
        let mut lines = example::lines(&self.training.join("sentences"), "tsv")?;
        lines.retain(|line| Sha256::digest(&line.text)[1].is_multiple_of(ONE_IN));
        let (mut messages, mut lengths) = (Vec::new(), [3, 1, 4, 2].into_iter().cycle());
        for mut rest in lines.chunk_by(|a, b| a.writer() == b.writer()) {
            while let Some(some) = rest.split_off(..lengths.next().unwrap_or(1).min(rest.len()).max(1)) {
                let sentences = some.iter().map(fields).collect::<Result<Vec<[&str; 2]>>>()?;
                messages.push((sentences.iter().map(|it| it[1]).collect::<Vec<_>>().join(" "), sentences));
            }
        }
        let utterances =
            messages.iter().map(|(text, _)| chats::utterance(text, Vec::new())).collect::<Result<Vec<_>>>()?;
        let scene = |(utterance, (_, sentences)): (_, &(String, Vec<[&str; 2]>))| {
            let span = |start: &mut usize, [_, text]: &[&str; 2]| {
                *start += text.len() + 1;
                Some(*start - text.len() - 1..*start - 1)
            };
            Scene::new(utterance, sentences.iter().scan(0, span).collect())
        };
        let inquiries: Vec<Inquiry> = utterances
            .iter()
            .zip(&messages)
            .map(|it| Inquiry::new(scene(it).passage(), vec![gate::question()]))
            .collect();
        let impressions = self.consider(scene::PRIMER, &inquiries)?;
        let example = |([category, text], features): (&[&str; 2], _)| {
            let holds_fact = *category != "-";
            let classes = vec![Some(holds_fact.into()), holds_fact.then_some(0), None, holds_fact.then_some(0)];
            Example { group: "sentences".into(), text: (*text).into(), features, classes }
        };
        let sentences = messages.iter().flat_map(|(_, sentences)| sentences);
        Ok(sentences.zip(impressions.iter().flat_map(|all| gate::features(all))).map(example).collect())
    }

    pub fn of_pairs(&self) -> Result<Vec<Example>> {
        let lines = example::lines(&self.training.join("pairs"), "tsv")?;
        let (mut comparisons, mut classes) = (Vec::<Comparison>::new(), Vec::new());
        for line in &lines {
            let [label, earlier, words, fact] = fields(line)?;
            let fact = Some(fact).filter(|&fact| fact != "-");
            classes.push(named::<Class>(label).ok_or_else(|| line.fault())? as usize);
            match comparisons.last_mut().filter(|last| (last.words, last.fact) == (words, fact)) {
                Some(last) => last.earlier.push(earlier),
                None => comparisons.push(Comparison { words, sequel: "", fact, earlier: vec![earlier] }),
            }
        }
        let impressions =
            self.consider(relation::PRIMER, &comparisons.iter().map(relation::inquiry).collect::<Vec<_>>())?;
        let features = impressions.iter().flat_map(|all| &all[1..]).map(relation::features);
        let example = |((line, class), features): ((&Line, usize), _)| Example {
            group: line.writer(),
            text: line.text.clone(),
            features,
            classes: vec![Some(class)],
        };
        Ok(lines.iter().zip(classes).zip(features).map(example).collect())
    }

    /// The topic head also learns from the chats: their sentences, and their facts as memories word them.
    pub fn of_sentences(&self) -> Result<Vec<Example>> {
        let mut labelled: Vec<(String, Vec<Option<usize>>)> = Vec::new();
        for line in example::lines(&self.training.join("sentences"), "tsv")? {
            let [category, text] = fields(&line)?;
            let category = optional::<Category>(category).ok_or_else(|| line.fault())?;
            labelled.push((text.into(), vec![Some(category.is_some().into()), category.map(|it| it as usize)]));
        }
        for message in chats::read(&self.training.join("chats"))? {
            for sentence in message.sentences {
                // Only its context shows that a borrowed sentence is no fact.
                if !sentence.is_borrowed {
                    let text = message.utterance.message.content[sentence.span.clone()].into();
                    labelled.push((text, vec![Some(sentence.holds_fact().into()), None]));
                }
                for note in sentence.notes {
                    if let Label::Kept { classes, .. } = note.label {
                        labelled.push((note.text, vec![None, Some(classes[0])]));
                    }
                }
            }
        }
        let texts: Vec<&str> = labelled.iter().map(|(text, _)| text.as_str()).collect();
        let features = topic::features(self.models, &texts, &Cancel::default())?;
        Ok(labelled.into_iter().zip(features).map(by_fifths).collect())
    }

    pub fn of_intents(&self, heads: Heads) -> Result<Vec<Example>> {
        let mut labelled = Vec::new();
        for line in example::lines(&self.training.join("intents"), "tsv")? {
            let [purpose, category, text] = fields(&line)?;
            let classes = named::<Aim>(purpose).zip(optional::<Category>(category)).ok_or_else(|| line.fault())?;
            labelled.push((text.to_owned(), vec![Some(classes.0 as usize), classes.1.map(|it| it as usize)]));
        }
        let (texts, cancel): (Vec<&str>, _) = (labelled.iter().map(|it| it.0.as_str()).collect(), &Cancel::default());
        let features = match heads {
            Heads::Queries => question::of_the_user(self.models, Embedder::English, &texts, cancel)?,
            _ => self.models.embed(Embedder::Multilingual, Embedding::Query, &texts, cancel).map_err(model_error)?,
        };
        Ok(labelled.into_iter().zip(features).map(by_fifths).collect())
    }
}

/// For files that do not name their writer.
fn by_fifths(((text, classes), features): ((String, Vec<Option<usize>>), Vec<f32>)) -> Example {
    let group = if Sha256::digest(&text)[0].is_multiple_of(5) { "a fifth" } else { "" };
    Example { group: group.into(), text, features, classes }
}

pub fn fields<const N: usize>(line: &Line) -> Result<[&str; N]> {
    line.text.split('\t').collect::<Vec<_>>().try_into().map_err(|_| line.fault())
}

fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

fn notes<'a>(message: &'a Labelled, scene: &'a Scene) -> impl Iterator<Item = &'a Note> {
    let is_shown = |sentence: &&Sentence| scene.sentences.iter().any(|span| overlap(span, &sentence.span));
    message.sentences.iter().filter(is_shown).flat_map(|sentence| &sentence.notes)
}

/// Where the splitter cuts a labelled sentence in two, it is not known which piece a "yes" belongs to.
fn gate_classes(message: &Labelled, span: &Span) -> Vec<Option<usize>> {
    let labelled = || message.sentences.iter().filter(|sentence| overlap(&sentence.span, span));
    let class = |holds: fn(&Sentence) -> bool| match labelled().find(|sentence| holds(sentence)) {
        Some(sentence) => (2 * span.len() > sentence.span.len()).then_some(1),
        None => Some(0),
    };
    vec![
        class(Sentence::holds_fact),
        class(|it| it.is_borrowed),
        class(|it| it.tells_change),
        class(|it| it.takes_back),
    ]
}

/// Only a person or an animal that follows another can be the same as it.
fn name_classes(marks: &[Mark], word: &Span) -> Vec<Option<usize>> {
    let Some(at) = marks.iter().position(|mark| overlap(&mark.span, word)) else { return vec![Some(0), None] };
    let follows = marks[at].tag.is_living() && marks[..at].iter().any(|mark| mark.tag.is_living());
    let tag = names::Tag::ALL.iter().position(|&tag| tag == marks[at].tag);
    vec![tag.map(|tag| tag + 1), follows.then_some(marks[at].is_same.into())]
}
