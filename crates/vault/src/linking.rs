//! Links the names in a memory to entities. An entity has no row of its own, so it ends with its last mention.

use rosemary_core::entity::{self, Certainty, Known};
use rosemary_core::{Entity, EntityKind, Id, Link, Memory, Mention, Result, text};

use crate::columns::name;
use crate::db::Db;
use crate::entities::read_name;
use crate::params::Params;
use crate::row::{Columns, Name};

/// How many names a new one is compared with in each way, so that linking takes no longer in a large vault.
const COMPARED: u32 = 40;

/// A name whose own entity is still to be chosen is no evidence for another.
const DECIDED: &str = "EXISTS (SELECT 1 FROM mentions WHERE name_key = names.key AND certainty <> 'undecided')";

impl Db<'_> {
    /// A name that is among `kept` stays with that entity, unless that was a guess and reading has now said more.
    /// Any other goes to the entity that it matches, or a new one.
    pub fn link(&self, memory: &Memory, kept: &[Link]) -> Result<()> {
        let is_unchanged = memory.mentions.is_empty() && kept.iter().map(|link| &link.name).eq(&memory.entities);
        if is_unchanged && kept == self.links(memory.id)? {
            return Ok(());
        }
        let (user, mut planned) = (memory.scope.user(), plan(memory, kept));
        self.run("DELETE FROM mentions WHERE memory_id = ?1", [memory.id])?;
        for at in 0..planned.len() {
            let (mention, before) = &planned[at];
            let is_open = |link: &Link| !link.certainty.is_settled() && memory.mentions.contains(mention);
            if let Some(link) = before.as_ref().filter(|link| !is_open(link)) {
                self.put_link(user, memory.id, &Link::new(mention, link.entity_id, link.certainty))?;
                continue;
            }
            for (from, to) in self.decide(memory, mention, before.as_ref().map(|link| link.entity_id))? {
                let links = planned.iter_mut().filter_map(|(_, link)| link.as_mut());
                links.filter(|link| link.entity_id == from).for_each(|link| link.entity_id = to);
            }
        }
        // A name that the user chose is in no text, and stays for as long as the memory is on that page.
        for chosen in kept.iter().filter(|link| link.certainty == Certainty::Chosen) {
            let mut placed = self.links(memory.id)?;
            placed.retain(|link| link.entity_id == chosen.entity_id);
            if !placed.is_empty() && placed.iter().all(|link| link.name != chosen.name) {
                self.put_link(user, memory.id, chosen)?;
            }
        }
        Ok(())
    }

    pub fn links(&self, memory: Id<Memory>) -> Result<Vec<Link>> {
        let sql = "SELECT names.*, certainty FROM mentions JOIN names ON names.key = name_key
            WHERE memory_id = ?1 ORDER BY mentions.key";
        self.all(sql, [memory], |row| {
            let (entity, mention) = read_name(row)?;
            Ok(Link::new(&mention, entity, name(row, "certainty")?))
        })
    }

    /// Exactly these, in this order.
    pub fn set_links(&self, user: &str, memory: Id<Memory>, links: &[Link]) -> Result<()> {
        self.note_before(memory)?;
        self.run("DELETE FROM mentions WHERE memory_id = ?1", [memory])?;
        links.iter().try_for_each(|link| self.put_link(user, memory, link))
    }

    /// The oldest name of any user that may mean several entities, with its memory.
    pub fn next_undecided(&self) -> Result<Option<(Memory, Link)>> {
        let sql = "SELECT names.*, memory_id FROM mentions JOIN names ON names.key = name_key
            WHERE certainty = 'undecided' ORDER BY mentions.key LIMIT 1";
        let found = self.one(sql, [], |row| Ok((row.column("memory_id")?, read_name(row)?)))?;
        found.map(|(id, (entity, it))| Ok((self.memory(id)?, Link::new(&it, entity, Certainty::Undecided)))).transpose()
    }

    /// The entities that an undecided name may mean, oldest first.
    pub fn rivals(&self, user: &str, link: &Link) -> Result<Vec<Id<Entity>>> {
        self.matches(user, &link.mention(), Some(link.entity_id))
    }

    /// The names of those to whom a new mention may be linked.
    pub fn names_meant_by(&self, user: &str, mention: &Mention) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for id in self.matches(user, mention, None)? {
            names.extend(self.known(user, id)?.mentions.into_iter().filter(|it| !it.is_nameless()).map(|it| it.name));
        }
        Ok(names)
    }

    /// The newest that are not deleted.
    pub fn memories_naming(&self, user: &str, id: Id<Entity>, limit: u32) -> Result<Vec<Id<Memory>>> {
        let sql = "SELECT DISTINCT memory_id FROM names CROSS JOIN mentions ON name_key = names.key
            CROSS JOIN memories ON memories.id = memory_id
            WHERE entity_id = ?2 AND +names.user_id = ?1 AND deleted_at IS NULL ORDER BY memories.key DESC LIMIT ?3";
        self.all(sql, (user, id, limit), |row| row.column(0))
    }

    /// Gives an undecided name to the entity that context has picked, or leaves it one of its own.
    /// Does nothing if the link or the entity has changed since it was read.
    pub fn pick_entity(&self, memory: &Memory, link: &Link, picked: Option<Id<Entity>>) -> Result<()> {
        let (user, Link { name, entity_id, .. }) = (memory.scope.user(), link);
        let rivals = self.rivals(user, link)?;
        if !self.links(memory.id)?.contains(link) || picked.is_some_and(|picked| !rivals.contains(&picked)) {
            return Ok(());
        }
        let sql = "UPDATE mentions SET certainty = ?4
            WHERE memory_id = ?1 AND name_key IN (SELECT key FROM names WHERE entity_id = ?2 AND name = ?3)";
        self.run(sql, (memory.id, entity_id, name, Name(certainty_of(&link.mention()))))?;
        picked.map_or(Ok(()), |picked| self.join(user, *entity_id, picked))
    }

    /// Links one mention by the evidence. Returns the entities that it showed to be one, as (from, to).
    fn decide(
        &self,
        memory: &Memory,
        mention: &Mention,
        guessed: Option<Id<Entity>>,
    ) -> Result<Vec<(Id<Entity>, Id<Entity>)>> {
        let user = memory.scope.user();
        let matches = self.matches(user, mention, None)?;
        let only = matches.first().copied().filter(|_| matches.len() == 1);
        let nameless = if mention.is_nameless() {
            None
        } else {
            entity::newly_named(mention, &self.bearers(user, mention, None)?)
        };
        let earlier = self.links(memory.id)?.into_iter().find(|link| mention.same_as.as_ref() == Some(&link.name));
        let stated = earlier.map(|link| link.entity_id);

        let (id, certainty) = if let Some(stated) = stated {
            let theirs = self.known(user, stated)?.mentions;
            let known = only.map(|id| self.known(user, id)).transpose()?;
            let agreeing = known.filter(|known| !entity::clash(&known.mentions, &theirs));
            (agreeing.map_or(stated, |known| known.id), Certainty::Settled)
        } else if matches.len() > 1 {
            (Id::new(), Certainty::Undecided)
        } else {
            // A guess that was alone on its page keeps the page's id.
            let alone = guessed.map(|id| self.known(user, id)).transpose()?.filter(|known| known.mentions.is_empty());
            (only.or(nameless).or(alone.map(|known| known.id)).unwrap_or_else(Id::new), certainty_of(mention))
        };
        self.put_link(user, memory.id, &Link::new(mention, id, certainty))?;

        let others = stated.into_iter().chain(nameless);
        let joined: Vec<_> = others.filter(|&other| other != id).map(|other| (other, id)).collect();
        joined.iter().try_for_each(|&(from, to)| self.join(user, from, to))?;
        Ok(joined)
    }

    fn join(&self, user: &str, from: Id<Entity>, to: Id<Entity>) -> Result<()> {
        let sql = "SELECT DISTINCT memory_id FROM names JOIN mentions ON name_key = names.key
            WHERE entity_id = ?2 AND +user_id = ?1 ORDER BY mentions.key";
        for memory in self.all(sql, (user, from), |row| row.column(0))? {
            let mut links = self.links(memory)?;
            links.iter_mut().filter(|link| link.entity_id == from).for_each(|link| link.entity_id = to);
            self.set_links(user, memory, &links)?;
        }
        Ok(())
    }

    fn put_link(&self, user: &str, memory: Id<Memory>, link: &Link) -> Result<()> {
        let (mention, id) = (link.mention(), link.entity_id);
        let (name, kind, relation) = (&mention.name, Name(mention.kind), link.relation.as_deref().unwrap_or_default());
        let role = mention.role();
        let role = role.as_ref().map_or("", |role| role.as_str());
        self.run(
            "INSERT OR IGNORE INTO names VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            (id, user, name, &kind, relation, text::fold(name), entity::sketch(name), role),
        )?;
        self.run(
            "INSERT OR IGNORE INTO mentions SELECT NULL, ?6, key, ?7 FROM names
             WHERE entity_id = ?1 AND user_id = ?2 AND name = ?3 AND kind = ?4 AND relation = ?5",
            (id, user, name, &kind, relation, memory, Name(link.certainty)),
        )
        .map(drop)
    }

    fn matches(&self, user: &str, mention: &Mention, but: Option<Id<Entity>>) -> Result<Vec<Id<Entity>>> {
        if mention.is_nameless() {
            return Ok(entity::by_relation(&self.bearers(user, mention, but)?));
        }
        let newest = |condition: &str| {
            format!(
                "SELECT * FROM (SELECT entity_id FROM names
                 WHERE user_id = ?1 AND {condition} AND name <> relation AND {DECIDED} ORDER BY key DESC LIMIT ?5)"
            )
        };
        // The last finds the full names that open with the same word: '!' follows the space.
        let ways = ["sketch = ?2", "folded = ?3", "folded >= ?4 AND folded < ?4 || '!'"].map(newest);
        let folded = text::fold(&mention.name);
        let params = (user, entity::sketch(&mention.name), &folded, folded.split(' ').next(), COMPARED);
        Ok(entity::by_name(mention, &self.known_among(user, &ways.join(" UNION "), params, but)?))
    }

    /// Those who have the mention's relation, if it can single anyone out. A boss who has been replaced has it no more.
    fn bearers(&self, user: &str, mention: &Mention, but: Option<Id<Entity>>) -> Result<Vec<Known>> {
        let Some(role) = mention.role().filter(|role| !role.is_one_of_many()) else { return Ok(Vec::new()) };
        let sql = format!(
            "SELECT DISTINCT entity_id FROM names WHERE user_id = ?1 AND role = ?2 AND {DECIDED}
             AND NOT EXISTS (SELECT 1 FROM names past CROSS JOIN mentions ON name_key = past.key
                CROSS JOIN memories ON memories.id = memory_id
                WHERE past.entity_id = names.entity_id AND +past.role = ?2 AND superseded_at NOT NULL
                    AND claim ->> 'subject' = 'user' AND claim ->> 'slot' IN ('manager', 'partner'))
             ORDER BY name = relation LIMIT ?3"
        );
        self.known_among(user, &sql, (user, role.as_str(), COMPARED), but)
    }

    fn known_among(&self, user: &str, sql: &str, params: impl Params, but: Option<Id<Entity>>) -> Result<Vec<Known>> {
        let mut ids: Vec<Id<Entity>> = self.all(sql, params, |row| row.column(0))?;
        ids.sort();
        ids.into_iter().filter(|&id| Some(id) != but).map(|id| self.known(user, id)).collect()
    }

    fn known(&self, user: &str, id: Id<Entity>) -> Result<Known> {
        let sql = "SELECT * FROM names WHERE entity_id = ?2 AND user_id = ?1";
        Ok(Known { id, mentions: self.all(sql, (user, id), |row| Ok(read_name(row)?.1))? })
    }
}

/// Each of the memory's names as reading has described it, as it was stored, or bare; and the link that it had.
fn plan(memory: &Memory, kept: &[Link]) -> Vec<(Mention, Option<Link>)> {
    let described = |name: &str| memory.mentions.iter().find(|mention| mention.name == name);
    let mut unclaimed: Vec<&Link> = kept.iter().filter(|link| described(&link.name).is_none()).collect();
    let mut planned = Vec::new();
    for mention in memory.entities.iter().filter_map(|name| described(name)) {
        // An older reader may have had "Mum" for "mum", or "Dr Ana Silva" for "Ana Silva".
        let is_respelt = |link: &&Link| {
            let [old, new] = [&link.name, &mention.name].map(|name| format!(" {} ", text::fold(name)));
            link.certainty != Certainty::Chosen && (old.contains(&new) || new.contains(&old))
        };
        let same = kept.iter().find(|link| link.name == mention.name);
        let link = same.or_else(|| unclaimed.iter().position(is_respelt).map(|at| unclaimed.remove(at)));
        planned.push((mention.clone(), link.cloned()));
    }
    for name in memory.entities.iter().filter(|name| described(name).is_none()) {
        match unclaimed.iter().find(|link| link.name == *name) {
            // Reading has shown that what looked like a name is none.
            Some(link) if !link.certainty.is_settled() && !memory.mentions.is_empty() => {}
            Some(&link) => planned.push((link.mention(), Some(link.clone()))),
            None if memory.mentions.is_empty() => planned.push((Mention::bare(name), None)),
            None => {}
        }
    }
    planned
}

fn certainty_of(mention: &Mention) -> Certainty {
    if mention.kind == EntityKind::Other { Certainty::Guessed } else { Certainty::Settled }
}
