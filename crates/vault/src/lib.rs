//! The vault: one SQLite file, and the only source of truth. All SQL, the migrations, the cipher, copies and the scrub.
//!
//! Invariant: it knows nothing above it. No model runs while a transaction is open, and a change to a memory commits
//! together with its history event.

pub mod browse;
mod buried;
#[allow(unsafe_code)]
mod bytes;
mod candidates;
mod check;
mod cipher;
mod client_marks;
mod clients;
mod columns;
mod copies;
mod damage;
mod db;
mod endings;
mod entities;
mod erasure;
mod error;
mod fail_point;
pub mod files;
mod fingerprint;
mod following;
mod history;
mod imports;
mod jobs;
mod journal;
mod judgements;
mod lifetimes;
mod linking;
mod memories;
mod messages;
mod migrations;
mod notes;
mod open;
mod params;
mod provenance;
mod readings;
mod residue;
mod row;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod texts;
mod tombstones;
mod transfer;
mod turns;
mod visits;
mod watches;

pub use buried::Buried;
pub use candidates::{Alike, Said};
pub use cipher::{Passphrase, reveal};
pub use client_marks::{ClientMark, Fingerprint};
pub use db::{Db, Take};
pub use endings::{Ending, StoredEnding};
pub use following::{Changed, Indexed, IndexedMessage};
pub use imports::ImportMark;
pub use jobs::{Job, Stage, Subject};
pub use journal::Noted;
pub use judgements::{Bearing, Judgement};
pub use lifetimes::{DayCount, UserLifetimes};
pub use notes::NotePart;
pub use open::Vault;
pub use provenance::{Origin, Provenance};
pub use readings::RereadEvent;
pub use rules::UserRule;
pub use settings::Switch;
pub use texts::StoredText;
pub use tombstones::{Cause, Digest, Keys, Tombstone};
pub use transfer::{ScopedConversation, Use};
pub use visits::StoredVisit;
pub use watches::{Watch, WatchedFile};
