//! "Remember that…" and "Forget that…". Rosemary answers these itself, so that it claims only what it did.

use std::sync::LazyLock;

use regex::Regex;

use crate::engine::Engine;
use crate::queue::Learner;
use crate::text::{self, Span, english};
use crate::vault::{Job, Subject};
use crate::{
    Cancel, Error, ErrorCode, Id, Memory, Message, Result, Role, Scope, Search, State, extract, recall, reconcile,
};

/// The most memories that are offered for deletion.
const OFFERED: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// The rest of the first sentence.
    Remember(Span),
    /// What to look for. It is empty for a bare "Forget that", which means the message before.
    Forget(String),
}

impl Order {
    pub fn read(message: &str) -> Option<Self> {
        const PLEASE: &str = r"(?ix)^\W*(?:(?:please|ok(?:ay)?|oh|hey|also|and|actually|rosemary)\W+)*";
        static REMEMBER: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(&format!(
                r"{PLEASE}(?:remember|don['’]?t\ forget)(?:(?:\ this|\ that)?\s*:\s*|,\ |\ that\ |\ (?<own>I|my|we|our)\b)"
            ))
        });
        /// "Remember that café I liked" opens a story.
        static REMINISCES: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"^\p{Ll}+ (?:I|i|we|you|when|where)\b"));
        static FORGET: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(&format!(
                r"{PLEASE}(?:(?:can|could|would)\ you\ (?:please\ )?|I\ want\ you\ to\ )?
                  (?: (?:forget|delete|erase|remove)\ (?:(?:everything|anything|all|what)\ (?:that\ )?(?:(?:I|you)\ (?:know|remember|said|told\ you)\ )?
                        |(?:the|that|your|any)\ memor(?:y|ies)\ )(?:about|of|that)\b
                    | forget\ (?:that\b|about\b|(?<own>I|my|where|who|our)\b) )"
            ))
        });
        let first = text::sentences(message).into_iter().next()?;
        let rest = |found: regex::Captures| {
            let start = found.name("own").map_or(found.get_match().end(), |own| own.start()).min(first.end);
            text::trim(message, start..first.end, char::is_whitespace)
        };
        if let Some(span) = REMEMBER.captures(&message[..first.end]).map(rest) {
            let fact = &message[span.clone()];
            let is_story = REMINISCES.is_match(fact)
                && text::words(fact).first().is_some_and(|it| !english::is_function_word(it.bare()));
            return (!is_story && !fact.ends_with('?') && text::says_something(fact)).then_some(Self::Remember(span));
        }
        let found = FORGET.captures(&message[..first.end])?;
        let is_bare_that = found[0].to_lowercase().ends_with("that");
        let sought = message[rest(found)].trim_end_matches(['.', '!', '?']).trim_end_matches("please");
        match text::terms(sought).is_empty() {
            // "Forget that, what about Rome?" and "Forget about it" only change the subject.
            true => (is_bare_that && first.end == message.len()).then(|| Self::Forget(String::new())),
            false => (!sought.starts_with([',', ';', '-', '—'])).then(|| Self::Forget(sought.to_owned())),
        }
    }
}

/// Where the sentence ends in which a message asks to forget, or nought. "Forget that I smoke" must not teach that the
/// user smokes.
pub fn end_of_forgetting(message: &str) -> usize {
    match Order::read(message) {
        Some(Order::Forget(_)) => text::sentences(message).first().map_or(0, |first| first.end),
        _ => 0,
    }
}

/// Stores the words as a confirmed memory, unless a `never` rule or a tombstone stands against it, and says which it was.
pub fn remember(
    engine: &Engine,
    (message, erasures): (Id<Message>, i64),
    span: Span,
    cancel: &Cancel,
) -> Result<String> {
    let erased = || Error::new(ErrorCode::Cancelled, "Something was erased meanwhile, so this waits in the queue.");
    let (message, scope) = engine.vault.read(|db| {
        let message = db.message(message)?.filter(|_| db.erasures == erasures).ok_or_else(erased)?;
        Ok((message.clone(), db.conversation(message.conversation_id, None)?))
    })?;
    let (subject, is_all) = (Subject::Message(message.id), span.end == message.content.len());
    if [text::SECRET, text::ERASED].iter().any(|marker| message.content[span.clone()].contains(marker)) {
        return Ok("I did not store that. It holds a credential, or words that you erased.".into());
    }
    let fact = extract::dictated(&*engine.models, &message, span.clone(), cancel)?;
    let learner = Learner { engine, job: &Job::new(subject, true), scope: &scope, message: &message, erasures };
    let verdict = learner.learn(fact, cancel)?.ok_or_else(erased)?.verdict;
    engine.vault.write(|db| if is_all { db.finish_job(subject) } else { db.advance_job(subject, span.end) })?;
    let Some(id) = verdict.memory_id else { return Ok(format!("I did not store that. {}", verdict.reason)) };
    let memory = engine.vault.write(|db| reconcile::confirm(db, &db.memory(id)?, engine.now().time))?;
    Ok(format!("I will remember: {}", memory.text))
}

/// The memories that the user may mean, held ones included. Nothing is deleted here.
pub fn matches(
    engine: &Engine,
    scope: &Scope,
    sought: &str,
    before: Option<&Message>,
    cancel: &Cancel,
) -> Result<Vec<Memory>> {
    let mut found = if sought.is_empty() {
        let said = before.filter(|message| message.role == Role::User);
        said.map_or(Ok(Vec::new()), |message| engine.vault.read(|db| db.memories_from(message.id)))?
    } else {
        let search = Search { top_k: OFFERED, ..Search::new(sought, scope.clone()) };
        recall::in_any_state(engine, &search, |memory| memory.state != State::Deleted, cancel)?
    };
    found.retain(|memory| memory.state != State::Deleted);
    Ok(found)
}

/// It does not repeat the memories, since it is stored.
pub fn offer(matches: usize) -> &'static str {
    match matches {
        0 => "I found no memory like that, so nothing was deleted. To take words out of stored chats, erase them.",
        1 => "One memory matches. It stays until you delete it.",
        _ => "These memories match. Each stays until you delete it.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(message: &str) -> String {
        match Order::read(message) {
            Some(Order::Remember(span)) => format!("+{}", &message[span]),
            Some(Order::Forget(sought)) => format!("-{sought}"),
            None => String::new(),
        }
    }

    #[test]
    fn orders_are_read() {
        for (message, order) in [
            ("Remember that I row. Thanks!", "+I row."),
            ("please remember my gate is green", "+my gate is green"),
            ("Don't forget: Ida is vegan", "+Ida is vegan"),
            ("Forget that I smoke.", "-I smoke"),
            ("Could you forget what I said about Ghent?", "-Ghent"),
            ("Delete everything you know about Ida", "-Ida"),
            ("forget my address", "-my address"),
            ("Forget that.", "-"),
        ] {
            assert_eq!(read(message), order, "{message}");
        }
    }

    #[test]
    fn talk_of_remembering_is_no_order() {
        for message in [
            "Remember that café I liked",
            "Remember that Ida rows?",
            "Do you remember that I row?",
            "Remember to cite sources.",
            "I forget my keys daily.",
            "Forget about it.",
            "Forget that, what about Rome?",
            "Delete my old branches in git",
        ] {
            assert_eq!(read(message), "", "{message}");
        }
    }
}
