//! The examples of the chat's heads: what a message is for, what an order is about, which notes bear on a message, and
//! what a question takes for granted.

use rosemary_core::text::{self, Span};
use rosemary_core::{Category, Result};
use rosemary_models::Inquiry;

use super::example::{self, Example, Line, named, optional};
use super::examples::{Sources, fields};
use crate::chat::{Purpose, Working, bearing, order, premise, purpose};

/// A line of `purposes/`.
struct Message {
    writer: String,
    purpose: Purpose,
    classes: Vec<Option<usize>>,
    text: String,
    /// What an order is about.
    about: Vec<Span>,
}

fn message(line: &Line) -> Result<Message> {
    let [purpose, working, category, flags, marked] = fields(line)?;
    let labels = named::<Purpose>(purpose).zip(optional::<Working>(working)).zip(optional::<Category>(category));
    let ((purpose, working), category) = labels.ok_or_else(|| line.fault())?;
    let flag = |letter: char| Some(flags.contains(letter).into());
    let classes = vec![
        Some(purpose as usize),
        working.map(|it| it as usize),
        category.map(|it| it as usize),
        flag('f'),
        flag('p'),
    ];
    let (text, about) = if purpose.is_order() { unbracketed(marked) } else { (marked.into(), Vec::new()) };
    Ok(Message { writer: line.writer(), purpose, classes, text, about })
}

fn messages(sources: &Sources) -> Result<Vec<Message>> {
    example::lines(&sources.training.join("purposes"), "tsv")?.iter().map(message).collect()
}

pub fn purposes(sources: &Sources) -> Result<Vec<Example>> {
    let messages = messages(sources)?;
    let inquiries: Vec<Inquiry> = messages.iter().map(|it| purpose::inquiry(&it.text)).collect();
    let features = sources.consider(purpose::PRIMER, &inquiries)?.into_iter().map(|all| all[0].concat());
    let example =
        |(it, features): (Message, _)| Example { group: it.writer, text: it.text, features, classes: it.classes };
    Ok(messages.into_iter().zip(features).map(example).collect())
}

pub fn ordered_words(sources: &Sources) -> Result<Vec<Example>> {
    let (mut orders, mut examples) = (messages(sources)?, Vec::new());
    orders.retain(|message| message.purpose.is_order());
    let inquiries: Vec<Inquiry> = orders.iter().map(|it| order::inquiry(&it.text)).collect();
    for (message, impressions) in orders.iter().zip(sources.consider(purpose::PRIMER, &inquiries)?) {
        for (word, features) in text::words(&message.text).iter().zip(order::features(&impressions)) {
            let text = format!("{} <= {}", word.text, message.text);
            let class = message.about.first().is_some_and(|about| about.contains(&word.span.start));
            examples.push(Example { group: message.writer.clone(), text, features, classes: vec![Some(class.into())] });
        }
    }
    Ok(examples)
}

pub fn bearings(sources: &Sources) -> Result<Vec<Example>> {
    let lines = example::lines(&sources.training.join("bearings"), "txt")?;
    let (mut inquiries, mut examples) = (Vec::new(), Vec::new());
    let blocks: Vec<&[Line]> = lines.chunk_by(|_, next| !next.text.starts_with('?')).collect();
    for (at, block) in blocks.iter().enumerate() {
        let (message, mut notes) = (block[0].text.strip_prefix("? ").ok_or_else(|| block[0].fault())?, Vec::new());
        for line in &block[1..] {
            let (mark, note) = line.text.split_once(' ').ok_or_else(|| line.fault())?;
            let class = ["-", "+"].iter().position(|it| *it == mark).ok_or_else(|| line.fault())?;
            let text = format!("{note} <= {message}");
            examples.push(Example { group: line.writer(), text, features: Vec::new(), classes: vec![Some(class)] });
            notes.push(note);
        }
        for line in strangers(&blocks, at) {
            let (note, group) = (&line.text["+ ".len()..], block[0].writer());
            let text = format!("{note} <= {message}");
            examples.push(Example { group, text, features: Vec::new(), classes: vec![Some(0)] });
            notes.push(note);
        }
        inquiries.push(bearing::inquiry(message, &notes));
    }
    let impressions = sources.consider(bearing::PRIMER, &inquiries)?;
    let features = impressions.iter().flat_map(|all| bearing::features(all));
    Ok(examples.into_iter().zip(features).map(|(example, features)| Example { features, ..example }).collect())
}

/// Notes that answer other messages, and share no word with this one. Without them the head learns what an answer looks
/// like, whatever was asked.
fn strangers<'a>(blocks: &[&'a [Line]], at: usize) -> impl Iterator<Item = &'a Line> {
    const EACH: usize = 3;
    const STRIDE: usize = 53;
    let own: Vec<String> = blocks[at].iter().flat_map(|line| text::terms(&line.text)).collect();
    let is_strange = move |line: &&Line| {
        text::terms(&line.text).iter().all(|term| term == "user" || term == "+" || !own.contains(term))
    };
    let others = (1..blocks.len()).filter_map(move |step| {
        let answers: Vec<&Line> =
            blocks[(at + STRIDE * step) % blocks.len()].iter().filter(|it| it.text.starts_with("+ ")).collect();
        answers.get(step % answers.len().max(1)).copied()
    });
    others.filter(is_strange).take(EACH)
}

pub fn premises(sources: &Sources) -> Result<Vec<Example>> {
    let lines = example::lines(&sources.training.join("premises"), "txt")?;
    let (mut inquiries, mut examples) = (Vec::new(), Vec::new());
    for block in lines.chunk_by(|line, next| line.text.starts_with('=') || next.text.starts_with('?')) {
        let notes: Vec<&str> = block.iter().map_while(|line| line.text.strip_prefix("= ")).collect();
        let mut questions = Vec::new();
        for line in &block[notes.len()..] {
            let marked = line.text.strip_prefix("? ").ok_or_else(|| line.fault())?;
            let (question, untold) = unbracketed(marked);
            for word in premise::new_words(&question, &notes) {
                let text = format!("{} <= {marked} <= {notes:?}", &question[word.clone()]);
                let classes = vec![Some(untold.iter().any(|span| span.contains(&word.start)).into())];
                examples.push(Example { group: line.writer(), text, features: Vec::new(), classes });
            }
            questions.push(question);
        }
        inquiries.push(premise::inquiry(&notes, &Vec::from_iter(questions.iter().map(String::as_str))));
    }
    let impressions = sources.consider(premise::PRIMER, &inquiries)?;
    let features = impressions.iter().flat_map(|all| &all[1..]).flat_map(premise::features);
    Ok(examples.into_iter().zip(features).map(|(example, features)| Example { features, ..example }).collect())
}

/// The text without its brackets, and the stretches that were in them.
fn unbracketed(marked: &str) -> (String, Vec<Span>) {
    let (mut text, mut spans) = (String::new(), Vec::new());
    for (at, piece) in marked.split(['[', ']']).enumerate() {
        spans.extend((at % 2 == 1).then(|| text.len()..text.len() + piece.len()));
        text.push_str(piece);
    }
    (text, spans)
}
