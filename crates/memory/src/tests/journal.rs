//! Entries, and the draft of the next.

use rosemary_core::{ErrorCode, Scope};
use rosemary_models::Cancel;

use super::Fixture;
use crate::erase::ErasureTarget;
use crate::recall::Search;

#[test]
fn an_entry_ends_the_draft_is_queued_and_is_no_chat() {
    let (f, me) = (Fixture::new(), Scope::default());
    f.app.keep_draft(&me, "Long day").unwrap();
    f.app.capture_thought(&me, "Buy wax.").unwrap();
    assert_eq!(f.app.write_entry(&me, " \n").unwrap_err().code, ErrorCode::InvalidInput);
    assert_eq!(f.app.journal_draft(&me).unwrap(), "Long day");
    f.app.write_entry(&me, "Long day. My password is hunter2xyz9").unwrap();

    let copy = Fixture::new();
    copy.import("export.json", f.export(None)).unwrap();
    for f in [f, copy] {
        let entries = f.app.journal(&me, 0, 10).unwrap();
        let texts: Vec<&str> = entries.iter().map(|it| it.message.content.as_str()).collect();
        assert_eq!(texts, ["Long day. My password is [secret]", "Buy wax."]);
        assert!(entries.iter().all(|it| it.queued));
        assert_eq!(f.app.journal_draft(&me).unwrap(), "");
        assert!(f.app.browse_conversations(&me, 0, 10).unwrap().is_empty());
        assert!(f.app.journal(&Scope::of_user("guest"), 0, 10).unwrap().is_empty());
    }
}

#[test]
fn a_draft_is_kept_and_erased_but_never_read_or_found() {
    let (f, me) = (Fixture::new(), Scope::default());
    f.app.keep_draft(&me, "I met").unwrap();
    f.app.keep_draft(&me, "I met Zoltan. I keep bees.").unwrap();
    let f = f.reopen();
    assert_eq!(f.app.journal_draft(&me).unwrap(), "I met Zoltan. I keep bees.");
    assert_eq!(f.app.journal_draft(&Scope::of_user("guest")).unwrap(), "");

    let search = Search::new("I keep bees.", me.clone());
    assert!(f.app.search_messages(&search, &Cancel::default()).unwrap().is_empty());
    assert!(f.app.find_messages(&me, "bees").unwrap().is_empty());
    assert!(f.app.journal(&me, 0, 10).unwrap().is_empty());
    assert!(f.app.browse_conversations(&me, 0, 10).unwrap().is_empty());
    assert_eq!(f.engine.vault.read(|db| db.waiting_jobs()).unwrap(), 0);
    let reread = f.engine.vault.read(|db| crate::again::RereadPlan::new(db, None)).unwrap();
    assert_eq!((reread.messages_to_read(), reread.off_the_record), (0, 0));

    f.app.erase(&ErasureTarget::Text("Zoltan".into()), Some(&me)).unwrap();
    let left = f.app.journal_draft(&me).unwrap();
    assert!(!left.contains("Zoltan") && left.contains("bees"), "{left}");
}
