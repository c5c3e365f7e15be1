//! What other programs may do with the vault, and how the user watches over that.
//!
//! The user adds a [`Client`] with [`crate::facade::App::add_client`]. A server hands each request's [`Credential`] to a
//! [`Gate`], and gets a [`Session`] that can do what that client may and nothing else. Whatever a session reads or
//! writes leaves a [`Visit`].

mod add;
mod change;
mod gate;
mod history;
mod long_query;
mod offer;
mod outcome;
mod photos;
mod read;
mod register;
mod resent;
mod session;
mod shared;
#[cfg(test)]
mod tests;
mod undo;
mod visit;

pub use crate::write::Update;
pub use add::Taken;
pub use gate::Gate;
pub use history::{Change, ChangeKind};
pub use offer::{Offer, Offering, Said};
pub use outcome::{Outcome, Status};
pub use photos::TakenPhotos;
pub use read::{Owner, OwnerKind, Page, Paged, Query};
pub use rosemary_core::{Client, Rights, Visit, VisitKind};
pub use session::{Credential, Selection, Session, Within};
pub use shared::Shared;
