//! The Connections screen, and the window as one of many programs on a vault.

use std::net::TcpListener;

use std::thread;

use serde_json::json;

use crate::connect::{Assistant, Caller, Served, add_client};
use crate::harness::{Home, Window, alone, wait_until};

#[test]
fn a_program_is_added_watched_undone_and_revoked() {
    let home = Home::new();
    let window = Window::open(&home);
    let url = turn_on(&window);
    assert!(window.text().contains("may send what it reads to its own servers"));
    window.click("add-client");
    window.write("client-name", "Cursor");
    window.assert_accessible();
    window.click("confirm");
    assert!(window.read("settings").contains("\"--client\""));
    window.click("setup-app");
    let cursor = Caller::new(&url, &window.read("token"));
    window.assert_accessible();
    window.click("done");

    let id = cursor.keep("User plays the <b>oboe</b>.");
    cursor.call(&format!("PUT /v1/memories/{id}/"), json!({"text": "User plays the bassoon."}));
    window.click("activity");
    window.read_when("visit", |visits| visits.len() == 2 && visits[0].contains("Updated 1 memory"));
    window.assert_accessible();
    let shows =
        |words: &str| window.read_when("visited", |all| all.iter().filter(|it| it.contains(words)).count() == 2);
    window.double_click("undo-visit");
    shows("the <b>oboe</b>.");
    assert!(window.read("toast").contains("Put back 1 memory"));
    window.read_when("error", <[_]>::is_empty);
    window.press("ctrl+z");
    shows("the bassoon.");
    window.click("undo-visit");
    shows("the <b>oboe</b>.");

    window.click("share");
    window.click_on("category", "Health");
    window.click("confirm");
    window.wait_until("document.body.textContent.includes('Also sees health')");
    window.screenshot("connections");
    window.click("revoke");
    window.click("confirm");
    window.read_when("revoke", <[_]>::is_empty);
    window.wait_until("document.body.textContent.includes('Revoked ')");
    cursor.is_refused(cursor.request("GET /v1/ping/"), 401, "revoked");

    drop(window);
    // An app that has a model loaded takes a moment to end.
    let port: u16 = url.trim_end_matches('/').rsplit(':').next().unwrap().parse().unwrap();
    wait_until(|| TcpListener::bind(("127.0.0.1", port)).is_ok());
    let window = Window::open(&home);
    window.click("nav-connections");
    assert_eq!(window.read("server-url"), url);
}

#[test]
fn locking_the_window_shuts_out_the_clients_of_another_process() {
    let mut home = Home::new();
    home.passphrase = Some("correct horse battery");
    add_client(&home, &["editor"]);
    let (window, mut assistant) = (Window::open(&home), Assistant::start(&home, &[]));
    let unlock = || {
        window.write("passphrase", "correct horse battery");
        window.press("enter");
        window.click("nav-connections");
        window.read("client");
    };
    unlock();
    assert!(assistant.call("get_memories", json!({})).is_ok());
    window.press("ctrl+l");
    window.read("passphrase");
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("locked"));
    unlock();
    assert!(assistant.call("get_memories", json!({})).is_ok());
    assistant.leave();
}

/// Half of them use the window's server, and half that of the command.
#[test]
fn thirty_two_clients_write_and_search_beside_the_window_and_lose_nothing() {
    const CLIENTS: usize = 32;
    const HOBBIES: [&str; 3] = ["paints", "collects", "carves"];
    let _alone = alone();
    let home = Home::new();
    let tokens: Vec<_> = (0..CLIENTS).map(|n| add_client(&home, &[&format!("client {n}")])).collect();
    let (window, served) = (Window::open(&home), Served::start(&home));
    let urls = [turn_on(&window), served.url.clone()];
    window.click("nav-memories");

    let visit = |n: usize| {
        let client = Caller::new(&urls[n % 2], &tokens[n]);
        HOBBIES.map(|hobby| {
            let text = format!("User {hobby} model boat number {n}.");
            let id = client.keep(&text);
            let search = json!({"query": text, "filters": {"memory_ids": [id]}});
            assert_eq!(client.call("POST /v3/memories/search/", search)["results"][0]["memory"], text);
            (json!(id), json!(text), json!(format!("client {n}")))
        })
    };
    let written: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..CLIENTS).map(|n| scope.spawn(move || visit(n))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });

    let stored = home.results(&["list"]);
    let stored: Vec<_> =
        stored.iter().map(|it| (it["id"].clone(), it["memory"].clone(), it["client"].clone())).collect();
    assert_eq!(stored.len(), CLIENTS * HOBBIES.len());
    assert!(written.iter().all(|memory| stored.contains(memory)));
    window.read_when("memory-row", |rows| rows.iter().any(|row| row.contains("model boat")));
    assert_eq!(home.run(&["check"])["faults"], json!([]));
}

/// On any free port. Gives its address.
fn turn_on(window: &Window) -> String {
    window.click("nav-connections");
    window.read("turn-server");
    window.write("port", "0");
    window.click("turn-server");
    window.read("server-url")
}
