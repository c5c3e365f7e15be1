//! Erasing a whole conversation, a whole scope, or the whole vault.

use super::{agent, me, source};
use crate::tests::Fixture;
use crate::{ErasureTarget, ErrorCode, Scope};

#[test]
fn a_conversation_takes_the_memories_that_rest_on_it_alone() {
    let f = Fixture::new();
    let said =
        f.converse(&me(), &["Hello! I breed axolotls. I row. I knit. What is my name?", "Try bloodworms as food."]);
    let pets = f.quote(&said[0], "I breed axolotls", "User breeds axolotls.");
    let later = f.converse(&me(), &["I row most days.", "Good. How are the axolotls?"]);
    f.give(&pets, &later[1]);
    let row = f.quote(&later[0], "I row most days", "User rows.");
    let knit = f.remember("User knits.");
    f.rewrite(row.id, |memory| memory.sources.push(source(&said[0], "I row")));
    f.rewrite(knit.id, |memory| memory.sources.push(source(&said[0], "I knit")));

    let target = ErasureTarget::Conversation(said[0].conversation_id);
    assert_eq!(f.app.erase(&target, Some(&Scope::of_user("guest"))).unwrap_err().code, ErrorCode::NotFound);
    let receipt = f.erase(target, None);
    assert_eq!((receipt.memories, receipt.messages, receipt.conversations), (1, 3, 1));
    assert!(!f.files_hold("axolotl") && !f.files_hold("bloodworms"));
    assert_eq!([f.quotes(&row), f.quotes(&knit)].concat(), ["I row most days"]);
    assert_eq!(f.admitted("me", "Hello! I breed axolotls. What is my name?"), "Hello! [erased]. What is my name?");
}

#[test]
fn a_scope_goes_with_its_tombstones_and_its_echoes_in_wider_scopes() {
    let f = Fixture::new();
    let (coach, guest) = (agent("coach"), Scope::of_user("guest"));
    let said = f.converse(&coach, &["I breed axolotls."]);
    let pets = f.quote(&said[0], "I breed axolotls", "User breeds axolotls.");
    f.give(&pets, &f.converse(&me(), &["Any news?", "Your axolotls are well."])[1]);
    f.erase(ErasureTarget::Memory(f.remember_in(&coach, "User plays the oboe.").id), None);
    let kept = [f.remember("User rows."), f.remember_in(&guest, "User knits.")];

    f.erase(ErasureTarget::Everything, Some(&coach));
    assert!(!f.files_hold("axolotl") && !f.files_hold("coach"));
    assert_eq!(f.admitted("me", "User plays the oboe."), "User plays the oboe.");
    assert_eq!(f.engine.vault.read(|db| db.memories(None)).unwrap(), kept);
}

#[test]
fn with_no_scope_the_vault_is_emptied_and_its_key_replaced() {
    let f = Fixture::new();
    f.learn("I breed axolotls.", "I breed axolotls", "User breeds axolotls.");
    f.app.delete(f.remember_in(&Scope::of_user("tarnwick"), "User plays the oboe.").id).unwrap();
    f.erase(ErasureTarget::Text("nothing".into()), None);
    let keys = || f.engine.vault.read(|db| Ok(db.keys()?.all().collect::<Vec<_>>())).unwrap();
    let old_keys = keys();

    let receipt = f.erase(ErasureTarget::Everything, None);
    assert_eq!((receipt.memories, receipt.messages, receipt.conversations), (2, 1, 1));
    assert!(!f.files_hold("axolotl") && !f.files_hold("oboe") && !f.files_hold("tarnwick"));
    assert_eq!(f.engine.vault.read(|db| db.receipts()).unwrap(), [receipt]);
    assert!(!keys().contains(&old_keys[0]));
    f.remember("User breeds axolotls.");
}
