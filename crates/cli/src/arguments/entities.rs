//! The grammar of `about`, `entities` and `related`.

use clap::{Args, Subcommand};
use rosemary_memory::internal::Entity;
use rosemary_memory::{Id, Memory};

use super::ScopeFlags;

#[derive(Args)]
pub struct About {
    /// A name, a relation such as "sister", or an id from `entities` [default: you]
    pub name: Option<String>,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Args)]
pub struct Entities {
    #[command(subcommand)]
    pub change: Option<EntityChange>,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Subcommand)]
pub enum EntityChange {
    /// Make two entities one, with the names of both
    #[command(after_help = "JSON: Entity")]
    Merge {
        /// The id of the entity that stays
        id: Id<Entity>,
        /// The id of the entity that joins it
        other: Id<Entity>,
    },
    /// Move some of an entity's memories to a new entity of the same name
    #[command(after_help = "JSON: Entity")]
    Split {
        /// The entity's id
        id: Id<Entity>,
        /// The ids of the memories to move
        #[arg(required = true, value_name = "MEMORY")]
        memories: Vec<Id<Memory>>,
    },
}

#[derive(Args)]
pub struct Related {
    /// A name, or an id from `entities`
    pub entity: String,
    /// How many steps to take, each from an entity through its memories to the others that they name
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub hops: u8,
    #[command(flatten)]
    pub scope: ScopeFlags,
}
