//! Finds a memory by any name of those whom it mentions, whichever of them its text uses.

use std::collections::HashSet;

use rosemary_core::text::fold_accents;
use rosemary_core::{Entity, Id, Result};

use super::Words;
use crate::db::Db;
use crate::row::{Columns, Json, pair};

pub struct Named<'a> {
    words: &'a Words,
    /// For each of them, the keys of the memories that mention someone whose name has a word that starts so.
    naming: Vec<HashSet<i64>>,
}

impl Named<'_> {
    /// Whether each word is in the memory's text or among its names.
    pub fn finds(&self, key: i64, text: &str) -> bool {
        if self.naming.iter().any(|keys| keys.contains(&key)) {
            self.words.without(|place| self.naming[place].contains(&key)).are_in_memory(text)
        } else {
            self.words.are_in_memory(text)
        }
    }
}

impl Db<'_> {
    pub fn named<'a>(&self, user: &str, words: &'a Words) -> Result<Named<'a>> {
        if words.is_empty() {
            return Ok(Named { words, naming: Vec::new() });
        }
        let mut names: Vec<(Id<Entity>, String)> =
            self.all("SELECT entity_id, name FROM names WHERE user_id = ?1", [user], pair)?;
        names.iter_mut().for_each(|(_, name)| *name = fold_accents(name));
        let sql = "SELECT memories.key FROM names CROSS JOIN mentions ON name_key = names.key
            CROSS JOIN memories ON memories.id = memory_id WHERE entity_id IN (SELECT value FROM json_each(?1))";
        let mut naming = Vec::new();
        for word in words.each() {
            let bearers = names.iter().filter(|(_, name)| name.split(' ').any(|part| part.starts_with(word)));
            let bearers: Vec<Id<Entity>> = bearers.map(|&(id, _)| id).collect();
            naming.push(self.all(sql, [Json(&bearers)], |row| row.column(0))?.into_iter().collect());
        }
        Ok(Named { words, naming })
    }
}
