//! Every change that one erasure makes, worked out before any of them is made.

use std::collections::{BTreeSet, HashMap, HashSet};

use rosemary_core::text;
use rosemary_core::{About, Conversation, Error, Id, Memory, Message, Receipt, Result, Role, Scope, State, Time};
use rosemary_vault::{Cause, Db, Job, Subject, UserRule};
use sha2::{Digest, Sha256};

use super::cut::{Cut, Quotes};
use super::distinctive::Distinctive;
use super::echoes::Echoes;
use super::files::FileTraces;
use super::phrase::{Likeness, Phrase};
use super::reach::{ErasureKind, Reach, conversations_in};
use super::sought::Sought;
use super::telling::{has_rare_word, is_telling};
use super::{ErasedMemory, remainder, undo};

/// A shorter span, such as "Call mum", would mask other words than those that were erased, unless it has a rare one.
const FEWEST_WORDS: usize = 3;

#[derive(Default)]
pub struct ErasurePlan {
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
    /// How many an erasure of everything drops with the other digests.
    pub forbidden_names: usize,
    pub files: FileTraces,
    /// The erased memories that were learned from the dropped messages alone.
    derived: HashSet<Id<Memory>>,
    jobs: Vec<Job>,
    /// What leaves metadata, and quotes that have outlived their message.
    loose: Vec<String>,
    /// Texts that are not to be stored again.
    buried: BTreeSet<String>,
    scope: Option<Scope>,
    kind: ErasureKind,
    user: Option<Scope>,
}

pub struct MessageEdit {
    pub after: Message,
    pub removed: Vec<String>,
    /// The sentences with a name that may be someone else's. They go only if the user says so.
    pub doubtful: Vec<String>,
}

pub struct MemoryEdit {
    pub after: Memory,
    pub is_changed: bool,
}

/// Where the erased memories left their words.
#[derive(Default)]
struct Traces<'a> {
    echoes: Echoes,
    quotes: HashMap<Id<Message>, Quotes<'a>>,
}

impl<'a> Traces<'a> {
    /// A reply that cites a document is its name and its words, so it goes whole with it.
    fn follow_citations(&mut self, db: &Db, messages: &'a [Message], goes: impl Fn(&Message) -> bool) -> Result<()> {
        let mut citing = HashSet::new();
        for message in messages.iter().filter(|message| goes(message)) {
            if let Some(source) = message.source() {
                let replies = db.replies_given(message.id)?.into_iter();
                citing.extend(replies.filter(|reply| reply.content.contains(&format!("{source}: "))).map(|it| it.id));
            }
        }
        for reply in messages.iter().filter(|message| citing.contains(&message.id)) {
            self.quotes.entry(reply.id).or_default().erased.push(&reply.content);
        }
        Ok(())
    }
}

impl ErasurePlan {
    pub fn new(db: &Db, reach: Reach) -> Result<Self> {
        let mut plan = Self {
            conversations: reach.conversations.clone(),
            phrase: reach.phrase.clone(),
            scope: reach.scope.clone(),
            kind: reach.kind,
            user: reach.user.clone(),
            ..Self::default()
        };
        let mut traces = plan.take_memories(db, &reach)?;
        let messages = db.messages(reach.user.as_ref())?;
        let goes = |it: &Message| reach.conversations.contains(&it.conversation_id) || reach.messages.contains(&it.id);
        if plan.kind != ErasureKind::Phrase {
            messages.iter().filter(|it| goes(it)).try_for_each(|it| traces.echoes.follow_excerpts(db, it))?;
            traces.follow_citations(db, &messages, goes)?;
        }
        let searched = conversations_in(db, reach.scope.as_ref())?;
        let doubtful = reach.phrase.as_ref().filter(|_| reach.is_of_name).map(|it| it.down_to(Likeness::Doubtful));
        let (mut cuts, no_quotes) = (HashMap::new(), Quotes::default());
        for message in &messages {
            let id = message.conversation_id;
            if goes(message) {
                if !reach.conversations.contains(&id) {
                    traces.echoes.follow_onward(message);
                }
                plan.drop_message(message);
                continue;
            }
            let phrase = reach.phrase.as_ref().filter(|_| searched.contains(&id));
            let mut words = traces.echoes.words_in(id);
            if words.is_some() && plan.is_undo() && (message.role == Role::User || db.was_said_elsewhere(message)?) {
                words = None;
            }
            let quotes = traces.quotes.get(&message.id).unwrap_or(&no_quotes);
            let mut cut = Cut::new(&message.content, Sought { phrase, words }, quotes);
            let asked = phrase.and(doubtful.as_ref()).map(|name| cut.untouched(name, quotes)).unwrap_or_default();
            if reach.meant.contains(&message.id) {
                cut.take(&asked);
            }
            let asked = asked.into_iter().map(|span| message.content[span].to_owned()).collect();
            plan.edit_message(message, &cut, phrase, asked);
            cuts.insert(message.id, cut);
        }
        let is_derived = |memory: &&Memory| {
            !memory.sources.is_empty() && memory.sources.iter().all(|source| !cuts.contains_key(&source.message_id))
        };
        plan.derived = reach.erased.iter().filter(is_derived).map(|memory| memory.id).collect();
        plan.edit_survivors(&reach, &traces, &cuts);
        plan.edit_jobs(db.jobs(reach.scope.as_ref())?, &cuts);
        for text in plan.loose.clone() {
            plan.bury(&text);
            // A value of metadata is no speech, so one rare word makes it particular.
            plan.buried.extend(has_rare_word(&text).then_some(text));
        }
        let cut = plan.changed_messages().chain(&plan.dropped).map(|message| message.id);
        plan.files = FileTraces::find(db, &reach, &plan.words, cut)?;
        // Or the next sync would store them again. One word alone would mask it in every text.
        plan.buried.extend(plan.files.labels.iter().filter(|it| it.contains(['.', ' '])).cloned());
        plan.rules = db.user_rules(reach.user.as_ref().map(|user| user.user_id.as_str()))?;
        plan.rules.retain(|UserRule { rule, .. }| match (&rule.about, &reach.phrase) {
            (About::Topic(topic), Some(phrase)) => phrase.is_in(topic),
            _ => reach.kind == ErasureKind::Everything && reach.scope == reach.user,
        });
        if reach.kind == ErasureKind::Everything {
            let tombstones = db.tombstones(reach.scope.as_ref())?;
            plan.forbidden_names = tombstones.iter().filter(|it| it.cause == Cause::Forbidden).count();
        }
        Ok(plan)
    }

    /// An erasure of everything also takes what no plan lists, such as digests.
    pub fn is_empty(&self) -> bool {
        let whole = self.memories.len() + self.conversations.len() + self.rules.len() + self.jobs.len();
        self.kind != ErasureKind::Everything
            && whole + self.messages_reached() == 0
            && self.files.is_empty()
            && !self.survivors.iter().any(|edit| edit.is_changed)
    }

    /// The same for two plans that take the same.
    ///
    /// What is learned from an import goes with it whenever it is learned. Were it counted, no import could be undone,
    /// and no vault emptied, while the queue is at work.
    pub fn digest(&self) -> Result<String> {
        let is_whole = self.is_undo() || self.kind == ErasureKind::Everything;
        let memories: Vec<_> = self.memories.iter().filter(|it| !(is_whole && self.derived.contains(&it.id))).collect();
        let conversations: BTreeSet<_> = self.conversations.iter().collect();
        let dropped: Vec<_> = self.dropped.iter().map(|message| message.id).collect();
        let edited = self.messages.iter().filter(|edit| !edit.removed.is_empty());
        let edited: Vec<_> = edited.map(|edit| (edit.after.id, &edit.removed)).collect();
        let rules: Vec<_> = self.rules.iter().map(|row| &row.rule).collect();
        let files = (&self.files.labels, self.files.paths());
        let taken = (memories, conversations, dropped, edited, &self.loose, rules, self.forbidden_names, files);
        Ok(hex::encode(Sha256::digest(serde_json::to_vec(&taken).map_err(Error::internal)?)))
    }

    pub fn messages_reached(&self) -> usize {
        self.dropped.len() + self.changed_messages().count()
    }

    /// Returns the receipt, and the texts that are to be sought in the vault's bytes afterwards.
    pub fn carry_out(self, db: &Db, now: Time) -> Result<(Receipt, Vec<String>)> {
        let mut receipt = Receipt::new(now);
        receipt.matched_nothing = self.is_empty().then_some(true);
        // Survivors go first, while every memory that they point to is still there.
        self.survivors.iter().filter(|edit| edit.is_changed).try_for_each(|edit| db.save(&edit.after))?;
        self.jobs.iter().try_for_each(|job| db.rewrite_job(job))?;
        self.files.remove(db, self.scope.as_ref())?;
        for message in self.changed_messages() {
            db.rewrite_message(message)?;
            if !text::says_something(&message.content) {
                db.finish_job(Subject::Message(message.id))?;
            }
        }
        let going: Vec<_> = self.memories.iter().map(|memory| memory.id).collect();
        if let ErasureKind::Undo(import) = self.kind {
            undo::unwind(db, import, self.user.as_ref().map(Scope::user), &going, now)?;
        }
        going.into_iter().try_for_each(|id| db.remove_memory(id))?;
        self.dropped.iter().try_for_each(|message| db.remove_message(message.id))?;
        self.conversations.iter().try_for_each(|id| db.remove_conversation(*id))?;
        self.rules.iter().try_for_each(|row| db.remove_rule(&row.user_id, &row.rule.about).map(drop))?;
        if let Some(scope) = self.tombstone_scope() {
            self.buried.iter().try_for_each(|text| db.bury(scope, text, Cause::Erased, None))?;
            self.conversations.iter().try_for_each(|id| db.bury_id(scope, *id))?;
        }
        if let (Some(phrase), Some(scope)) = (&self.phrase, &self.scope) {
            receipt.stays = Some(remainder::search(db, phrase, scope)?);
        }
        receipt.memories = self.memories.len();
        receipt.revisions = self.memories.iter().map(|memory| memory.revisions.len()).sum();
        receipt.messages = self.messages_reached();
        receipt.conversations = self.conversations.len();
        let texts = self.memories.into_iter().flat_map(|memory| memory.revisions).chain(self.loose);
        let texts = texts.chain(self.files.paths()).chain(self.files.labels);
        let texts = texts.chain(self.dropped.into_iter().map(|message| message.content));
        Ok((receipt, texts.chain(self.messages.into_iter().flat_map(|edit| edit.removed)).collect()))
    }

    fn follows_words(&self) -> bool {
        matches!(self.kind, ErasureKind::Thorough | ErasureKind::Everything)
    }

    fn is_undo(&self) -> bool {
        matches!(self.kind, ErasureKind::Undo(_))
    }

    fn tombstone_scope(&self) -> Option<&Scope> {
        self.scope.as_ref().filter(|_| matches!(self.kind, ErasureKind::Thorough | ErasureKind::Phrase))
    }

    fn changed_messages(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().filter(|edit| !edit.removed.is_empty()).map(|edit| &edit.after)
    }

    fn take_memories<'a>(&mut self, db: &Db, reach: &'a Reach) -> Result<Traces<'a>> {
        let follows_words = self.follows_words();
        let mut traces = Traces::default();
        for memory in &reach.erased {
            let revisions = db.revisions(memory.id)?;
            let words = Distinctive::naming(&revisions, &memory.attributed_to, &memory.entities);
            if self.kind != ErasureKind::Phrase {
                traces.echoes.follow_memory(db, memory.id, &words, &self.conversations)?;
            }
            if follows_words {
                self.words.add(&words);
            }
            for source in &memory.sources {
                // Recall hides a deleted memory's quotes only for as long as the memory exists.
                let is_cut = follows_words || memory.state == State::Deleted;
                if is_cut {
                    traces.quotes.entry(source.message_id).or_default().erased.push(&source.quote);
                }
                // "Yes, always" may be a memory's quote, and says nothing of it.
                if is_cut && !words.find(&source.quote).is_empty() {
                    self.buried.insert(source.quote.clone());
                } else if is_cut || self.holds_phrase(&source.quote) {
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
        if self.tombstone_scope().is_some() {
            let sentences = text::sentences(&message.content).into_iter().map(|span| &message.content[span]);
            sentences.for_each(|sentence| self.bury(sentence));
        }
        self.dropped.push(message.clone());
    }

    fn edit_message(&mut self, message: &Message, cut: &Cut, phrase: Option<&Phrase>, doubtful: Vec<String>) {
        cut.sentences().for_each(|sentence| self.bury(sentence));
        let mut after = Message { content: cut.left(), ..message.clone() };
        let labels = [&mut after.name, &mut after.external_id].into_iter().flatten();
        let cleared = labels.filter_map(|label| Sought { phrase, words: None }.clear_label(label));
        let mut removed: Vec<String> = cleared.collect();
        removed.iter().for_each(|label| self.bury(label));
        // A photo's file name tells as much as its description.
        let is_emptied = message.role == Role::Photo && !text::says_something(&after.content);
        removed.extend(after.name.take_if(|_| is_emptied));
        removed.extend(cut.removed().map(str::to_owned));
        self.messages.push(MessageEdit { after, removed, doubtful });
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

    fn holds_phrase(&self, text: &str) -> bool {
        self.phrase.as_ref().is_some_and(|phrase| phrase.is_in(text))
    }

    /// Only what holds the phrase, or is more than ordinary speech.
    fn bury(&mut self, span: &str) {
        let is_particular = || text::words(span).len() >= FEWEST_WORDS || has_rare_word(span);
        if text::says_something(span) && (self.holds_phrase(span) && is_particular() || is_telling(span)) {
            self.buried.insert(span.to_owned());
        }
    }
}
