//! Reads stored messages again with today's reader, and withdraws what an older one made of them.
//!
//! The messages go through the ordinary queue, so the work survives being stopped. A withdrawn memory is held, not
//! deleted: it leaves no tombstone, its quote stays searchable, and the user can confirm it to have it back.

mod outdated;
mod plan;
mod steps;
#[cfg(test)]
mod tests;
mod undo;

pub use outdated::{Sifter, is_decided};
pub use plan::RereadPlan;
pub use steps::{after_learning, before_learning, is_overruled};
pub use undo::{RereadChanges, changes, undo};
