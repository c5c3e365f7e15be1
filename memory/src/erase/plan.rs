//! Every change that one erasure makes, worked out before any of them is made.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::cut::{Cut, Quotes};
use super::distinctive::{Distinctive, has_rare_word};
use super::phrase::Phrase;
use super::reach::{Manner, Reach, conversations_in};
use super::sought::Sought;
use super::{ErasedMemory, Receipt, undo};
use crate::policy::About;
use crate::text::english;
use crate::vault::{Cause, Db, Job, Subject, UserRule};
use crate::{Conversation, Id, Memory, Message, Result, Scope, State, Time, text};

/// A shorter span, such as "Yes, please", would mask other people's words in every later import.
const FEWEST_WORDS: usize = 3;

#[derive(Default)]
pub struct Plan {
    pub memories: Vec<ErasedMemory>,
    pub conversations: HashSet<Id<Conversation>>,
    /// The messages that go whole.
    pub dropped: Vec<Message>,
    /// The user's other messages, as they will be.
    pub messages: Vec<MessageEdit>,
    /// The user's other memories, as they will be.
    pub survivors: Vec<MemoryEdit>,
    pub phrase: Option<Phrase>,
    /// Those of all the erased memories.
    pub words: Distinctive,
    /// The policy rules whose topic holds the phrase, or all those of a user who is erased.
    pub rules: Vec<UserRule>,
    jobs: Vec<Job>,
    /// What leaves metadata, and quotes that have outlived their message.
    loose: Vec<String>,
    /// Texts that are not to be stored again.
    buried: BTreeSet<String>,
    tombstone_scope: Option<Scope>,
    manner: Manner,
}

pub struct MessageEdit {
    pub after: Message,
    pub removed: Vec<String>,
}

pub struct MemoryEdit {
    pub after: Memory,
    pub is_changed: bool,
}

/// Where the erased memories left their words.
#[derive(Default)]
struct Traces<'a> {
    words: HashMap<Id<Conversation>, Distinctive>,
    quotes: HashMap<Id<Message>, Quotes<'a>>,
}

impl Plan {
    pub fn new(db: &Db, reach: Reach) -> Result<Self> {
        let mut plan = Self {
            conversations: reach.conversations.clone(),
            phrase: reach.phrase.clone(),
            tombstone_scope: reach.scope.clone().filter(|_| matches!(reach.manner, Manner::Thorough | Manner::Phrase)),
            manner: reach.manner,
            ..Self::default()
        };
        let mut traces = plan.take_memories(db, &reach)?;
        if plan.follows_words() {
            plan.conversations.iter().try_for_each(|id| traces.follow_excerpts(db, *id))?;
        }
        let messages = db.messages(reach.user.as_ref())?;
        let searched = conversations_in(db, reach.scope.as_ref())?;
        let mut cuts = HashMap::new();
        for message in &messages {
            let id = message.conversation_id;
            if plan.conversations.contains(&id) || reach.messages.contains(&message.id) {
                plan.drop_message(message);
                continue;
            }
            let phrase = reach.phrase.as_ref().filter(|_| searched.contains(&id));
            let sought = Sought { phrase, words: traces.words.get(&id) };
            let cut = Cut::new(&message.content, sought, traces.quotes.get(&message.id).unwrap_or(&Quotes::default()));
            plan.edit_message(message, &cut, phrase);
            cuts.insert(message.id, cut);
        }
        plan.edit_survivors(&reach, &traces, &cuts);
        plan.edit_jobs(db.jobs(reach.scope.as_ref())?, &cuts);
        plan.loose.clone().iter().for_each(|text| plan.bury(text));
        plan.rules = db.user_rules(reach.user.as_ref().map(|user| user.user_id.as_str()))?;
        plan.rules.retain(|UserRule { rule, .. }| match (&rule.about, &reach.phrase) {
            (About::Topic(topic), Some(phrase)) => phrase.is_in(topic),
            _ => reach.manner == Manner::Everything && reach.scope == reach.user,
        });
        Ok(plan)
    }

    pub fn messages_reached(&self) -> usize {
        self.dropped.len() + self.changed_messages().count()
    }

    /// Returns the receipt, and the texts that are to be sought in the vault's bytes afterwards.
    pub fn carry_out(self, db: &Db, now: Time) -> Result<(Receipt, Vec<String>)> {
        // Survivors go first, while every memory that they point to is still there.
        self.survivors.iter().filter(|edit| edit.is_changed).try_for_each(|edit| db.save(&edit.after))?;
        self.jobs.iter().try_for_each(|job| db.rewrite_job(job))?;
        for message in self.changed_messages() {
            db.rewrite_message(message)?;
            if !text::says_something(&message.content) {
                db.finish_job(Subject::Message(message.id))?;
            }
        }
        let going: Vec<_> = self.memories.iter().map(|memory| memory.id).collect();
        if let Manner::Undo(import) = self.manner {
            undo::unwind(db, import, &going, now)?;
        }
        going.into_iter().try_for_each(|id| db.remove_memory(id))?;
        self.dropped.iter().try_for_each(|message| db.remove_message(message.id))?;
        self.conversations.iter().try_for_each(|id| db.remove_conversation(*id))?;
        self.rules.iter().try_for_each(|row| db.remove_rule(&row.user_id, &row.rule.about).map(drop))?;
        if let Some(scope) = &self.tombstone_scope {
            self.buried.iter().try_for_each(|text| db.bury(scope, text, Cause::Erased, None))?;
            self.conversations.iter().try_for_each(|id| db.bury_id(scope, *id))?;
        }
        let receipt = Receipt {
            memories: self.memories.len(),
            revisions: self.memories.iter().map(|memory| memory.revisions.len()).sum(),
            messages: self.messages_reached(),
            conversations: self.conversations.len(),
            ..Receipt::new(now)
        };
        let texts = self.memories.into_iter().flat_map(|memory| memory.revisions).chain(self.loose);
        let texts = texts.chain(self.dropped.into_iter().map(|message| message.content));
        Ok((receipt, texts.chain(self.messages.into_iter().flat_map(|edit| edit.removed)).collect()))
    }

    fn follows_words(&self) -> bool {
        matches!(self.manner, Manner::Thorough | Manner::Everything)
    }

    fn changed_messages(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().filter(|edit| !edit.removed.is_empty()).map(|edit| &edit.after)
    }

    fn take_memories<'a>(&mut self, db: &Db, reach: &'a Reach) -> Result<Traces<'a>> {
        let follows_words = self.follows_words();
        let mut traces = Traces::default();
        for memory in &reach.erased {
            let revisions = db.revisions(memory.id)?;
            if follows_words {
                let words = Distinctive::of(&revisions, &memory.attributed_to);
                let touched: HashSet<_> = db.messages_touching(memory.id)?.iter().map(|m| m.conversation_id).collect();
                touched.into_iter().for_each(|id| traces.words.entry(id).or_default().add(&words));
                self.words.add(&words);
            }
            for source in &memory.sources {
                // Recall hides a deleted memory's quotes only for as long as the memory exists.
                let is_cut = follows_words || memory.state == State::Deleted;
                if is_cut {
                    traces.quotes.entry(source.message_id).or_default().erased.push(&source.quote);
                }
                if is_cut || reach.phrase.as_ref().is_some_and(|phrase| phrase.is_in(&source.quote)) {
                    self.bury(&source.quote);
                }
            }
            self.buried.extend(revisions.iter().cloned());
            self.memories.push(ErasedMemory { id: memory.id, revisions });
        }
        for memory in &reach.survivors {
            for source in &memory.sources {
                traces.quotes.entry(source.message_id).or_default().kept.push((&source.quote, &memory.text));
            }
        }
        Ok(traces)
    }

    /// Much of a conversation is small talk that will be said again, so only its telling sentences are buried.
    fn drop_message(&mut self, message: &Message) {
        if self.tombstone_scope.is_some() {
            let sentences = text::sentences(&message.content).into_iter().map(|span| &message.content[span]);
            self.buried.extend(sentences.filter(|text| is_long(text) && has_rare_word(text)).map(str::to_owned));
        }
        self.dropped.push(message.clone());
    }

    fn edit_message(&mut self, message: &Message, cut: &Cut, phrase: Option<&Phrase>) {
        cut.sentences().for_each(|sentence| self.bury(sentence));
        let mut after = Message { content: cut.left(), ..message.clone() };
        let labels = [&mut after.name, &mut after.external_id].into_iter().flatten();
        let cleared = labels.filter_map(|label| Sought { phrase, words: None }.clear_label(label));
        let mut removed: Vec<String> = cleared.collect();
        removed.iter().for_each(|label| self.bury(label));
        removed.extend(cut.removed().map(str::to_owned));
        self.messages.push(MessageEdit { after, removed });
    }

    fn edit_survivors(&mut self, reach: &Reach, traces: &Traces, cuts: &HashMap<Id<Message>, Cut>) {
        let dropped: HashSet<_> = self.dropped.iter().map(|message| message.id).collect();
        for memory in &reach.survivors {
            let is_covered = reach.scope.as_ref().is_some_and(|scope| scope.covers(&memory.scope));
            // Memories from one message were given the same metadata.
            let mut beside = memory.sources.iter().filter_map(|source| traces.quotes.get(&source.message_id));
            let words = beside.any(|quotes| !quotes.erased.is_empty()).then_some(&self.words);
            let sought = Sought { phrase: reach.phrase.as_ref().filter(|_| is_covered), words };

            let (mut after, mut lost) = (memory.clone(), Vec::new());
            after.sources.retain(|source| !dropped.contains(&source.message_id));
            for source in &mut after.sources {
                let in_message = cuts.get(&source.message_id).and_then(|cut| cut.left_of(&source.quote));
                // A quote may outlive its message, and is then cut by itself.
                let alone = || {
                    let cut = Cut::new(&source.quote, sought, &traces.quotes[&source.message_id]);
                    lost.extend(cut.removed().map(str::to_owned));
                    cut.left()
                };
                source.quote = in_message.unwrap_or_else(alone);
            }
            after.entities.retain(|name| !sought.is_in(name) || text::fold(&memory.text).contains(&text::fold(name)));
            lost.extend(sought.clear_metadata(&mut after.metadata));
            lost.extend(Sought { words: None, ..sought }.clear_label(&mut after.attributed_to));
            self.loose.extend(lost);
            self.survivors.push(MemoryEdit { is_changed: after != *memory, after });
        }
    }

    fn edit_jobs(&mut self, jobs: Vec<Job>, cuts: &HashMap<Id<Message>, Cut>) {
        for job in jobs {
            let is_cut =
                matches!(job.subject, Subject::Message(id) if cuts.get(&id).is_some_and(|cut| !cut.is_empty()));
            let sought = Sought { phrase: self.phrase.as_ref(), words: is_cut.then_some(&self.words) };
            let mut after = job.clone();
            self.loose.extend(sought.clear_metadata(&mut after.metadata));
            let cleared = after.error.as_mut().and_then(|error| sought.clear_label(error));
            if cleared.is_some() || after.metadata != job.metadata {
                self.jobs.push(after);
            }
        }
    }

    fn bury(&mut self, span: &str) {
        if text::says_something(span) && !english::is_assent(span) && (is_long(span) || has_rare_word(span)) {
            self.buried.insert(span.to_owned());
        }
    }
}

impl Traces<'_> {
    /// A reply elsewhere that was given an excerpt of this conversation may repeat it.
    fn follow_excerpts(&mut self, db: &Db, conversation: Id<Conversation>) -> Result<()> {
        for message in db.messages_of(conversation)? {
            for reply in db.replies_given(message.id)? {
                let words = Distinctive::of(std::slice::from_ref(&message.content), "").kept_in(&reply.content);
                self.words.entry(reply.conversation_id).or_default().add(&words);
            }
        }
        Ok(())
    }
}

fn is_long(span: &str) -> bool {
    text::words(span).len() >= FEWEST_WORDS
}
