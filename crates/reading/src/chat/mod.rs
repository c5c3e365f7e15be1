//! What a chat message asks for, which notes bear on it, and how an answer is worked out from them.

pub(crate) mod bearing;
mod calendar;
pub(crate) mod order;
pub(crate) mod purpose;
mod quantity;
pub mod voice;
mod worksheet;

pub use bearing::{BEARS, bearing};
pub use calendar::{Interval, When};
pub use order::{Order, OrderKind};
pub use purpose::{Asked, Purpose, Working};
pub use quantity::{Quantity, average, difference, total};
pub use worksheet::{Item, Part, items, parts};
