//! The examples of the chat's heads: what a message is for, what an order is about, and what a question takes for
//! granted.

use rosemary_core::text::{self, Span};
use rosemary_core::{Category, Result};
use rosemary_models::Inquiry;

use super::example::{self, Example, Line, named, optional};
use super::examples::{Sources, fields};
use crate::chat::{Purpose, Working, order, premise, purpose};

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
