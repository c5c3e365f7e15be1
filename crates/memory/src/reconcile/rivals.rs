//! Gathers the few memories that are worth setting against a statement, since each costs a run of the judge.
//!
//! An ending often shares no word with what it ends, so several leads are followed, and each has its turn.

use rosemary_core::{Memory, Mention, Message, Result, Role, Slot, State, Trust, Whom, text};
use rosemary_models::{Cancel, Embedder, Embedding};
use rosemary_reading::model_error;
use rosemary_vault::{Alike, Db, Judgement, Said};

use super::judge::Words;
use super::resemblance;
use super::statement::{self, Form, Statement};
use crate::again::Sifter;
use crate::engine::Engine;
use crate::index::Corpus;

const MOST_RIVALS: usize = 6;
const MOST_DELETED: usize = 2;
/// The most that one lead looks through.
const POOL: u32 = 200;
const SMALL_POOL: u32 = 24;
/// A memory that can only be repeated is judged if it is among this many nearest.
const LIKELY_REPEATS: usize = 3;
/// A correction comes soon after the slip.
const CORRECTION_MICROS: u64 = 24 * 60 * 60 * 1_000_000;

pub struct Gathered {
    /// Of the statement's exact scope and speaker.
    pub rivals: Vec<Rival>,
    /// The nearest deleted memories, of any scope.
    pub deleted: Vec<Rival>,
    /// Its form alone shows that it rewords a deleted memory.
    pub rewords_deleted: bool,
    /// The statement's, and the embedder that made it.
    pub vector: (Vec<f32>, Embedder),
}

pub struct Rival {
    pub memory: Memory,
    pub words: Words,
    pub is_later: bool,
    /// The later of the two could end the earlier.
    pub may_end: bool,
    pub may_repeat: bool,
    pub may_retract: bool,
    /// The statement can only question it.
    pub is_spared: bool,
}

/// Keys of the index, likeliest first, and how many of them are wanted.
struct Lead {
    keys: Vec<u32>,
    wanted: usize,
}

struct Search<'a> {
    db: &'a Db<'a>,
    corpus: &'a Corpus<Memory>,
    statement: &'a Statement<'a>,
    /// The people and animals that the statement names.
    living: Vec<Mention>,
    judged: Vec<Judgement>,
    sifter: Sifter<'a>,
}

pub fn gather(engine: &Engine, statement: &Statement, cancel: &Cancel) -> Result<Gathered> {
    let fact = statement.memory;
    engine.memories.with(engine.parts(), fact.scope.user(), cancel, |corpus| {
        let mut texts = vec![fact.text.as_str(), &statement.words.text];
        texts.dedup();
        let mut vectors =
            engine.models.embed(corpus.embedder, Embedding::Passage, &texts, cancel).map_err(model_error)?;
        // One search each, with no filter: a filter that few pass would have every memory scored one by one.
        let nearest = vectors.iter().map(|vector| corpus.meaning.nearest(vector, POOL as usize, |_| true));
        let (nearest, vector) = (nearest.collect::<Result<Vec<_>>>()?, vectors.swap_remove(0));
        engine.vault.read(|db| {
            let mut living = db.living_mentions(fact.id)?;
            living.extend(fact.mentions.iter().filter(|mention| mention.kind.is_living()).cloned());
            let sifter = Sifter::new(db, fact, statement.message)?;
            let search = Search { db, corpus, statement, living, sifter, judged: db.judgements(fact.id)? };
            let rivals = search.follow(search.leads(&vector, &nearest)?, &nearest[0])?;
            let (deleted, rewords_deleted) = search.deleted(&vector, &nearest[0])?;
            Ok(Gathered { rivals, deleted, rewords_deleted, vector: (vector, corpus.embedder) })
        })
    })
}

impl Search<'_> {
    /// `nearest` has the keys nearest to the fact and then, if that differs, to its sentence.
    fn leads(&self, vector: &[f32], nearest: &[Vec<u32>]) -> Result<Vec<Lead>> {
        let (db, fact) = (self.db, self.statement.memory);
        let lead = |keys, wanted| Lead { keys, wanted };
        let alike = |alike, said, limit| db.keys_alike(fact, alike, said, limit);
        let category = [alike(Alike::Category, Said::UpToIt, POOL)?, alike(Alike::Category, Said::AfterIt, POOL)?];
        let category = self.by_meaning(vector, category.concat())?;
        let just_said = self.just_said()?;
        if let Form::Ending(ending) = self.statement.form {
            return Ok(if ending.may_end {
                vec![
                    lead(nearest[0].clone(), MOST_RIVALS),
                    lead(category, 2),
                    lead(just_said, if ending.may_retract { 3 } else { 1 }),
                ]
            } else {
                vec![lead(just_said, 4), lead(nearest[0].clone(), 2)]
            });
        }
        let mut named = Vec::new();
        for name in self.living.iter().flat_map(|mention| [&mention.name].into_iter().chain(&mention.relation)) {
            named.extend(db.keys_naming(fact.scope.user(), name, SMALL_POOL)?);
        }
        Ok(vec![
            lead(alike(Alike::Slot, Said::UpToIt, SMALL_POOL)?, 2),
            lead(alike(Alike::Slot, Said::AfterIt, SMALL_POOL)?, 2),
            lead(nearest[0].clone(), MOST_RIVALS),
            lead(self.by_meaning(vector, named)?, 2),
            lead(category, 2),
            lead(self.by_meaning(vector, just_said)?, 1),
            lead(nearest.get(1).cloned().unwrap_or_default(), 1),
        ])
    }

    /// The best of each lead, then the second best, and so on. The nearest by meaning fill the places that are left.
    fn follow(&self, leads: Vec<Lead>, nearest: &[u32]) -> Result<Vec<Rival>> {
        let ours = nearest.iter().filter(|&&key| self.item(key).is_some_and(|other| self.is_speakers(other)));
        let likely_repeats: Vec<u32> = ours.copied().take(LIKELY_REPEATS).collect();
        let mut ranked = Vec::new();
        for Lead { keys, wanted } in leads {
            let mut rank = 0;
            for (key, other) in keys.into_iter().filter_map(|key| Some((key, self.item(key)?))) {
                if rank == wanted {
                    break;
                }
                if other.state == State::Deleted || self.sifter.passes_over(other)? {
                    continue;
                }
                let mut rival = self.weigh(other)?;
                let is_likely = self.statement.form == Form::New && (rival.may_end || likely_repeats.contains(&key));
                // The judge sees the whole sentence, and so finds one of its facts in the words of another.
                let is_sibling =
                    self.statement.shares_sentence(other) && !resemblance::shares_term(self.statement.memory, other);
                rival.may_repeat = is_likely
                    && !is_sibling
                    && self.is_speakers(other)
                    && resemblance::could_repeat(self.statement.memory, other);
                if rival.may_end || rival.may_repeat || rival.may_retract {
                    ranked.push((rank, rival));
                    rank += 1;
                }
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        let mut rivals: Vec<Rival> = Vec::new();
        for (_, rival) in ranked {
            if rivals.len() < MOST_RIVALS && rivals.iter().all(|known| known.memory.id != rival.memory.id) {
                rivals.push(self.with_words(rival)?);
            }
        }
        Ok(rivals)
    }

    /// They are judged for endings too, so that restoring one needs no model.
    fn deleted(&self, vector: &[f32], nearest: &[u32]) -> Result<(Vec<Rival>, bool)> {
        let fact = self.statement.memory;
        if self.statement.form != Form::New {
            return Ok((Vec::new(), false));
        }
        let mut keys = [self.db.deleted_keys(fact.scope.user(), POOL)?, nearest.to_vec()].concat();
        keys.retain(|&key| self.item(key).is_some_and(|other| other.state == State::Deleted && !other.is_procedure()));
        let deleted: Vec<&Memory> =
            self.by_meaning(vector, keys)?.into_iter().filter_map(|key| self.item(key)).collect();
        let near = deleted.iter().take(MOST_DELETED).filter(|other| resemblance::touches(fact, other));
        let rivals = near.map(|other| self.with_words(self.weigh(other)?)).collect::<Result<_>>()?;
        Ok((rivals, deleted.iter().any(|other| resemblance::rewords(fact, other))))
    }

    /// What could come of judging the two, a repeat aside.
    fn weigh(&self, other: &Memory) -> Result<Rival> {
        let (statement, fact) = (self.statement, self.statement.memory);
        let is_later = statement.precedes(other);
        let is_open = self.is_speakers(other)
            && !statement.shares_sentence(other)
            && !self.judged.iter().any(|judgement| judgement.involves(other.id));
        let is_spared = self.sifter.spares(other)?;
        let (may_end, may_retract) = match statement.form {
            _ if !is_open => (false, false),
            Form::Ending(_) if is_later || is_spared => (false, false),
            Form::Ending(ending) => {
                (ending.may_end && self.could_end(other, fact)?, ending.may_retract && could_retract(other, fact))
            }
            _ if is_later => (self.could_end(fact, other)? && !self.subjects_differ(other)?, false),
            _ => (self.could_end(other, fact)? && !self.subjects_differ(other)?, false),
        };
        Ok(Rival {
            memory: other.clone(),
            words: Words::default(),
            is_later,
            may_end,
            may_repeat: false,
            is_spared,
            may_retract,
        })
    }

    fn with_words(&self, rival: Rival) -> Result<Rival> {
        Ok(Rival { words: statement::words_of(self.db, &rival.memory)?, ..rival })
    }

    fn could_end(&self, earlier: &Memory, later: &Memory) -> Result<bool> {
        if !statement::would_shorten(earlier, later) || statement::is_plan(later) && !statement::is_plan(earlier) {
            return Ok(false);
        }
        // A birthday changes nothing but an age.
        if later.slot() == Some(Slot::Age) && earlier.claim.is_some_and(|claim| claim.slot != Some(Slot::Age)) {
            return Ok(false);
        }
        Ok(!statement::is_mere_event(earlier) || self.could_correct(earlier, later)?)
    }

    /// Both come from one sitting of one conversation.
    fn could_correct(&self, earlier: &Memory, later: &Memory) -> Result<bool> {
        if earlier.said_at().micros().abs_diff(later.said_at().micros()) > CORRECTION_MICROS {
            return Ok(false);
        }
        let conversation = |memory: &Memory| match (self.statement.message, memory.sources.first()) {
            (Some(message), _) if memory.id == self.statement.memory.id => Ok(Some(message.conversation_id)),
            (_, Some(source)) => self.db.message(source.message_id).map(|found| found.map(|it| it.conversation_id)),
            (_, None) => Ok(None),
        };
        let ours = conversation(earlier)?;
        Ok(ours.is_some() && ours == conversation(later)?)
    }

    /// One person's home never ends another's. Where either has no slot, that is left to the judge, unless the two have
    /// nothing at all in common.
    fn subjects_differ(&self, other: &Memory) -> Result<bool> {
        let fact = self.statement.memory;
        let are_of_two = fact.claim.zip(other.claim).is_some_and(|(ours, theirs)| ours.subject != theirs.subject);
        if are_of_two && !resemblance::touches(fact, other) {
            return Ok(true);
        }
        let subject = |memory: &Memory| memory.claim.filter(|claim| claim.slot.is_some()).map(|claim| claim.subject);
        Ok(match (subject(fact), subject(other)) {
            (Some(Whom::Other), Some(Whom::Other)) => {
                let theirs = self.db.living_mentions(other.id)?;
                self.living.first().zip(theirs.first()).is_some_and(|(ours, theirs)| !may_be_one(ours, theirs))
            }
            (Some(ours), Some(theirs)) => ours != theirs,
            _ => false,
        })
    }

    /// The memories from earlier in the message and from the speaker's turn before, the last said first.
    fn just_said(&self) -> Result<Vec<u32>> {
        let Some(message) = self.statement.message else { return Ok(Vec::new()) };
        let is_speakers = |other: &Message| other.role == Role::User && other.name == message.name;
        let last = self.db.messages_before(message, 2)?.into_iter().rfind(is_speakers);
        let mut keys = self.db.keys_quoting(message.id, SMALL_POOL)?;
        keys.extend(last.map(|last| self.db.keys_quoting(last.id, SMALL_POOL)).transpose()?.unwrap_or_default());
        Ok(keys)
    }

    fn by_meaning(&self, vector: &[f32], mut keys: Vec<u32>) -> Result<Vec<u32>> {
        keys.sort_unstable();
        keys.dedup();
        let cosine = |key| Ok((self.corpus.meaning.cosine(vector, key)?.unwrap_or(f32::MIN), key));
        let mut scored = keys.into_iter().map(cosine).collect::<Result<Vec<_>>>()?;
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        Ok(scored.into_iter().map(|(_, key)| key).collect())
    }

    /// `None` for one that was stored after the index was read. The plan is then made again.
    fn item(&self, key: u32) -> Option<&Memory> {
        self.corpus.items.get(&key)
    }

    fn is_speakers(&self, other: &Memory) -> bool {
        let fact = self.statement.memory;
        other.id != fact.id
            && other.scope == fact.scope
            && other.attributed_to == fact.attributed_to
            && !other.is_procedure()
    }
}

/// What the user has confirmed stays, and "only joking" does not take back what they have said at other times too.
pub fn could_retract(memory: &Memory, retraction: &Memory) -> bool {
    let was_said_once = memory.sources.iter().all(|source| source.message_id == memory.sources[0].message_id);
    let is_undecided = memory.standing.trust == Trust::Unreviewed && !memory.pinned;
    is_undecided && (was_said_once || resemblance::shares_term(memory, retraction))
}

/// They share a word of their names or their relations: "Ana Silva" and "Ana", or "sister Ana" and "sister".
fn may_be_one(ours: &Mention, theirs: &Mention) -> bool {
    let words = |it: &Mention| text::terms(&format!("{} {}", it.name, it.relation.as_deref().unwrap_or_default()));
    let theirs = words(theirs);
    words(ours).iter().any(|word| theirs.contains(word))
}
