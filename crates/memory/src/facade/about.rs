//! The pages about the user, about one entity, and about what an import taught. None runs a model.

use rosemary_core::{Entity, Id, PastImport, Result, Scope};
use rosemary_vault::browse::Rows;

use crate::browse::{self, AboutYou, Lines, Passage};
use crate::facade::App;

impl App {
    pub fn about_you(&self, scope: &Scope) -> Result<AboutYou> {
        self.engine.vault.read(|db| AboutYou::read(db, scope.user(), self.engine.now().day))
    }

    /// Its memories under their headings, `limit` of each.
    pub fn entity_story(&self, scope: &Scope, id: Id<Entity>, limit: usize) -> Result<Vec<Lines>> {
        let rows = Rows::new(0, limit)?;
        self.engine.vault.read(|db| Lines::of_entity(db, scope.user(), id, rows, self.engine.now().day))
    }

    /// The 50 newest conversations that mention it.
    pub fn entity_mentions(&self, scope: &Scope, id: Id<Entity>) -> Result<Vec<Passage>> {
        self.engine.vault.read(|db| browse::mentions(db, scope.user(), &db.entity_summary(scope.user(), id)?))
    }

    /// The `limit` that matter most of the memories that it has brought so far.
    pub fn learned_by_import(&self, scope: &Scope, id: Id<PastImport>, limit: usize) -> Result<Lines> {
        let rows = Rows::new(0, limit)?;
        self.engine.vault.read(|db| Lines::of_import(db, scope.user(), id, rows, self.engine.now().day))
    }
}
