//! Keeps text from driving the terminal: an imported message can hold any escape sequence.

/// Spells out every control character but the newline and the tab.
pub fn printable(text: &str) -> String {
    spell_out(text, |c| is_control(c) && !matches!(c, '\n' | '\t'))
}

/// For a table's cell, where a line break could pass for another row.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Escapes the controls that JSON allows raw. They occur only in strings, so the value stays the same.
pub fn printable_json(json: &str) -> String {
    spell_out(json, is_control)
}

/// Includes the characters that reorder a line's text.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spell_out(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    // Every unsafe character starts with one of these bytes. A fold has no early exit, so it is vectorised.
    let is_suspect = |byte: u8| byte < b' ' && byte != b'\n' || matches!(byte, 0x7f | 0xc2 | 0xe2);
    if !text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
        return text.to_owned();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\u{1b}[2J\r\u{9b}\u{202e}\n\té 厦门";

    #[test]
    fn controls_are_spelled_out_and_other_text_is_kept() {
        assert_eq!(printable(HOSTILE), "a\\u001b[2J\\u000d\\u009b\\u202e\n\té 厦门");
        assert_eq!(one_line(HOSTILE), "a\\u001b[2J \\u009b\\u202e é 厦门");
    }

    #[test]
    fn escaped_json_reads_back_the_same() {
        let json = printable_json(&serde_json::to_string(HOSTILE).unwrap());
        assert!(!json.contains(is_control));
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), HOSTILE);
    }
}
