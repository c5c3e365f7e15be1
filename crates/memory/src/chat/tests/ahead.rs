//! What the model reads between two turns is the start of the next prompt.

use std::sync::mpsc;
use std::time::Duration;

use super::*;

fn texts(fixture: &Fixture) -> Vec<String> {
    fixture.models.last_prompt().into_iter().map(|turn| turn.text).collect()
}

fn read_now(fixture: &Fixture) -> Vec<String> {
    fixture.app.read_ahead();
    texts(fixture)
}

#[test]
fn a_prompt_goes_on_from_what_was_read_whatever_is_recalled_and_seldom_loses_its_start() {
    for private in [false, true] {
        let fixture = Fixture::new();
        let [pinned, ..] =
            ["User is left-handed.", "User keeps bees.", "User rows a skiff."].map(|it| fixture.remember(it));
        fixture.change(&pinned, |memory| memory.pinned = true);
        fixture.models.reply_with("Yes, you do.");
        let (mut request, mut read, mut restarts) = (ChatRequest { private, ..ask("") }, Vec::new(), 0);
        for turn in 0..20 {
            let (asked, noted) = [("keep bees", "keeps bees"), ("row a skiff", "rows a skiff")][turn % 2];
            request.text = format!("Do I {asked}?");
            let answer = send(&fixture, &request).unwrap();
            let mut given = texts(&fixture);
            let last = given.pop().unwrap();
            assert!(last.contains(noted) && given[0].contains("left-handed"), "{turn}: {given:?} {last}");
            assert!(turn == 0 || given == read, "{given:?} {read:?}");
            assert!((1 + 20.min(2 * turn)..=30).contains(&given.len()));

            request.follow(&answer);
            read = read_now(&fixture);
            restarts += usize::from(!read.starts_with(&given));
        }
        assert_eq!(restarts, 2);
    }
}

#[test]
fn nothing_is_read_after_an_erasure() {
    let fixture = Fixture::new();
    fixture.models.reply_with("Ferrets, then.");
    send(&fixture, &ChatRequest { private: true, ..ask("I keep ferrets.") }).unwrap();
    fixture.app.erase(&ErasureTarget::Text("ferrets".into()), None).unwrap();
    assert!(fixture.engine.foreground.expected().is_none());
    assert!(!read_now(&fixture).contains(&"Ferrets, then.".to_owned()));
}

#[test]
fn an_idle_background_wakes_to_read_a_private_chat() {
    let (fixture, (sender, changes)) = (Fixture::new(), mpsc::channel());
    let _background = fixture.app.background(move || sender.send(()).unwrap_or_default());
    changes.recv().unwrap();
    fixture.models.reply_with("Hello.");
    send(&fixture, &ChatRequest { private: true, ..ask("Good day.") }).unwrap();
    let has_read = |_| {
        std::thread::sleep(Duration::from_millis(50));
        texts(&fixture).ends_with(&["Hello.".to_owned()])
    };
    assert!((0..2_400).any(has_read));
}
