//! A GGUF file's tokens: the pieces that text is made of, and the markers that only its template may write.

use std::cmp::Reverse;

use tokenizers::Tokenizer;
use tokenizers::models::bpe::Vocab;

use super::Checked;
use super::header::{self, Header};
use super::pieces::{SPACE, Scheme};
use super::template::Part;

pub const THINK: &str = "<think>";
pub const THOUGHT: &str = "</think>";
/// llama.cpp's token types: unknown, control, user-defined and unused.
const MARKER_TYPES: std::ops::RangeInclusive<usize> = 2..=5;

pub struct Vocabulary {
    /// It knows only the pieces, so no text becomes a marker.
    pub tokenizer: Tokenizer,
    /// The longest first.
    markers: Vec<(String, u32)>,
    /// What the template writes for the start token, and for the end token.
    pub start: String,
    pub end: String,
    adds_start: bool,
    adds_space: bool,
}

impl Vocabulary {
    pub fn new(header: &Header) -> Checked<Self> {
        let (scheme, tokens) = (Scheme::of(header)?, header.texts("tokenizer.ggml.tokens")?);
        let named = ["bos", "eos", "eot"].map(|name| header.count(&format!("tokenizer.ggml.{name}_token_id")));
        let [start, end, _] = named.map(|id| id.and_then(|id| tokens.get(id)).map(|text| text.to_string()));
        let types = header.list("tokenizer.ggml.token_type");
        let (mut pieces, mut markers) = (Vocab::default(), Vec::new());
        for (id, &text) in tokens.iter().enumerate() {
            let is_typed = types.get(id).and_then(header::count).is_some_and(|kind| MARKER_TYPES.contains(&kind));
            // Converters have often given a marker the type of a piece, and a run of spaces that of a marker.
            let is_spelled =
                text.len() > 4 && text.starts_with("<|") && text.ends_with("|>") || [THINK, THOUGHT].contains(&text);
            if text.trim_matches(|c: char| c.is_whitespace() || SPACE.contains(c)).is_empty()
                || !(is_typed || is_spelled || named.contains(&Some(id)))
            {
                pieces.entry(text.to_owned()).or_insert(id as u32);
            } else {
                markers.push((text.to_owned(), id as u32));
            }
        }
        markers.sort_by_key(|(text, _)| Reverse(text.len()));
        Ok(Self {
            end: end.ok_or("its tokenizer has no end token")?,
            start: start.unwrap_or_default(),
            tokenizer: scheme.tokenizer(header, pieces)?,
            markers,
            adds_start: header.flag("tokenizer.ggml.add_bos_token").unwrap_or(scheme.has_start()),
            adds_space: scheme == Scheme::SentencePiece
                && header.flag("tokenizer.ggml.add_space_prefix") != Some(false),
        })
    }

    pub fn marker(&self, text: &str) -> Option<u32> {
        self.markers.iter().find(|(marker, _)| marker == text).map(|&(_, id)| id)
    }

    /// Begins with the start token if the model wants one, whether or not its template writes it.
    pub fn prompt(&self, parts: &[Part]) -> Checked<Vec<u32>> {
        let mut tokens = self.encode(parts)?;
        if let Some(start) = self.marker(&self.start).filter(|start| self.adds_start && tokens.first() != Some(start)) {
            tokens.insert(0, start);
        }
        Ok(tokens)
    }

    /// All that lies between two markers is one text, whoever wrote it, as it was when the model was trained.
    pub fn encode(&self, parts: &[Part]) -> Checked<Vec<u32>> {
        let (mut tokens, mut text) = (Vec::new(), String::new());
        for part in parts {
            let mut rest = match part {
                Part::Markup(markup) => markup.as_str(),
                Part::Said(said) => {
                    text.push_str(said);
                    continue;
                }
            };
            while let Some(next) = rest.chars().next() {
                if let Some((marker, id)) = self.markers.iter().find(|(marker, _)| rest.starts_with(marker)) {
                    tokens.extend(self.pieces(std::mem::take(&mut text))?);
                    tokens.push(*id);
                    rest = &rest[marker.len()..];
                } else {
                    text.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        tokens.extend(self.pieces(text)?);
        Ok(tokens)
    }

    fn pieces(&self, mut text: String) -> Checked<Vec<u32>> {
        if self.adds_space && !text.is_empty() && !text.starts_with(' ') {
            text.insert(0, ' ');
        }
        let encoding = self.tokenizer.encode_fast(text, false);
        Ok(encoding.map_err(|error| format!("its tokenizer failed ({error})"))?.get_ids().to_vec())
    }
}
