//! What a chat message asks for, which notes bear on it, and how an answer is worked out from them.

mod answer;
pub(crate) mod bearing;
mod calendar;
pub(crate) mod candidates;
pub(crate) mod order;
pub(crate) mod premise;
pub(crate) mod purpose;
mod quantity;
mod restating;
pub(crate) mod tally;
pub(crate) mod verdict;
pub mod voice;
mod worksheet;

pub use answer::{Question, answer};
pub use bearing::{BEARS, bearing};
pub use calendar::{Interval, When, period_recalled};
pub use order::{Order, OrderKind};
pub use premise::untold;
pub use purpose::{Asked, Purpose, Working};
pub use quantity::{Quantity, average, difference, share, total};
pub use restating::restated;
pub use tally::{COUNTS, counting};
pub use verdict::{LIKELY, RIGHT, SURE, verdict};
pub use worksheet::{Item, Part, items, parts};
