//! Chat: replies as Markdown, finding a message, private chats, retrying, and taking back what was learned.

use std::fs;

use serde_json::json;

use super::say;
use crate::harness::{Home, Window, alone};

const RECIPE: &str = "A **quick** soup, from [this page](https://example.org/soup):\n\n1. Slice the leeks\n2. Simmer\n\n\
    ![A bowl](https://example.org/bowl.png) <img src=x onerror=\"document.title='broken'\">";

#[test]
fn an_old_reply_is_found_shown_as_markdown_without_its_markup_and_erased() {
    let _alone = alone();
    let home = Home::new();
    let chat = |day: u32, asked: &str, reply: &str| {
        let messages = json!([{"role": "user", "content": asked}, {"role": "assistant", "content": reply}]);
        json!({"created_at": format!("{}-01-01T10:00:00Z", 1900 + day), "messages": messages}).to_string()
    };
    // More than the list reads at once, with the one that matters at its far end.
    let mut chats = vec![chat(0, "Any idea for supper?", RECIPE)];
    chats.extend((1..=70).map(|n| chat(n, &format!("What is {n} squared?"), &(n * n).to_string())));
    let file = home.path("chats.jsonl");
    fs::write(&file, chats.join("\n")).unwrap();
    home.run(&["import", file.to_str().unwrap(), "--extract-later"]);
    fs::remove_file(file).unwrap();
    home.run(&["queue", "pause"]);
    let window = Window::open(&home);

    window.read_when("conversation", |titles| titles.len() == 60 && titles[0].contains("70"));
    window.evaluate("document.querySelector('[data-testid=more-conversations]').scrollIntoView()");
    window.read_when("conversation", |titles| titles.len() == 71);

    window.click("search-chats");
    window.write("chat-search", "LEEKS");
    window.click_on("found-message", "Slice the leeks");
    assert_eq!(window.read("transcript-quote"), "leeks");

    let reply = window.read("reply");
    assert!(reply.contains("this page (https://example.org/soup)") && reply.contains("<img src=x"), "{reply}");
    let count =
        |tags: &str| window.evaluate(&format!("return document.querySelectorAll('[role=log] :is({tags})').length"));
    assert_eq!([count("strong"), count("ol > li"), count("img, a")], [1, 2, 0]);
    window.assert_accessible();
    window.screenshot("chat-markdown");

    window.click_on("reply-link", "/soup");
    window.click("copy");
    window.wait_until("document.querySelector('[data-testid=copied]').textContent === 'Copied'");

    window.click("erase-conversation");
    window.click("erase-confirm");
    window.click("erase-close");
    assert!(!window.text().contains("leeks") && home.files_holding("leeks").is_empty());
    assert_eq!(home.opened_links(), ["https://example.org/soup"]);
}

#[test]
fn a_private_chat_recalls_and_stores_nothing_and_a_stored_one_is_retried_and_unlearned() {
    const ASKED: &str = "What do you know about me?";
    let _alone = alone();
    let home = Home::new();
    home.run(&["add", "User keeps bees.", "--verbatim"]);
    let window = Window::open(&home);

    window.click("private");
    assert!(say(&window, ASKED).contains("bees"));
    home.run(&["add", "User plays the oboe.", "--verbatim"]);
    window.click("retry");
    window.read_when("reply", |replies| replies.len() == 1 && replies[0].contains("oboe"));
    window.screenshot("chat-private");
    window.click("end-private");
    window.read_when("reply", <[String]>::is_empty);
    assert!(!window.text().contains(ASKED) && home.files_holding(ASKED).is_empty());

    assert!(!say(&window, ASKED).contains("kayak"));
    home.run(&["add", "User owns a kayak.", "--verbatim"]);
    window.click("retry");
    window.read_when("reply", |replies| replies.len() == 1 && replies[0].contains("kayak"));
    window.read("retry");
    assert_eq!(window.read("message"), ASKED);

    window.click("new-chat");
    say(&window, "Remember that I live in Porto.");
    let knows_porto = || home.results(&["list"]).iter().any(|it| it["memory"].as_str().unwrap().contains("Porto"));
    window.click("unlearn");
    window.read_when("learned", |learned| learned.len() == 1 && learned[0].contains("Deleted"));
    assert!(!knows_porto());
    window.click("toast-undo");
    window.read("unlearn");
    assert!(knows_porto());
}
