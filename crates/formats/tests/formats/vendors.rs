//! The conversations of ChatGPT, Claude, Gemini and Open WebUI.

use rosemary_formats::Audience;
use serde_json::{Map, Value, json};

use crate::conversations::refusal;
use crate::lists::of;

pub fn said(role: &str, text: &str) -> Value {
    json!({"author": {"role": role}, "content": {"content_type": "text", "parts": [text]}})
}

pub fn with(mut value: Value, field: &str, set: Value) -> Value {
    value[field] = set;
    value
}

/// A conversation of ChatGPT's with one branch, whose nodes are named by their number.
pub fn chat(id: &str, messages: &[Value]) -> Value {
    let node =
        |(at, message): (usize, _)| ((at + 1).to_string(), json!({"parent": at.to_string(), "message": message}));
    let mapping: Map<_, _> = messages.iter().enumerate().map(node).collect();
    json!({"id": id, "create_time": 1_709_208_000.5, "current_node": messages.len().to_string(), "mapping": mapping})
}

pub fn instructions(text: &str) -> Value {
    json!({"author": {"role": "user"}, "content": {"content_type": "user_editable_context"},
        "metadata": {"user_context_message_data": {"about_user_message": text}}})
}

#[test]
fn chatgpt_gives_the_live_branch_even_with_a_cycle() {
    let mut record = chat("c", &[said("user", "I row."), with(said("assistant", "Far?"), "create_time", json!(1.8e9))]);
    record["mapping"]["old"] =
        json!({"parent": "1", "message": with(said("assistant", "No."), "create_time", json!(1.7e9))});
    let mut cyclic = record.clone();
    cyclic["mapping"]["1"]["parent"] = json!("2");
    for record in [record.clone(), with(record, "current_node", json!("gone")), cyclic] {
        let found = of(json!([{}, record]));
        assert_eq!((found.format, found.contents()), ("ChatGPT", vec![vec!["I row.", "Far?"]]));
        let conversation = &found.conversations[0];
        assert_eq!((conversation.id.as_deref(), conversation.messages[1].id.as_deref()), (Some("c"), Some("2")));
        found.assert_skipped(&[]);
    }
}

#[test]
fn chatgpt_gives_speech_only_without_citations() {
    let parts =
        json!([{"content_type": "image_asset_pointer"}, {"content_type": "audio_transcription", "text": "Hello."}]);
    let voice = with(said("user", ""), "content", json!({"content_type": "multimodal_text", "parts": parts}));
    let cited = "Try \u{e200}entity\u{e202}[\"city\",\"Ghent\",0]\u{e201} in May【3†source】. \
        \u{e200}cite\u{e202}turn0\u{e201}";
    let messages = [
        with(voice, "metadata", json!({"attachments": [{"name": "oar.png"}]})),
        with(said("assistant", ""), "content", json!({"content_type": "code", "text": "search()"})),
        with(said("assistant", "{}"), "recipient", json!("web")),
        said("tool", "Results"),
        with(said("user", "Context"), "metadata", json!({"is_visually_hidden_from_conversation": true})),
        said("assistant", cited),
    ];
    let found = of(json!([chat("c", &messages)]));
    assert_eq!((found.contents(), found.attachments), (vec![vec!["Hello.", "Try Ghent in May."]], 1));
}

#[test]
fn chatgpt_gives_instructions_once_and_saved_memories_held() {
    let messages = [
        instructions("I am a vet."),
        said("user", "Hi."),
        with(said("assistant", "User rows."), "recipient", json!("bio")),
    ];
    let private = with(chat("b", &messages), "is_do_not_remember", json!(true));
    let found = of(json!([chat("a", &messages), private, chat("c", &messages[..1])]));
    assert_eq!(found.contents(), [["I am a vet."], ["Hi."], ["Hi."]]);
    let [own, open, private] = &found.conversations[..] else { panic!() };
    assert!(own.id.is_none() && own.messages[0].time.is_none());
    let audiences = [own.audience, open.audience, private.audience];
    assert_eq!(audiences, [Audience::Rosemary, Audience::OtherAssistant, Audience::OffTheRecord]);
    assert_eq!((found.texts(), found.memories[0].is_held), (vec!["User rows."], true));
}

#[test]
fn chatgpt_gives_every_sentence_of_how_to_respond_once_and_as_written() {
    let mut context = instructions("I am a vet.");
    context["metadata"]["user_context_message_data"]["about_model_message"] =
        json!("Be brief. opinions are fine, e.g. on books!\n\n- No emoji\n2. Call me Dr. Moss.\n---");
    let found = of(json!([chat("a", &[context.clone()]), chat("b", &[context])]));
    assert_eq!(found.texts(), ["Be brief.", "opinions are fine, e.g. on books!", "No emoji", "Call me Dr. Moss."]);
    assert!(found.memories.iter().all(|memory| !memory.is_held));
    assert_eq!(found.contents(), [["I am a vet."]]);
}

#[test]
fn claude_gives_text_blocks_once_and_the_newest_branch() {
    let blocks = json!([{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Far?"}]);
    let messages = [
        json!({"uuid": "a", "sender": "human", "text": "I row.", "attachments": [{"extracted_content": "A lease."}]}),
        json!({"uuid": "b", "sender": "assistant", "text": "Hm.Far?", "content": blocks, "created_at": "2024-03-02"}),
        json!({"uuid": "c", "sender": "assistant", "text": "Old.", "content": [], "created_at": "2024-03-01"}),
    ];
    let found = of(json!([{"uuid": "blank", "chat_messages": []}, {"uuid": "c", "chat_messages": messages}]));
    assert_eq!((found.contents(), found.attachments), (vec![vec!["I row.", "Far?", "Old."]], 1));
    found.assert_skipped(&[]);

    let parents = ["00000000-0000-4000-8000-000000000000", "a", "a"];
    let linked: Vec<_> =
        messages.into_iter().zip(parents).map(|(one, id)| with(one, "parent_message_uuid", json!(id))).collect();
    assert_eq!(of(json!([{"chat_messages": linked}])).contents(), [["I row.", "Far?"]]);
}

#[test]
fn a_message_of_claudes_from_an_unknown_sender_is_reported() {
    let found = of(json!([{"chat_messages": [{"sender": "narrator", "text": "Dawn."}]}]));
    found.assert_skipped(&["item 1: A message in it is from neither"]);
}

#[test]
fn what_only_stands_for_an_export_gets_advice() {
    let manifest = json!({"data_files": [{"export_url": "https://files.example/secret"}]});
    let advice = refusal("manifest-1.json", manifest.to_string());
    assert!(advice.contains("memories-000.zip") && !advice.contains("secret"));
    assert!(refusal("Verlauf.html", r#"<html><div class="outer-cell mdl-cell">"#).contains("choose JSON"));
}

fn activity(title: &str, time: &str, html: Option<&str>) -> Value {
    let reply = html.map(|html| json!([{"html": html}]));
    let time = format!("2025-01-05T{time}:00Z");
    json!({"header": "Gemini-sovellukset", "title": title, "time": time, "safeHtmlItem": reply})
}

#[test]
fn gemini_is_grouped_oldest_first_as_plain_text() {
    let linked = |record| with(record, "details", json!([{"url": "https://gemini.example/app/1"}]));
    let code = "<p>Use <b>this</b>:</p><pre><code>if a &lt; b:\n  go()\n</code></pre>";
    let found = of(json!([
        linked(activity("Prompted And: code?", "18:00", Some(code))),
        activity("Kehote: Later.", "15:00", None),
        activity("Gave feedback: Good", "10:21", None),
        activity("Palaute: Hyvä", "10:20", None),
        activity("Kehote: Second.", "10:10", Some("Two")),
        with(activity("Searched for oars", "10:05", None), "header", json!("Search")),
        activity("Prompted\u{a0}First.", "10:00", None),
        linked(activity(" Prompted I row.", "09:00", None)),
    ]));
    let long = vec!["I row.", "And: code?", "Use this:\n\nif a < b:\n  go()"];
    assert_eq!(found.contents(), [long, vec!["First.", "Second.", "Two"], vec!["Later."]]);
    assert!(
        found.conversations.iter().flat_map(|one| &one.messages).all(|said| said.id.is_some() && said.time.is_some())
    );
}

#[test]
fn geminis_prefix_is_learned_without_a_colon() {
    let prompts = ["Why?", "Note: oars", "How far?"];
    let answered = prompts.iter().rev().map(|text| activity(&format!("Kysyit näin {text}"), "10:00", Some("Ok")));
    let records: Vec<_> = answered.chain([activity("Kysyit näin Hi.", "09:59", None)]).collect();
    assert_eq!(of(json!(records)).contents(), [["Hi.", "Why?", "Ok", "Note: oars", "Ok", "How far?", "Ok"]]);
}

#[test]
fn open_webui_gives_the_live_branch_without_reasoning() {
    let part = |kind, text| json!({"type": kind, "content": [{"type": "output_text", "text": text}]});
    let chat = json!({"messages": [], "timestamp": 1_709_208_000_000u64, "history": {"currentId": "d", "messages": {
        "a": {"role": "user", "content": "Old."},
        "b": {"role": "user", "content": "I row.", "files": [{}]},
        "c": {"parentId": "b", "role": "assistant",
            "content": "<details type=\"reasoning\" done=\"true\">\nHm.</details>\nFar?"},
        "d": {"parentId": "c", "role": "assistant", "content": "",
            "output": [part("reasoning", "Hm."), part("message", "Go.")]},
    }}});
    for found in [of(json!([{"id": "c", "chat": chat}])), of(chat)] {
        assert_eq!(
            (found.format, found.contents(), found.attachments),
            ("Open WebUI", vec![vec!["I row.", "Far?", "Go."]], 1)
        );
        assert!(found.days()[0].starts_with("2024-0"));
    }
}

#[test]
fn a_block_of_claudes_of_an_unknown_type_is_reported() {
    let blocks = json!([{"type": "text", "text": "Far?"}, {"type": "tool_use"}, {"type": "poem", "text": "Oars."}, {"type": "poem"}]);
    let found = of(json!([{"chat_messages": [{"sender": "assistant", "content": blocks}]}]));
    assert_eq!(found.contents(), [["Far?"]]);
    found.assert_skipped(&["item 1: Rosemary does not know blocks of the type \"poem\": 2 left out"]);
}
