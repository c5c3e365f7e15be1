//! New, edited, renamed and removed notes, and histories that grow.

use std::fs;
use std::time::{Duration, SystemTime};

use rosemary_core::{Scope, State};
use rosemary_models::Cancel;
use rosemary_vault::Origin;
use serde_json::json;

use super::Watched;
use crate::facade::Addition;

#[test]
fn a_note_is_learned_edited_renamed_and_removed() {
    let w = Watched::new();
    w.save("Farm.md", "I keep bees.\n\nI keep goats.");
    assert_eq!((w.kept(), w.file_of("bees")), (vec!["bees", "goats"], Some("Farm.md".into())));

    let edit = w.save("Farm.md", "I keep bees.\n\nI keep ducks.").changes;
    assert_eq!((edit.messages, edit.withdrawn, w.kept()), (1, 1, vec!["bees", "ducks"]));

    let before = w.believed();
    fs::create_dir(w.root.join("old")).unwrap();
    w.rename("Farm.md", "old/Yard, 1.md");
    let rename = w.sync().changes;
    assert_eq!((rename.messages, rename.edited, w.believed()), (0, 0, before));
    assert_eq!(w.file_of("bees").unwrap(), "Yard, 1.md");

    let (bees, ducks) = (w.memory("bees"), w.memory("ducks"));
    w.f.app.confirm(bees.id).unwrap();
    w.remove("old/Yard, 1.md");
    assert_eq!((w.sync().changes.withdrawn, w.kept()), (1, vec!["bees"]));
    assert_eq!(w.f.app.confirm(ducks.id).unwrap().state, State::Confirmed);
    assert_eq!(fs::read_dir(&w.root).unwrap().count(), 1);
}

#[test]
fn the_last_note_can_be_removed_and_put_back() {
    let w = Watched::new();
    w.save("a.md", "I keep bees.");
    w.remove("a.md");
    assert_eq!((w.sync().folder.fault, w.kept()), (None, vec![]));
    w.save("a.md", "I keep bees.");
    assert_eq!(w.kept(), ["bees"]);
}

#[test]
fn a_fact_stays_until_the_last_copy_of_its_note_has_gone() {
    for (first, last) in [("a.md", "b.md"), ("b.md", "a.md")] {
        let w = Watched::new();
        w.save("a.md", "I keep bees.");
        w.save("b.md", "I keep bees.");
        w.remove(first);
        w.sync();
        assert_eq!(w.kept(), ["bees"]);
        w.sync();
        assert_eq!(w.file_of("bees").unwrap(), last);
        w.remove(last);
        w.sync();
        assert!(w.kept().is_empty());
    }
}

#[test]
fn a_note_that_is_renamed_and_edited_at_once_keeps_its_memories() {
    let w = Watched::new();
    w.save("a.md", "I keep goats.\n\nI keep bees.");
    let bees = w.memory("bees").id;
    w.remove("a.md");
    w.save("b.md", "I keep ducks.\n\nI keep bees.");
    assert_eq!((w.kept(), w.memory("bees").id), (vec!["bees", "ducks"], bees));
}

#[test]
fn an_unchanged_folder_is_not_read_and_the_vault_not_written() {
    let w = Watched::new();
    w.write("a.md", "I keep bees.");
    let file = fs::File::options().write(true).open(w.root.join("a.md")).unwrap();
    let yesterday = SystemTime::now() - Duration::from_secs(86_400);
    file.set_modified(yesterday).unwrap();
    w.sync();
    let revision = || w.f.engine.vault.read(|db| Ok(db.revision)).unwrap();
    let before = revision();
    assert_eq!((w.store().changes.read, revision()), (0, before));
}

#[test]
fn an_editors_own_files_are_not_read() {
    let w = Watched::new();
    w.save("a.md", "I keep bees.");
    w.rename("a.md", "a.md~");
    for name in ["#a.md#", "a.md.tmp", "a.md.bak", ".a.md.swp", ".trash/a.md"] {
        w.write(name, "I keep bees.");
    }
    assert_eq!((w.save("a.md", "I keep goats.").folder.files, w.kept()), (1, vec!["goats"]));
}

#[test]
fn a_note_that_changes_while_it_is_read_withdraws_nothing_until_the_next_sync() {
    let w = Watched::new();
    w.write("a.md", "I keep bees.");
    w.save("b.md", "I keep goats.");
    let (bees, goats) = (w.memory("bees").id, w.memory("goats").id);
    // One editor has emptied its file, and another has moved its own away. Both finish during the sync.
    w.write("a.md", "");
    w.remove("b.md");
    w.write("c.md", "The yard was quiet.");
    let mut finish_saving = |progress: crate::Progress| {
        if progress.done == 1 {
            w.write("a.md", "I keep bees.");
            w.write("b.md", "I keep goats.");
        }
    };
    w.f.app.sync_folder(&w.folder(), &mut finish_saving, &Cancel::default()).unwrap();
    w.sync();
    assert_eq!((w.memory("bees").id, w.memory("goats").id), (bees, goats));
}

#[test]
fn a_note_that_a_stopped_sync_stored_is_withdrawn_when_it_goes() {
    let w = Watched::new();
    // A skip has what came before it stored at once.
    w.write("a.md", "I keep bees.");
    w.write("b.md", b"I keep go\xe4ts.");
    w.write("c.md", "I keep ducks.");
    let cancel = Cancel::default();
    let mut stop = |progress: crate::Progress| {
        if progress.done == 2 {
            cancel.cancel();
        }
    };
    w.f.app.sync_folder(&w.folder(), &mut stop, &cancel).unwrap_err();
    w.learn();
    assert_eq!(w.kept(), ["bees"]);
    w.remove("a.md");
    w.sync();
    assert_eq!(w.kept(), ["ducks"]);
}

#[test]
fn a_folder_that_is_watched_again_goes_on_where_it_was() {
    let w = Watched::new();
    w.write("a.md", "I keep bees.");
    let folder = w.save("b.md", "I keep goats.").folder;
    w.f.app.stop_watching(&folder).unwrap();
    w.remove("a.md");
    assert!(w.f.app.watched_folders(None).unwrap().is_empty());
    assert!(w.f.app.sync_folder(&folder, &mut |_| {}, &Cancel::default()).is_err());
    assert_eq!(w.kept(), ["bees", "goats"]);
    assert_eq!((w.add().folder.id, w.kept()), (folder.id, vec!["goats"]));
}

#[test]
fn a_history_grows_in_its_conversation_and_stays_when_its_program_clears_it() {
    let claude = |id: &str, text: &str| json!({"type": "user", "uuid": id, "sessionId": "s", "message": {"role": "user", "content": text}});
    let codex = |_: &str, text: &str| json!({"type": "response_item", "payload": {"role": "user", "content": [{"type": "input_text", "text": text}]}});
    let lines: [fn(&str, &str) -> serde_json::Value; 2] = [claude, codex];
    for (format, line) in ["Claude Code", "Codex"].into_iter().zip(lines) {
        let (w, session) = (Watched::new(), "-home-me-farm/s.jsonl");
        let (first, second) = (line("1", "I keep bees.").to_string(), line("2", "I keep goats.").to_string());
        w.write("-home-me-farm/memory/MEMORY.md", "I keep ducks.");
        w.write("-home-me-farm/s/tool-results/1.txt", "I keep ferrets.");
        assert_eq!(w.save(session, &format!("{first}\n{}", &second[..20])).folder.skipped.len(), 1);
        let grown = w.save(session, &format!("{first}\n{second}\n"));
        assert_eq!((grown.changes.messages, grown.folder.skipped.len()), (1, 0));
        assert_eq!(w.f.engine.vault.read(|db| db.conversations(None)).unwrap().len(), 1);
        w.remove(session);
        w.sync();
        assert_eq!(w.kept(), ["bees", "goats"]);
        let provenance = w.f.app.provenance(&w.memory("bees")).unwrap().unwrap();
        assert_eq!((provenance.format.as_deref(), provenance.file), (Some(format), None));
    }
}

#[test]
fn a_chat_between_people_is_learned_from_once_the_user_says_who_they_are() {
    let w = Watched::new();
    let chat = "23/08/2024, 19:05 - Ines: I keep bees.\n23/08/2024, 19:06 - Rui: I keep goats.\n";
    assert_eq!((w.save("chat.txt", chat).changes.speakers, w.kept()), (vec!["Ines".into(), "Rui".into()], vec![]));
    let me = ["Rui".to_owned()];
    w.f.app.watch_folder(&w.root, &Scope::default(), Some(&me), &mut |_| {}, &Cancel::default()).unwrap();
    assert_eq!((w.add().folder.me, w.kept()), (me.to_vec(), vec!["goats"]));
}

#[test]
fn a_fact_from_a_text_that_was_added_is_not_said_to_be_from_a_chat() {
    let w = Watched::new();
    w.f.app.add(Addition::new("I keep bees.".into(), Scope::default()), &Cancel::default()).unwrap();
    w.save("a.md", "I keep bees.\n\nI keep goats.");
    let origin = |thing| w.f.app.detail(&Scope::default(), w.memory(thing).id).unwrap().origin;
    assert_eq!([origin("bees"), origin("goats")], [Origin::Written, Origin::Import]);
}
