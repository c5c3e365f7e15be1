//! The histories of Claude Code and Codex, in which most of what has the role `user` is not the user.

use rosemary_formats::{Audience, Role};
use serde_json::{Value, json};

use crate::archives::zipped;
use crate::text::Records;
use crate::vendors::with;

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn turns(found: &Records) -> Vec<(Role, &str)> {
    assert!(found.conversations.iter().all(|one| one.audience == Audience::OtherAssistant));
    assert_eq!(found.days(), ["2025-09-14"]);
    found.assert_skipped(&[]);
    found.conversations.iter().flat_map(|one| &one.messages).map(|said| (said.role, said.content.as_str())).collect()
}

fn claude(role: &str, content: Value) -> Value {
    json!({"type": role, "sessionId": "s", "uuid": content.to_string().len(), "timestamp": "2025-09-14T12:00:00Z",
        "message": {"role": role, "content": content}})
}

#[test]
fn claude_code_gives_only_what_was_typed_and_answered() {
    let text = |text: &str| json!({"type": "text", "text": text});
    let queued = |prompt| json!({"type": "attachment", "attachment": {"type": "queued_command", "prompt": prompt}});
    let session = lines(&[
        json!({"type": "summary", "summary": "A fix", "leafUuid": "x"}),
        with(claude("user", json!("Caveat: these came from commands.")), "isMeta", json!(true)),
        claude("user", json!("<command-name>/clear</command-name>\n<command-args></command-args>")),
        claude(
            "user",
            json!([text("<ide_opened_file>a.rs</ide_opened_file>"), text("I use <my-tag> and <b>vim</b>.")]),
        ),
        claude("assistant", json!([{"type": "thinking", "thinking": "Hm."}, text("Noted."), {"type": "tool_use"}])),
        claude("user", json!([{"type": "tool_result", "content": [text("I am a README.")]}])),
        claude("user", json!([text("[Request interrupted by user]")])),
        with(claude("user", json!("Search the tree.")), "isSidechain", json!(true)),
        with(claude("user", json!("The user is a pilot.")), "isCompactSummary", json!(true)),
        with(claude("user", json!("I finished.")), "origin", json!({"kind": "task-notification"})),
        queued("<task-notification>Done</task-notification>"),
        queued("Use tabs.<system-reminder>\nBe terse.\n</system-reminder>"),
    ]);
    let beside: [(&str, &[u8]); 2] =
        [("p/memory/MEMORY.md", b"I think the user is a pilot."), ("p/s.jsonl", session.as_bytes())];
    for found in [Records::however_saved("s.jsonl", &session), Records::of("projects.zip", zipped(&beside))] {
        let expected =
            [(Role::User, "I use <my-tag> and <b>vim</b>."), (Role::Assistant, "Noted."), (Role::User, "Use tabs.")];
        assert_eq!((found.format, turns(&found)), ("Claude Code", expected.to_vec()));
    }
}

fn codex_items() -> Vec<Value> {
    let message =
        |role, text| json!({"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]});
    vec![
        message("developer", "Follow the sandbox."),
        message("user", "# AGENTS.md instructions for /a\n\n<INSTRUCTIONS>I like tabs.</INSTRUCTIONS>"),
        message("user", "<environment_context>\n<cwd>/a</cwd>\n</environment_context>"),
        message(
            "user",
            "# Context from my IDE setup:\n\n## Open tabs:\n- a.rs\n\n## My request for Codex:\nI use vim.",
        ),
        json!({"type": "reasoning", "summary": [{"text": "Hm."}]}),
        json!({"type": "function_call_output", "output": "I am a README."}),
        message("assistant", "Noted."),
    ]
}

#[test]
fn codex_gives_each_turn_once_in_either_layout() {
    let wrap = |kind, payload| json!({"timestamp": "2025-09-14T12:00:00Z", "type": kind, "payload": payload});
    let session = |source: Value| {
        let mut records = vec![wrap("session_meta", json!({"id": "s", "source": source}))];
        records.extend(codex_items().into_iter().map(|item| wrap("response_item", item)));
        records.push(wrap("event_msg", json!({"type": "user_message", "message": "I use vim."})));
        lines(&records)
    };
    let bare = lines(&[json!({"id": "s", "timestamp": "2025-09-14T12:00:00Z", "instructions": null})])
        + &lines(&codex_items());
    for file in [session(json!("cli")), bare] {
        let found = Records::however_saved("rollout.jsonl", &file);
        assert_eq!(
            (found.format, turns(&found)),
            ("Codex", vec![(Role::User, "I use vim."), (Role::Assistant, "Noted.")])
        );
    }
    assert_eq!(Records::of("rollout.jsonl", session(json!({"subagent": "review"}))).conversations, []);
}

#[test]
fn an_unknown_block_or_role_is_reported() {
    let session = lines(&[claude("user", json!([{"type": "text", "text": "I row."}, {"type": "sketch"}]))]);
    Records::of("s.jsonl", session).assert_skipped(&["blocks of the type \"sketch\": 1 left out"]);
    let item = json!({"type": "response_item", "payload": {"type": "message", "role": "critic", "content": "No."}});
    Records::of("s.jsonl", lines(&[item])).assert_skipped(&["messages with the role \"critic\": 1 left out"]);
}

#[test]
fn typed_markup_stays_and_a_programs_warning_does_not() {
    let typed = "Why does <my-button>Save</my-button> not render?";
    let said = |text| json!({"type": "message", "role": "user", "content": text});
    let item = |text| json!({"timestamp": "2025-09-14T12:00:00Z", "type": "response_item", "payload": said(text)});
    let found = Records::of("s.jsonl", lines(&[item(typed), item("Warning: apply_patch was requested via shell.")]));
    assert_eq!(turns(&found), [(Role::User, typed)]);
}
