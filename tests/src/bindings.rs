//! Generates the window's TypeScript types from the Rust types, and fails when the committed ones are stale.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::fs;

use rosemary_connect::Setup;
use rosemary_memory::client::{Client, Visit};
use rosemary_memory::{
    Added, ChatEvent, ChatModel, CheckReport, Conversation, Decision, EmbedderStatus, EntityDetail, EntityPage,
    ErasurePreview, ErasureTarget, Error, ImportReport, Lifetimes, MemoryDetail, MemoryPage, ModelStatus, Narrowing,
    Order, Overdue, PastImport, Policy, Profile, Progress, PullProgress, QueueStatus, Receipt, Reply, Review, Speed,
    Storage, Timeline, TimelineView, Turn,
};
use ts_rs::{Config, TS, TypeVisitor};

use crate::harness::repository;

#[test]
fn the_bindings_match_the_rust_types() {
    let path = repository().join("ui/src/bindings.ts");
    let generated = generate();
    if std::env::var_os("WRITE_BINDINGS").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == generated, "ui/src/bindings.ts is stale. Run `make bindings`.");
}

/// What the window's commands take and give. The types inside those follow by themselves.
fn generate() -> String {
    // JSON has one kind of number, so a `u64` never arrives as a `bigint`.
    let mut types =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new(), seen: HashSet::new() };
    types.visit::<(Error, ModelStatus, PullProgress, QueueStatus)>();
    types.visit::<(Conversation, Turn, ChatEvent, Reply)>();
    types.visit::<(ChatModel, EmbedderStatus, Speed, CheckReport, Storage, Profile, Policy)>();
    types.visit::<(Added, MemoryDetail, Narrowing, Order, MemoryPage, Review, Decision)>();
    types.visit::<(TimelineView, Timeline, EntityPage, EntityDetail)>();
    types.visit::<(ImportReport, PastImport, Progress)>();
    types.visit::<(ErasureTarget, ErasurePreview, Receipt, Lifetimes, Overdue)>();
    types.visit::<(Client, Visit, Setup)>();
    let declarations: String = types.by_name.into_values().collect();
    format!("// Generated from the Rust types by `make bindings`. Do not edit.\n\n{declarations}")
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
