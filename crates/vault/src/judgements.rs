//! How one memory bears on an earlier one, as it was judged. It is kept so that a decision needs no model.

use rosemary_core::{Id, Memory, Result};
use serde::{Deserialize, Serialize};

use crate::columns::name;
use crate::db::Db;
use crate::row::{Columns, Name};

/// A pair of memories has one at most, until the text of either changes.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Judgement {
    pub earlier: Id<Memory>,
    pub later: Id<Memory>,
    pub bearing: Bearing,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bearing {
    /// The user has decided how the two stand.
    Settled,
    /// It is for the user to decide.
    Unsure,
    Ends,
    /// Enough to retire even what the user has confirmed or pinned.
    PlainlyEnds,
}

impl Judgement {
    pub fn involves(&self, id: Id<Memory>) -> bool {
        self.earlier == id || self.later == id
    }
}

impl Db<'_> {
    /// Those in which it is the earlier or the later.
    pub fn judgements(&self, id: Id<Memory>) -> Result<Vec<Judgement>> {
        let sql = "SELECT * FROM judgements WHERE earlier_id = ?1 OR later_id = ?1 ORDER BY earlier_id, later_id";
        self.all(sql, [id], |row| {
            let (earlier, later) = (row.column("earlier_id")?, row.column("later_id")?);
            Ok(Judgement { earlier, later, bearing: name(row, "bearing")? })
        })
    }

    /// Whether the user has said how the two stand.
    pub fn are_settled(&self, one: Id<Memory>, other: Id<Memory>) -> Result<bool> {
        Ok(self.judgements(one)?.iter().any(|it| it.involves(other) && it.bearing == Bearing::Settled))
    }

    /// It takes the place of any that the pair had. Memories that are gone, or of two users, get none.
    pub fn put_judgement(&self, Judgement { earlier, later, bearing }: Judgement) -> Result<()> {
        self.remove_judgement(earlier, later)?;
        let sql = "INSERT INTO judgements SELECT one.id, other.id, ?3 FROM memories one, memories other
            WHERE one.id = ?1 AND other.id = ?2 AND ?1 <> ?2 AND +one.user_id = +other.user_id";
        self.run(sql, (earlier, later, Name(bearing))).map(drop)
    }

    /// Whichever of the two is the earlier.
    pub fn remove_judgement(&self, one: Id<Memory>, other: Id<Memory>) -> Result<()> {
        [one, other].into_iter().try_for_each(|id| self.note_before(id))?;
        let sql = "DELETE FROM judgements WHERE earlier_id = ?1 AND later_id = ?2 OR earlier_id = ?2 AND later_id = ?1";
        self.run(sql, [one, other]).map(drop)
    }
}
