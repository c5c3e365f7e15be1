//! Keystrokes as WebDriver's actions.

use serde_json::{Value, json};

/// The protocol gives each key that types nothing a private code point.
const NAMED: [(&str, char); 17] = [
    ("alt", '\u{e00a}'),
    ("backspace", '\u{e003}'),
    ("ctrl", '\u{e009}'),
    ("delete", '\u{e017}'),
    ("down", '\u{e015}'),
    ("end", '\u{e010}'),
    ("enter", '\u{e007}'),
    ("esc", '\u{e00c}'),
    ("home", '\u{e011}'),
    ("left", '\u{e012}'),
    ("pagedown", '\u{e00f}'),
    ("pageup", '\u{e00e}'),
    ("right", '\u{e014}'),
    ("shift", '\u{e008}'),
    ("space", ' '),
    ("tab", '\u{e004}'),
    ("up", '\u{e013}'),
];

/// Keys that are held together, such as `ctrl+k`.
pub fn chord(chord: &str) -> Value {
    let key = |name: &str| match NAMED.iter().find(|(known, _)| *known == name) {
        Some(&(_, key)) => key,
        None => name.parse().unwrap_or_else(|_| panic!("No key is called {name:?}.")),
    };
    actions(strokes(&chord.split('+').map(key).collect::<Vec<_>>()))
}

pub fn text(text: &str) -> Value {
    actions(text.chars().flat_map(|key| strokes(&[key])).collect())
}

fn strokes(keys: &[char]) -> Vec<Value> {
    let down = keys.iter().map(|key| json!({"type": "keyDown", "value": key}));
    down.chain(keys.iter().rev().map(|key| json!({"type": "keyUp", "value": key}))).collect()
}

fn actions(strokes: Vec<Value>) -> Value {
    json!({"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})
}
