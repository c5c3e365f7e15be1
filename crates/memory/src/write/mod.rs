//! The one write path. The owner, an import and a client differ in their rights, not in their code.
//!
//! Every text that is to be a memory passes these gates, in this order:
//!
//! | Gate | Where |
//! |---|---|
//! | Limits, masking, tombstones | [`Intake`] |
//! | Policy | [`Screening`]. It may need models, so it is worked out before the transaction and enforced inside it. |
//! | Reconciling, commit | [`Writer`] for a text that is kept as written, and [`Learner`] for a fact in a message |

mod add;
mod change;
mod decision;
mod intake;
mod learn;
mod pages;
mod pairs;
mod photo;
mod repair;
mod rewording;
mod screening;
#[cfg(test)]
mod tests;
mod undo;
mod writer;

pub use add::Kept;
pub use change::{Update, standing_update};
pub use decision::Decision;
pub use intake::Intake;
pub use learn::{Learned, Learner};
pub use photo::SharedPhoto;
pub use repair::{Repair, subject_of};
pub use rewording::reword;
pub use screening::Screening;
pub use undo::Undo;
pub use writer::{Author, WITHHELD, Writer, not_found};
