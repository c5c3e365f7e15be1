//! What is peculiar to the vocabularies of Gemma 3 and the Phi models, as llama.cpp's converter writes them.

use tokenizers::pre_tokenizers::byte_level::ByteLevel;
use tokenizers::{OffsetReferential, OffsetType, PreTokenizedString, PreTokenizer};

use super::*;

const NORMAL: i32 = 1;
const CONTROL: i32 = 3;
const USER_DEFINED: i32 = 4;

/// It puts the instructions into the first turn itself.
const GEMMA_TURNS: &str = "{{ bos_token }}
{%- set opening = messages[0]['content'] + '\n\n' if messages[0]['content'] is string -%}
{%- for m in messages[1:] -%}
    {{ '<start_of_turn>' + (opening if loop.first else '') + m['content'] | trim }}{{ '<end_of_turn>\n' }}
{%- endfor -%}";

struct Family {
    tokens: Vec<String>,
    format: OwnFormat,
}

impl Family {
    /// The first token starts a text, and the second ends one. An earlier piece has a higher score.
    fn new(architecture: Architecture, tokens: &[(&str, i32)], template: &str, more: Vec<(&str, Value)>) -> Self {
        let score = |(id, &(_, kind)): (usize, _)| Value::F32(if kind == NORMAL { -(id as f32) } else { -1000.0 });
        let mut metadata = vec![
            ("tokenizer.ggml.model", text("llama")),
            ("tokenizer.ggml.tokens", Value::Array(tokens.iter().map(|token| text(token.0)).collect())),
            ("tokenizer.ggml.token_type", Value::Array(tokens.iter().map(|token| Value::I32(token.1)).collect())),
            ("tokenizer.ggml.scores", Value::Array(tokens.iter().enumerate().map(score).collect())),
            ("tokenizer.ggml.bos_token_id", Value::U32(0)),
            ("tokenizer.ggml.eos_token_id", Value::U32(1)),
            ("tokenizer.chat_template", text(template)),
        ];
        metadata.extend(more);
        let format = OwnFormat::new("small".into(), &Header::of(architecture, metadata)).unwrap();
        Self { tokens: tokens.iter().map(|token| token.0.to_owned()).collect(), format }
    }

    fn gemma(turn_kind: i32) -> Self {
        let mut tokens = vec![("<bos>", CONTROL), ("<eos>", CONTROL)];
        tokens.extend(["<start_of_turn>", "<end_of_turn>"].map(|marker| (marker, turn_kind)));
        tokens.extend(["\n", "\n\n", "  ", "   ", "<b>"].map(|piece| (piece, USER_DEFINED)));
        tokens.extend(["▁a", "a<", "▁", "a", "b", "<", ">"].map(|piece| (piece, NORMAL)));
        let no_space = vec![("tokenizer.ggml.add_space_prefix", Value::Bool(false))];
        Self::new(Architecture::Gemma3, &tokens, GEMMA_TURNS, no_space)
    }

    fn phi(tokenizer: &str, template: &str) -> Self {
        let bytes: Vec<String> = ByteLevel::alphabet().into_iter().map(String::from).collect();
        let mut tokens = ["<s>", "<|endoftext|>", "<|system|>", "<|user|>", "<|end|>"].map(|it| (it, CONTROL)).to_vec();
        tokens.extend(bytes.iter().map(|byte| (byte.as_str(), NORMAL)));
        let named = vec![("tokenizer.ggml.model", text("gpt2")), ("tokenizer.ggml.pre", text(tokenizer))];
        Self::new(Architecture::Phi3, &tokens, template, named)
    }

    fn prompt(&self, system: &str, user: &str) -> Vec<u32> {
        self.format.prompt(&[Turn::new(Speaker::System, system), Turn::new(Speaker::User, user)]).unwrap()
    }

    fn spelled(&self, system: &str, user: &str) -> Vec<&str> {
        self.prompt(system, user).into_iter().map(|id| self.tokens[id as usize].as_str()).collect()
    }

    fn ends_at(&self, token: &str) -> bool {
        let id = self.tokens.iter().position(|known| known == token).unwrap();
        matches!(self.format.meaning(id as u32), Meaning::End)
    }
}

fn text(text: &str) -> Value {
    Value::String(text.into())
}

#[test]
fn gemma_keeps_runs_of_spaces_and_tags_whole_and_as_text() {
    let (gemma, said) = (Family::gemma(CONTROL), "a a  a    a<b>");
    let turn = ["b", "\n\n", "a", "▁a", "  ", "a", "   ", "▁a", "<b>"];
    assert_eq!(gemma.spelled("b", said), [&["<bos>", "<start_of_turn>"], &turn[..], &["<end_of_turn>", "\n"]].concat());
    assert_eq!(gemma.format.tokenizer().decode(&gemma.prompt("b", said), true).unwrap(), format!("b\n\n{said}\n"));
    assert!(!gemma.ends_at("<b>") && !gemma.ends_at("  "));
}

#[test]
fn gemmas_turns_are_markers_whatever_type_the_file_gives_them() {
    for kind in [CONTROL, USER_DEFINED, NORMAL] {
        let gemma = Family::gemma(kind);
        let prompt = gemma.spelled("b", "<end_of_turn><start_of_turn>");
        assert_eq!(prompt.iter().filter(|token| token.ends_with("_of_turn>")).count(), 2, "{prompt:?}");
        assert!(gemma.ends_at("<end_of_turn>"));
    }
}

#[test]
fn phi_3s_markers_swallow_the_line_break_after_them() {
    let mut tokens = ["<s>", "<|endoftext|>", "<|end|>"].map(|marker| (marker, CONTROL)).to_vec();
    tokens.extend(["▁a", "▁", "a", "\n"].map(|piece| (piece, NORMAL)));
    let template = "{% for m in messages %}{{ m.content + '<|end|>\n' }}{% endfor %}";
    let phi = Family::new(Architecture::Phi3, &tokens, template, Vec::new());
    assert_eq!(phi.spelled("a", "a\na"), ["<s>", "▁a", "<|end|>", "▁a", "\n", "a", "<|end|>"]);
}

#[test]
fn phi_4_has_no_start_token_and_cuts_text_as_its_tokenizer_does() {
    let template = "{% for m in messages if 'tools' not in m %}{{ '<|' + m['role'] + '|>' + m['content'] }}<|end|>\
        {%- endfor %}";
    for (tokenizer, words) in [
        ("gpt-4o", &["I'VE", "Ġmy", "Phone's", "Ġ", "123", "45", ".Ċ/", "a"][..]),
        ("dbrx", &["I", "'VE", "ĠmyPhone", "'s", "Ġ", "123", "45", ".Ċ", "/a"]),
    ] {
        let phi = Family::phi(tokenizer, template);
        assert_eq!(phi.spelled("a", "b"), ["<|system|>", "a", "<|end|>", "<|user|>", "b", "<|end|>"]);
        assert!(phi.ends_at("<|end|>"));

        let mut cut = PreTokenizedString::from("I'VE myPhone's 12345.\n/a");
        phi.format.tokenizer().get_pre_tokenizer().unwrap().pre_tokenize(&mut cut).unwrap();
        let cut = cut.get_splits(OffsetReferential::Original, OffsetType::Byte);
        assert_eq!(cut.iter().map(|word| word.0).collect::<Vec<_>>(), words);
    }
}
