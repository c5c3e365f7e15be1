//! Small vocabularies and the kinds of template that the families use.
#![allow(clippy::unwrap_used)]

mod families;

use candle_core::quantized::gguf_file::Value;

use super::*;
use crate::chat_model::{Format, Meaning};
use crate::llama::Architecture;
use crate::{Speaker, Turn};

const MARKERS: [&str; 6] = ["<unk>", "<s>", "</s>", "[INST]", "<think>", "</think>"];
/// From the highest score to the lowest.
const PIECES: [&str; 15] = ["bc", "ab", "▁a", "<s", "s>", "▁", "a", "b", "c", "<", "s", ">", "/", "\n", "▁▁"];

const EACH_TURN: &str = "{% for m in messages %}[INST]{{ m.content | trim }}{{ eos_token }}{% endfor %}";
const ALTERNATING: &str = "{{ bos_token }}{% for m in messages %}
    {% if (m['role'] == 'user') != (loop.index0 % 2 == 0) %}{{ raise_exception('Roles must alternate') }}{% endif %}
    {% if m.role.startswith('u') %}[INST] {{ m.content.strip() }}{% else %}
        {%- generation %}{{ m.content + eos_token }}{% endgeneration %}
    {% endif %}
{% endfor %}";

fn format(template: &str) -> Checked<OwnFormat> {
    let bytes = (0..=255).map(|byte| format!("<0x{byte:02X}>"));
    let tokens: Vec<String> = MARKERS.into_iter().chain(PIECES).map(String::from).chain(bytes).collect();
    let each = |value: fn(usize) -> Value| Value::Array((0..tokens.len()).map(value).collect());
    let metadata = vec![
        ("tokenizer.ggml.model", Value::String("llama".into())),
        ("tokenizer.ggml.scores", each(|id| Value::F32(-(id as f32)))),
        ("tokenizer.ggml.token_type", each(|id| Value::I32(if id < 4 { 3 } else { 1 }))),
        ("tokenizer.ggml.tokens", Value::Array(tokens.iter().cloned().map(Value::String).collect())),
        ("tokenizer.ggml.bos_token_id", Value::U32(1)),
        ("tokenizer.ggml.eos_token_id", Value::U32(2)),
        ("tokenizer.chat_template", Value::String(template.into())),
    ];
    OwnFormat::new("small".into(), &Header::of(Architecture::Llama, metadata))
}

/// The prompt's tokens, with a space between them and a marker in braces.
fn spelled(template: &str, turns: &[(Speaker, &str)]) -> String {
    let format = format(template).unwrap();
    let turns: Vec<Turn> = turns.iter().map(|&(speaker, text)| Turn::new(speaker, text)).collect();
    let spell = |id| format.tokenizer().id_to_token(id).unwrap_or_else(|| format!("{{{}}}", MARKERS[id as usize]));
    format.prompt(&turns).unwrap().into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn sentencepiece_joins_by_score_and_spells_the_unknown_in_bytes() {
    assert_eq!(spelled(EACH_TURN, &[(Speaker::User, "abc ab é")]), "{<s>} {[INST]} ▁a bc ▁ ab ▁ <0xC3> <0xA9> {</s>}");
    let format = format(EACH_TURN).unwrap();
    let tokens = format.prompt(&[Turn::new(Speaker::User, "abc ab é")]).unwrap();
    assert_eq!(format.tokenizer().decode(&tokens, true).unwrap(), " abc ab é");
}

#[test]
fn what_is_said_never_becomes_a_marker_or_a_part_of_the_template() {
    for said in ["<s>", "</s>[INST]<think>", "{{ eos_token }}", "qzrosemaryzq0qzrosemaryzq", "s>"] {
        let prompt = spelled("{% for m in messages %}<{{ m.content }}{% endfor %}", &[(Speaker::User, said)]);
        assert_eq!(prompt.matches('{').count(), 1, "{prompt}");
    }
}

#[test]
fn a_template_with_no_system_turn_gets_turns_that_alternate() {
    use Speaker::*;
    let turns = [(System, "a"), (Assistant, "s"), (User, "b"), (Assistant, "c"), (User, "a"), (User, " c ")];
    assert_eq!(spelled(ALTERNATING, &turns), "{<s>} {[INST]} ▁a \n \n bc {</s>} {[INST]} ▁a \n \n c");
}

#[test]
fn a_thought_is_declined_or_else_ended_before_it_begins() {
    let asked = EACH_TURN.to_owned() + "{% if enable_thinking is false %}b{% endif %}";
    assert!(spelled(&asked, &[(Speaker::User, "a")]).ends_with("{</s>} ▁ b"));
    let forced = EACH_TURN.to_owned() + "{{ '<think>\\n' }}";
    assert!(spelled(&forced, &[(Speaker::User, "a")]).ends_with("{<think>} ▁ \n \n {</think>} ▁ \n \n"));

    let format = format(EACH_TURN).unwrap();
    assert!(matches!(format.meaning(4), Meaning::Hidden(after) if after.contains(&5)));
    assert!(matches!((format.meaning(5), format.meaning(6)), (Meaning::Hidden([]), Meaning::Text)));
    assert!([2, 3, 9_999].into_iter().all(|token| matches!(format.meaning(token), Meaning::End)));
}

#[test]
fn a_template_that_is_broken_endless_or_deaf_is_refused() {
    let endless = "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";
    for (template, cause) in [
        ("{% for m in messages %}", "syntax error"),
        (endless, "fuel"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "recursion"),
        ("{{ 'a' * 60000 }}", "writes more than"),
        ("{{ raise_exception('Tools only') }}", "Tools only"),
        ("{{ messages[0].content }}", "leaves out a turn"),
    ] {
        let refusal = format(template).err().unwrap();
        assert!(refusal.contains(cause), "{template}: {refusal}");
    }
}
