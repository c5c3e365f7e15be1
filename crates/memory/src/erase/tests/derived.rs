//! What reading and reconciling store beside a memory or a message goes with it.

use rosemary_core::{Claim, ClaimKind, EntityKind, Mention, Weight, Whom};
use rosemary_vault::{Bearing, Ending, Judgement};

use super::{agent, me};
use crate::erase::ErasureTarget;
use crate::tests::Fixture;

/// A role, an ending's model and vector, a claim and an earlier standing, as the vault's files hold them.
const TRACES: [&str; 5] = ["tarnwick mother", "endingmodel", "endingvector", r#""born":1931"#, r#"{"held_reason":"#];

#[test]
fn no_erasure_leaves_a_claim_role_ending_judgement_or_reading_behind() {
    for way in 0..6 {
        let (f, scope) = (Fixture::new(), agent("coach"));
        let said = f.converse(&scope, &["Tarnwick's mum Ottoline has stopped rowing."]).remove(0);
        let memory = f.quote(&said, &said.content, "Tarnwick's mum Ottoline rowed.");
        f.rewrite(memory.id, |memory| {
            let relation = Some("Tarnwick's mum".into());
            memory.mention(vec![Mention { kind: EntityKind::Person, relation, ..Mention::bare("Ottoline") }]);
            let (subject, kind, weight) = (Whom::Other, ClaimKind::State, Weight::Detail);
            memory.claim = Some(Claim { subject, kind, slot: None, weight, time: None, born: Some(1931) });
        });
        let other = f.learn("I knit.", "I knit", "User knits.");
        let ending = Ending { start: 0, end: said.content.len() as u32, may_end: true, may_retract: false };
        let vector = [*b"endi", *b"ngve", *b"ctor"].map(f32::from_le_bytes);
        let stored = f.engine.vault.write(|db| {
            db.add_ending(said.id, ending)?;
            db.keep_ending_vector(said.id, ending, "endingmodel", &vector)?;
            db.put_judgement(Judgement { earlier: memory.id, later: other.id, bearing: Bearing::Ends })?;
            db.note_ended(memory.id, said.id)?;
            db.note_rereading(said.id, rosemary_reading::VERSION)?;
            db.note_earlier_standing(&memory)
        });
        stored.unwrap();
        assert_eq!(TRACES.map(|trace| f.files_hold(trace)), [true; 5]);

        let (target, within) = match way {
            0 => (ErasureTarget::Memory(memory.id), None),
            1 => (ErasureTarget::Entity("Ottoline".into()), Some(me())),
            2 => (ErasureTarget::Text("Tarnwick".into()), None),
            3 => (ErasureTarget::Conversation(said.conversation_id), None),
            4 => (ErasureTarget::Everything, Some(scope)),
            _ => (ErasureTarget::Everything, None),
        };
        f.erase(target.clone(), within.as_ref());
        assert_eq!(TRACES.map(|trace| f.files_hold(trace)), [false; 5], "{target:?}");
        let checked = f.engine.vault.read(|db| {
            assert!(db.endings(said.id)?.is_empty() && db.judgements(other.id)?.is_empty(), "{target:?}");
            assert_eq!(db.ended_by(memory.id)?, None, "{target:?}");
            assert_eq!(db.reader_of(said.id)?.is_some(), db.message(said.id)?.is_some(), "{target:?}");
            Ok(())
        });
        checked.unwrap();
    }
}
