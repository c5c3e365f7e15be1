//! Reconciling from message to vault, with a scripted reader and judge.

mod decisions;
mod order;
mod rules;
mod stored;

use rosemary_core::{Category, ClaimKind, Id, Memory, Message, Moment, Role, Scope, Slot, State};
use rosemary_models::Cancel;
use rosemary_reading::Relation;
use rosemary_vault::{Job, Subject};

use crate::facade::View;
use crate::tests::{Described, Fixture, Told};

const LEEDS: &str = "User lives in Leeds.";
const YORK: &str = "User lives in York.";
const GHENT: &str = "User lives in Ghent.";

/// A vault whose judge takes any home to end another.
fn with_homes(relation: Relation) -> Fixture {
    let f = Fixture::new();
    for home in [LEEDS, YORK, GHENT] {
        f.models.describe_as(home, filling(Slot::Residence, ClaimKind::State));
    }
    f.models.judge_with(move |later, earlier| {
        let are_homes = [later, earlier].iter().all(|text| text.contains("lives in"));
        if are_homes && later != earlier { relation } else { Relation::BothHold }
    });
    f
}

fn filling(slot: Slot, kind: ClaimKind) -> Described {
    Described { slot: Some(slot), ..of_kind(kind) }
}

fn of_kind(kind: ClaimKind) -> Described {
    Described { category: Category::Home, kind, ..Described::default() }
}

fn noon(day: &str) -> Moment {
    format!("{day}T12:00").parse().unwrap()
}

impl Fixture {
    /// Each fact is its own sentence, and the message is a conversation by itself.
    fn state_on(&self, day: &str, fact: &str) {
        self.script_fact(fact);
        self.converse_on(day, &[fact]);
    }

    fn script_fact(&self, fact: &str) {
        self.models.read_as(fact, Told { facts: vec![fact.into()], ..Told::default() });
    }

    fn converse_on(&self, day: &str, turns: &[&str]) {
        self.queue_turns(&Scope::default(), day, turns);
        self.work_queue();
    }

    /// They are said a minute apart.
    fn queue_turns(&self, scope: &Scope, day: &str, turns: &[&str]) {
        let conversation = Id::new();
        let queued = self.engine.vault.write(|db| {
            db.add_conversation(conversation, scope)?;
            for (minute, turn) in turns.iter().enumerate() {
                let said = format!("{day}T12:{minute:02}").parse().unwrap();
                let message = Message::new(conversation, Role::User, (*turn).into(), said);
                db.add_message(&message)?;
                db.put_job(&Job::new(Subject::Message(message.id), true))?;
            }
            Ok(())
        });
        queued.unwrap();
    }

    fn work_queue(&self) {
        let failed = self.app.extract(&mut |_| {}, &Cancel::default()).unwrap().failed;
        assert!(failed.is_empty(), "{failed:?}");
    }

    fn in_every_state(&self) -> Vec<Memory> {
        self.app.list(&Scope::default(), View { all: true, ..View::default() }).unwrap()
    }

    /// In the order of the alphabet.
    fn beliefs(&self) -> Vec<String> {
        let believed = self.in_every_state().into_iter().filter(|memory| memory.state.is_believed());
        let mut texts: Vec<String> = believed.map(|memory| memory.text).collect();
        texts.sort();
        texts
    }

    fn saying(&self, text: &str) -> Memory {
        self.in_every_state().into_iter().rfind(|memory| memory.text == text).unwrap()
    }

    fn state_of(&self, text: &str) -> State {
        self.saying(text).state
    }
}
