//! Generates the page's types and its calls to the commands from Rust, and fails when the committed ones are stale.

mod commands;

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::fs;

use rosemary_connect::Setup;
use rosemary_memory::internal::client::{Client, Visit};
use rosemary_memory::internal::{
    AboutYou, AutomaticBackups, ChatModel, CheckReport, Decision, EmbedderStatus, EntityDetail, EntityPage, Lifetimes,
    MemoryDetail, MemoryPage, Narrowing, Order, Overdue, Policy, Profile, QueueStatus, Repair, RereadChanges,
    RereadPreview, Review, Speed, Storage, SyncReport, Timeline, TimelineView, Turn, TypedDates,
};
use rosemary_memory::{
    Added, ChatEvent, Conversation, ErasurePreview, ErasureTarget, Error, ImportReport, ModelStatus, PastImport,
    Progress, PullProgress, Receipt, Reply,
};
use ts_rs::{Config, TS, TypeVisitor};

use crate::harness::repository;

#[test]
fn the_bindings_match_the_rust_types_and_commands() {
    let types = declarations();
    let commands = commands::generate(&repository().join("src-tauri/src"), &types.keys().cloned().collect());
    let types: String = types.into_values().collect();
    let types = format!("// Generated from the Rust types by `make bindings`. Do not edit.\n\n{types}");
    for (file, generated) in [("ui/src/bindings.ts", types), ("ui/src/commands.ts", commands)] {
        let path = repository().join(file);
        if std::env::var_os("WRITE_BINDINGS").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == generated, "{file} is stale. Run `make bindings`.");
    }
}

/// What the window's commands take and give, by name. The types inside those follow by themselves.
fn declarations() -> BTreeMap<String, String> {
    // JSON has one kind of number, so a `u64` never arrives as a `bigint`.
    let mut types =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new(), seen: HashSet::new() };
    types.visit::<(Error, ModelStatus, PullProgress, QueueStatus, RereadChanges, RereadPreview)>();
    types.visit::<AboutYou>();
    types.visit::<(Conversation, Turn, ChatEvent, Reply)>();
    types.visit::<(ChatModel, EmbedderStatus, Speed, CheckReport, Storage, Profile, Policy)>();
    types.visit::<(Added, MemoryDetail, Narrowing, Order, MemoryPage, Review, Decision, Repair)>();
    types.visit::<(TimelineView, Timeline, TypedDates, EntityPage, EntityDetail)>();
    types.visit::<(ImportReport, PastImport, Progress, SyncReport, AutomaticBackups)>();
    types.visit::<(ErasureTarget, ErasurePreview, Receipt, Lifetimes, Overdue)>();
    types.visit::<(Client, Visit, Setup)>();
    types.by_name
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
    seen: HashSet<TypeId>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        // Only a type with a name of its own has an output path; a list or a string has none.
        if T::output_path().is_some() {
            let declaration = format!("export {}\n", T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}
