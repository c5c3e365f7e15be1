//! Builds the tokenizer that cuts plain text into a GGUF file's tokens.
//!
//! candle's own builder knows neither SentencePiece nor the names under which llama.cpp writes Llama 3 and SmolLM.

use tokenizers::decoders::byte_fallback::ByteFallback;
use tokenizers::decoders::fuse::Fuse;
use tokenizers::models::bpe::{BPE, Merges, Vocab};
use tokenizers::normalizers::{NFC, Replace};
use tokenizers::pre_tokenizers::byte_level::ByteLevel;
use tokenizers::pre_tokenizers::split::{Split, SplitPattern};
use tokenizers::{AddedToken, SplitDelimiterBehavior, Tokenizer, decoders, pre_tokenizers};

use super::Checked;
use super::header::Header;
use crate::llama::Architecture;

/// SentencePiece's sign for a space.
pub const SPACE: &str = "▁";

// What each family cuts a text into before it merges bytes, from its published tokenizer.
const GPT_2: &str = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+";
const LLAMA_3: &str = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+";
const QWEN_2: &str =
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+";
const GPT_4O: &str = r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+";
const TEKKEN: &str = r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    SentencePiece,
    Gpt2,
    Gpt4,
    Gpt4o,
    SmolLm,
    Llama3,
    Qwen2,
    Tekken,
}

impl Scheme {
    pub fn of(header: &Header) -> Checked<Self> {
        // Files older than this key come from these two families.
        let assumed = if header.architecture == Architecture::Llama { "llama-bpe" } else { "qwen2" };
        match (header.text("tokenizer.ggml.model"), header.text("tokenizer.ggml.pre").unwrap_or(assumed)) {
            (Some("llama"), _) => Ok(Self::SentencePiece),
            (Some("gpt2"), "gpt-2" | "gpt2" | "default") => Ok(Self::Gpt2),
            // llama.cpp names a tokenizer after the first model that it met with it.
            (Some("gpt2"), "dbrx" | "smaug-bpe") => Ok(Self::Gpt4),
            (Some("gpt2"), "gpt-4o") => Ok(Self::Gpt4o),
            (Some("gpt2"), "smollm") => Ok(Self::SmolLm),
            (Some("gpt2"), "llama-bpe" | "llama3" | "llama-v3") => Ok(Self::Llama3),
            (Some("gpt2"), "qwen2" | "deepseek-r1-qwen") => Ok(Self::Qwen2),
            (Some("gpt2"), "tekken") => Ok(Self::Tekken),
            (Some("gpt2"), other) | (Some(other), _) => Err(format!("Rosemary does not know its tokenizer, {other}")),
            (None, _) => Err("it has no tokenizer".into()),
        }
    }

    /// Whether a prompt begins with the start token, unless the file says.
    pub fn has_start(self) -> bool {
        matches!(self, Self::SentencePiece | Self::Llama3 | Self::Tekken)
    }

    /// It can make no token that is not in `pieces`. Those that are `whole` are cut out of a text before any merging.
    pub fn tokenizer(self, header: &Header, pieces: Vocab, whole: Vec<String>) -> Checked<Tokenizer> {
        let merges =
            if self == Self::SentencePiece { scored_merges(header, &pieces)? } else { merges(header, &pieces)? };
        self.assemble(pieces, merges, whole).map_err(|error| format!("its tokenizer is damaged ({error})"))
    }

    fn assemble(self, pieces: Vocab, merges: Merges, whole: Vec<String>) -> tokenizers::Result<Tokenizer> {
        let model = BPE::builder()
            .vocab_and_merges(pieces, merges)
            .byte_fallback(self == Self::SentencePiece)
            .ignore_merges(matches!(self, Self::Llama3 | Self::Tekken))
            // A cache would keep the user's words where no erasure reaches them.
            .cache_capacity(0);
        let mut tokenizer = Tokenizer::new(model.build()?);
        let patterns: &[&str] = match self {
            Self::SentencePiece => {
                let steps = vec![Replace::new(SPACE, " ")?.into(), ByteFallback::new().into(), Fuse::new().into()];
                tokenizer.with_normalizer(Some(Replace::new(" ", SPACE)?))?;
                tokenizer.with_decoder(Some(decoders::sequence::Sequence::new(steps)));
                tokenizer.add_tokens(whole.into_iter().map(|piece| AddedToken::from(piece, false).normalized(true)))?;
                return Ok(tokenizer);
            }
            Self::Gpt2 => &[GPT_2],
            Self::SmolLm => &[r"\p{N}", GPT_2],
            Self::Llama3 | Self::Gpt4 => &[LLAMA_3],
            Self::Gpt4o => &[GPT_4O],
            Self::Qwen2 => &[QWEN_2],
            Self::Tekken => &[TEKKEN],
        };
        let (bytes, mut steps) = (ByteLevel::new(false, false, false), Vec::new());
        for &pattern in patterns {
            steps
                .push(Split::new(SplitPattern::Regex(pattern.into()), SplitDelimiterBehavior::Isolated, false)?.into());
        }
        steps.push(bytes.into());
        tokenizer.with_normalizer((self == Self::Qwen2).then_some(NFC))?;
        tokenizer.with_pre_tokenizer(Some(pre_tokenizers::sequence::Sequence::new(steps))).with_decoder(Some(bytes));
        Ok(tokenizer)
    }
}

fn merges(header: &Header, pieces: &Vocab) -> Checked<Merges> {
    let mut merges = Merges::new();
    for merge in header.texts("tokenizer.ggml.merges")? {
        let (left, right) = merge.split_once(' ').ok_or("its tokenizer.ggml.merges is damaged")?;
        if [left, right, &format!("{left}{right}")].iter().all(|piece| pieces.contains_key(*piece)) {
            merges.push((left.into(), right.into()));
        }
    }
    Ok(merges)
}

/// SentencePiece lists no merges: it joins the two neighbours that make the piece of the highest score.
fn scored_merges(header: &Header, pieces: &Vocab) -> Checked<Merges> {
    let (scores, mut merges) = (header.list("tokenizer.ggml.scores"), Vec::new());
    for (piece, &id) in pieces {
        let score = scores.get(id as usize).and_then(|score| score.to_f32().ok());
        let score = score.ok_or("its tokenizer.ggml.scores is missing or damaged")?;
        let halves = piece.char_indices().skip(1).map(|(at, _)| piece.split_at(at));
        let halves = halves.filter(|(left, right)| pieces.contains_key(*left) && pieces.contains_key(*right));
        merges.extend(halves.map(|(left, right)| (score, id, left, right)));
    }
    merges.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, b.2.len()).cmp(&(b.1, a.2.len()))));
    Ok(merges.into_iter().map(|(.., left, right)| (left.into(), right.into())).collect())
}
