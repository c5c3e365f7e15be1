//! What other programs may do with the vault, and how the user watches over that.
//!
//! The user adds a [`Client`] with [`crate::Rosemary::add_client`]. A server hands each request's [`Credential`] to a
//! [`Gate`], and gets a [`Session`] that can do what that client may and nothing else. Whatever a session reads or
//! writes leaves a [`Visit`].

mod add;
mod change;
mod gate;
mod history;
mod outcome;
mod read;
mod register;
mod screening;
mod session;
mod sight;
#[cfg(test)]
mod tests;
mod undo;
mod visit;

pub use add::{Offer, Offering, Said, Taken};
pub use change::Update;
pub use gate::Gate;
pub use history::{Change, ChangeKind};
pub use outcome::{Outcome, Status};
pub use read::{Owner, OwnerKind, Page, Paged, Query};
pub use register::{Client, Rights};
pub use session::{Credential, Selection, Session, Within};
pub use sight::Shared;
pub(crate) use sight::Sight;
pub(crate) use undo::Overwritten;
pub use visit::{Deed, Visit};
