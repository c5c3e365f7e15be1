//! The vault's choice of embedder. The vault knows each only by its name.

use rosemary_core::{Error, Result};
use rosemary_models::Embedder;
use rosemary_vault::Db;

pub trait EmbedderChoice {
    /// The one that searches use.
    fn embedder(&self) -> Result<Embedder>;

    /// The one that takes over once every text has its vector.
    fn next_embedder(&self) -> Result<Option<Embedder>>;

    /// Choosing the one in use calls a change off.
    fn choose_embedder(&self, chosen: Embedder) -> Result<()>;
}

impl EmbedderChoice for Db<'_> {
    fn embedder(&self) -> Result<Embedder> {
        Ok(self.embedder_name()?.map(named).transpose()?.unwrap_or_default())
    }

    fn next_embedder(&self) -> Result<Option<Embedder>> {
        self.next_embedder_name()?.map(named).transpose()
    }

    fn choose_embedder(&self, chosen: Embedder) -> Result<()> {
        if chosen == self.embedder()? {
            self.use_embedder(chosen.name())
        } else {
            self.set_next_embedder(chosen.name())
        }
    }
}

fn named(name: String) -> Result<Embedder> {
    Embedder::named(&name).ok_or_else(|| Error::internal(format!("the vault names an unknown embedder, {name}")))
}
