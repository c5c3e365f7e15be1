//! A GGUF file's tokens: the pieces that text is made of, and the markers that only its template may write.

use std::cmp::Reverse;

use tokenizers::Tokenizer;
use tokenizers::models::bpe::Vocab;

use super::Checked;
use super::header::Header;
use super::pieces::{SPACE, Scheme};
use super::template::Part;
use crate::llama::{self, Architecture};

pub const THINK: &str = "<think>";
pub const THOUGHT: &str = "</think>";
/// llama.cpp's token types: unknown, control, user-defined and unused.
const MARKER_TYPES: std::ops::RangeInclusive<usize> = 2..=5;
const USER_DEFINED: usize = 4;
/// Markers that are not spelled `<|so|>`.
const KNOWN_MARKERS: [&str; 4] = [THINK, THOUGHT, "<start_of_turn>", "<end_of_turn>"];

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
    /// Phi-3's markers swallow the line break that its template writes after them.
    trims_after_marker: bool,
}

impl Vocabulary {
    pub fn new(header: &Header) -> Checked<Self> {
        let (scheme, tokens) = (Scheme::of(header)?, header.texts("tokenizer.ggml.tokens")?);
        let named = ["bos", "eos", "eot"].map(|name| header.count(&format!("tokenizer.ggml.{name}_token_id")));
        let [start, end, _] = named.map(|id| id.and_then(|id| tokens.get(id)).map(|text| text.to_string()));
        let types = header.list("tokenizer.ggml.token_type");
        let is_sentencepiece = scheme == Scheme::SentencePiece;
        // Gemma's user-defined tokens are text, such as the tags of HTML.
        let defines_text = is_sentencepiece && header.architecture == Architecture::Gemma3;
        let (mut pieces, mut whole, mut markers) = (Vocab::default(), Vec::new(), Vec::new());
        for (id, &text) in tokens.iter().enumerate() {
            let kind = types.get(id).and_then(llama::count);
            let is_defined = kind == Some(USER_DEFINED);
            let is_typed = kind.is_some_and(|kind| MARKER_TYPES.contains(&kind)) && !(is_defined && defines_text);
            // Converters have often given a marker the type of a piece, and a run of spaces that of a marker.
            let is_spelled =
                text.len() > 4 && text.starts_with("<|") && text.ends_with("|>") || KNOWN_MARKERS.contains(&text);
            let is_blank = text.chars().all(|c| c.is_whitespace() || SPACE.contains(c));
            if !is_blank && (is_typed || is_spelled || named.contains(&Some(id))) {
                markers.push((text.to_owned(), id as u32));
                continue;
            }
            // The converter writes a user-defined piece with plain spaces.
            let signed = (is_sentencepiece && text.contains(' ')).then(|| text.replace(' ', SPACE));
            let piece = signed.filter(|signed| !tokens.contains(&signed.as_str())).unwrap_or_else(|| text.to_owned());
            if is_sentencepiece && is_defined {
                whole.push(piece.clone());
            }
            pieces.entry(piece).or_insert(id as u32);
        }
        markers.sort_by_key(|(text, _)| Reverse(text.len()));
        Ok(Self {
            end: end.ok_or("its tokenizer has no end token")?,
            start: start.unwrap_or_default(),
            tokenizer: scheme.tokenizer(header, pieces, whole)?,
            markers,
            adds_start: header.flag("tokenizer.ggml.add_bos_token").unwrap_or(scheme.has_start()),
            adds_space: is_sentencepiece && header.flag("tokenizer.ggml.add_space_prefix") != Some(false),
            trims_after_marker: is_sentencepiece && header.architecture == Architecture::Phi3,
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
        if self.trims_after_marker {
            text = text.trim_start().to_owned();
        }
        if self.adds_space && !text.is_empty() && !text.starts_with(' ') {
            text.insert(0, ' ');
        }
        let encoding = self.tokenizer.encode_fast(text, false);
        Ok(encoding.map_err(|error| format!("its tokenizer failed ({error})"))?.get_ids().to_vec())
    }
}
