//! Looking through a profile. Each of these reads all of the scope's user, and only `similar_…` runs a model.

use std::collections::HashSet;

use rosemary_core::{Conversation, Id, Memory, Period, Result, Scope};
use rosemary_models::Cancel;
use rosemary_vault::browse::{Listed, Narrowing, Rows, Words};

use crate::browse::{MemoryPage, Order, Passage, Review, Timeline, TimelineView, TypedDates, read_period};
use crate::facade::App;
use crate::recall::Search;
use crate::write::Undo;

const MOST_FOUND: usize = 50;
/// Hits by meaning that are asked for, since a narrowing may leave few of them.
const SIMILAR_SOUGHT: usize = 500;
const MOST_SIMILAR: usize = 20;

impl App {
    /// A page has 500 rows at most.
    pub fn browse(
        &self,
        scope: &Scope,
        narrowing: &Narrowing,
        order: Order,
        offset: usize,
        limit: usize,
    ) -> Result<MemoryPage> {
        let rows = Rows::new(offset, limit)?;
        self.engine.vault.read(|db| MemoryPage::read(db, &scope.user_id, narrowing, order, rows, self.engine.now().day))
    }

    /// Those of these memories that the list still has, as they now stand.
    pub fn still_listed(&self, scope: &Scope, narrowing: &Narrowing, ids: &[Id<Memory>]) -> Result<Vec<Memory>> {
        Rows::new(0, ids.len())?;
        self.engine.vault.read(|db| {
            let entries = narrowing.in_any_state(db, scope.user(), self.engine.now().day)?;
            let listed: HashSet<_> = entries.iter().filter(|it| narrowing.has_state_of(it)).map(|it| it.key).collect();
            let keys = ids.iter().map(|&id| db.key_of(id)).collect::<Result<Vec<_>>>()?;
            keys.into_iter().flatten().filter(|key| listed.contains(key)).map(|key| db.memory_at(key)).collect()
        })
    }

    /// The believed memories that [`App::browse`] misses for want of the words, but that mean the like. Best first.
    pub fn similar_memories(&self, scope: &Scope, narrowing: &Narrowing, cancel: &Cancel) -> Result<Vec<Listed>> {
        let (user, words) = (scope.user(), Words::new(&narrowing.words)?);
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let search = Search { top_k: SIMILAR_SOUGHT, ..Search::new(&narrowing.words, Scope::of_user(user)) };
        let hits = self.search_memories(&search, cancel)?;
        self.engine.vault.read(|db| {
            let unworded = Narrowing { words: String::new(), ..narrowing.clone() };
            let entries = unworded.in_any_state(db, user, self.engine.now().day)?;
            let wanted: HashSet<_> = entries.iter().filter(|it| narrowing.has_state_of(it)).map(|it| it.key).collect();
            let (named, mut keys) = (db.named(user, &words)?, Vec::new());
            for hit in &hits {
                let key = db.key_of(hit.item.id)?;
                keys.extend(key.filter(|key| wanted.contains(key) && !named.finds(*key, &hit.item.text)));
            }
            keys.into_iter().take(MOST_SIMILAR).map(|key| db.listed(key, self.engine.now().day)).collect()
        })
    }

    pub fn review(&self, scope: &Scope) -> Result<Review> {
        self.engine.vault.read(|db| Review::read(db, &scope.user_id, self.engine.now().day))
    }

    /// Held memories and conflicts. Suggestions never count.
    pub fn review_count(&self, scope: &Scope) -> Result<usize> {
        let (user, today) = (scope.user(), self.engine.now().day);
        self.engine.vault.read(|db| Ok(db.count_held(user)? + db.count_conflicts(user, today)?))
    }

    /// There are no more until the next large import.
    pub fn dismiss_suggestions(&self, scope: &Scope) -> Result<Undo> {
        self.as_owner(Some(scope), |writer| Undo::dismiss_imports(writer, scope.user()))
    }

    pub fn timeline(&self, scope: &Scope, view: &TimelineView) -> Result<Timeline> {
        self.engine.vault.read(|db| Timeline::read(db, &scope.user_id, view, self.engine.now().day))
    }

    /// What a date, or two, may mean as it was typed in a filter.
    pub fn read_dates(&self, typed: &str) -> TypedDates {
        TypedDates::read(typed, self.engine.now().day)
    }

    /// One year, month or day as it was typed. One that can be read in two ways is refused.
    pub fn read_period(&self, typed: &str) -> Result<Period> {
        read_period(typed, self.engine.now().day)
    }

    /// Newest first.
    pub fn browse_conversations(&self, scope: &Scope, offset: usize, limit: usize) -> Result<Vec<Conversation>> {
        let rows = Rows::new(offset, limit)?;
        self.engine.vault.read(|db| db.conversation_page(&Scope::of_user(scope.user()), rows))
    }

    pub fn conversation(&self, scope: &Scope, id: Id<Conversation>) -> Result<Conversation> {
        self.engine
            .vault
            .read(|db| db.conversation(id, Some(&Scope::of_user(scope.user()))).and_then(|_| db.titled(id)))
    }

    /// The 50 newest messages that hold all the words, each with the first of them as its quote.
    pub fn find_messages(&self, scope: &Scope, words: &str) -> Result<Vec<Passage>> {
        let words = Words::new(words)?;
        self.engine.vault.read(|db| {
            let found = db.messages_holding(&scope.user_id, &words, if words.is_empty() { 0 } else { MOST_FOUND })?;
            found.iter().map(|it| Passage::new(db, it, words.find(&it.content).unwrap_or_default())).collect()
        })
    }

    /// By meaning, best first.
    pub fn similar_messages(&self, scope: &Scope, query: &str, cancel: &Cancel) -> Result<Vec<Passage>> {
        let search = Search { top_k: MOST_SIMILAR, ..Search::new(query, Scope::of_user(scope.user())) };
        let hits = self.search_messages(&search, cancel)?;
        self.engine.vault.read(|db| {
            let stored = hits.iter().filter_map(|hit| db.message(hit.item.id).transpose());
            stored.map(|message| Passage::opening(db, &message?)).collect()
        })
    }
}
