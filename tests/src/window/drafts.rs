//! Words that only the window holds stay in their own chat, and go only after a warning.

use serde_json::json;

use crate::harness::{Home, Window, alone};

#[test]
fn each_chat_keeps_its_own_words_and_its_own_reply() {
    let _alone = alone();
    let home = Home::new();
    let chat = |asked: &str, reply: &str| {
        json!({"messages": [{"role": "user", "content": asked}, {"role": "assistant", "content": reply}]}).to_string()
    };
    let chats = [chat("Supper?", "Slice the leeks."), chat("Weather?", "Rain."), chat("Trains?", "Late.")];
    home.run(&["queue", "pause"]);
    home.run(&["import", &home.write("chats.jsonl", chats.join("\n")), "--extract-later"]);
    let bees = home.results(&["add", "User keeps bees.", "--verbatim"]).remove(0);
    home.run(&["delete", bees["id"].as_str().unwrap()]);
    let window = Window::open(&home);

    keep_drafts_apart(&window);
    keep_private_words_private(&window);
    search_conversations(&window);
    warn_before_discarding(&window);
    stop_one_reply(&window);

    window.click("new-chat");
    window.write("composer", "Remember that I keep bees.");
    window.press("enter");
    assert!(window.read("retold").contains("bees"));
    window.screenshot("chat-retold");
    window.click("restore-retold");
    window.read_when("retold", <[String]>::is_empty);
    assert_eq!(home.run(&["show", bees["id"].as_str().unwrap()])["state"], "confirmed");
}

fn keep_drafts_apart(window: &Window) {
    for _ in 0..2 {
        window.click_on("conversation", "Supper");
        window.wait_until("document.activeElement.dataset.testid === 'composer'");
    }
    window.type_text("and pudding");
    window.click("use-memory");
    window.click_on("conversation", "Weather");
    assert_composer(window, "", true);
    window.press("ctrl+z ctrl+shift+z");
    assert_composer(window, "", true);
    window.click_on("conversation", "Draft");
    assert_composer(window, "and pudding", false);
}

fn keep_private_words_private(window: &Window) {
    window.click("new-chat");
    window.click("private");
    window.type_text("a secret");
    window.press("backspace backspace");
    window.click("private");
    assert_composer(window, "", true);
    for keys in ["ctrl+z", "ctrl+z", "ctrl+shift+z"] {
        window.press(keys);
        assert_composer(window, "", true);
    }

    window.press("ctrl+shift+n");
    assert!(window.read("discarded").contains("private chat"));
    window.assert_accessible();
    window.click("confirm");
    window.read_when("private-chat", <[String]>::is_empty);
    window.wait_until("document.activeElement.placeholder === 'Message Rosemary privately'");
    window.press("ctrl+z");
    assert_composer(window, "", true);
}

fn search_conversations(window: &Window) {
    window.press("ctrl+f");
    window.read("chat-search");
    window.type_text("\"slice the");
    assert!(window.read("found-message").contains("leeks"));
    window.press("ctrl+f");
    assert_eq!(window.focused(), "chat-search");
    window.press("esc");
    window.read_when("chat-search", <[String]>::is_empty);
}

fn warn_before_discarding(window: &Window) {
    window.click_on("conversation", "Trains");
    window.click("erase-conversation");
    window.read("erase-confirm");
    window.read_when("discarded", <[String]>::is_empty);
    window.click("erase-confirm");
    window.click("erase-close");
    window.click_on("conversation", "Supper");
    assert_composer(window, "and pudding", false);

    window.click("nav-settings");
    window.write("new-profile", "Work");
    window.press("enter");
    assert!(window.read("discarded").contains("1 draft"));
    window.screenshot("discard");
    window.press("esc");
    window.click_on("conversation", "Supper");
    assert_composer(window, "and pudding", false);
}

fn stop_one_reply(window: &Window) {
    let has_begun = |replies: &[String]| replies.len() == 1 && !replies[0].trim().is_empty();
    window.press("ctrl+shift+n");
    window.write("composer", "Forget that.");
    window.press("enter");
    window.read("retry");
    window.click_on("conversation", "Weather");
    window.click("erase-conversation");
    assert!(window.read("discarded").contains("your private chat"));
    window.press("esc");

    window.click("new-chat");
    window.write("composer", "Write a very long story about a lighthouse.");
    window.press("enter");
    window.read_when("reply", has_begun);
    window.click_on("conversation", "Supper");
    window.read_when("reply", |replies| replies.concat().contains("leeks"));
    window.press("enter");
    window.read("waiting");
    window.screenshot("chat-waiting");
    window.click("stop");
    assert_composer(window, "and pudding", false);

    window.click_on("conversation", "lighthouse");
    window.click("stop");
    window.read("stopped");
    let first = window.read("reply");
    window.click("retry");
    window.read("stop");
    window.read_when("reply", has_begun);
    window.click("stop");
    window.read("kept-earlier");
    assert_eq!(window.read("reply"), first);
    window.screenshot("chat-stopped");
}

#[track_caller]
fn assert_composer(window: &Window, draft: &str, uses_memories: bool) {
    window.wait_until(&format!(
        "document.querySelector('[data-testid=composer]')?.value === '{draft}'
            && document.querySelector('[data-testid=use-memory]').getAttribute('aria-pressed') === '{uses_memories}'"
    ));
}
