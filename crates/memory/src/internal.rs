//! For Rosemary's own window, command, servers and benchmarks. None of it is promised: it may change in any release.

pub use crate::again::RereadChanges;
pub use crate::background::Background;
pub use crate::backups::{AutomaticBackups, Backup, Schedule};
pub use crate::browse::{
    AboutYou, Clock, Conflict, DateSpan, Lines, MemoryPage, Month, Order, Passage, Review, Span, SpanGroup,
    StateCounts, Timeline, TimelineView, TypedDates,
};
pub use crate::chat::Turn;
pub use crate::erase::{ErasureChoices, Overdue, RelatedConversation};
pub use crate::facade::{
    App, Aspect, ChatModel, ChatOrigin, CheckReport, EmbedderStatus, Finding, Health, MemoryDetail, ModelSettings,
    Profile, RereadPreview, Speed, Storage, VaultFolder,
};
pub use crate::overview::{Overview, Section};
pub use crate::policy::Policy;
pub use crate::queue::QueueStatus;
pub use crate::recall::{Explanation, Related, Signal};
pub use crate::watching::{SyncReport, WatchedFolder};
pub use crate::write::{Decision, Repair, Undo};
pub use rosemary_core::text::addressed;
pub use rosemary_core::{
    About, Entity, EntityDetail, EntityKind, EntityPage, EntitySummary, Handling, Lifetimes, Neighbour, Rule, Step,
    Verdict,
};
pub use rosemary_vault::browse::{Listed, Narrowing};
pub use rosemary_vault::{Origin, Provenance};

/// What other programs may do with the vault.
pub mod client {
    pub use crate::client::{
        Change, ChangeKind, Client, Credential, Gate, Offer, Offering, Outcome, Owner, OwnerKind, Page, Paged, Query,
        Rights, Said, Selection, Session, Shared, Status, Taken, TakenPhotos, Update, Visit, VisitKind, Within,
    };
}
