//! Reads the files of a published model.

use std::path::Path;

use candle_core::safetensors::MmapedSafetensors;
use serde::de::DeserializeOwned;
use tokenizers::{ModelWrapper, Tokenizer};

use crate::catalog::TOKENIZER;
use crate::{Error, Result};

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = std::fs::read(path).map_err(Error::file(path))?;
    serde_json::from_slice(&bytes).map_err(|error| Error::Inference(format!("{}: {error}", path.display())))
}

#[allow(unsafe_code)]
pub fn map_tensors(paths: &[impl AsRef<Path>]) -> Result<MmapedSafetensors> {
    // SAFETY: a mapped file must not change. The store only ever replaces a file by renaming another over it.
    Ok(unsafe { MmapedSafetensors::multi(paths) }?)
}

/// A tokenizer that neither pads nor truncates, and reads `<|im_end|>` or `[SEP]` in a text as plain characters.
pub fn tokenizer(folder: &Path) -> Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_file(folder.join(TOKENIZER))?;
    tokenizer.with_padding(None).with_truncation(None)?;
    // SmolLM3's `<think>` and `<tool_call>` are markers too, though its file does not call them special.
    let markers = tokenizer.get_added_tokens_decoder().into_values().filter(|token| !token.special);
    tokenizer.add_special_tokens(markers.map(|token| token.special(true)).collect::<Vec<_>>())?;
    tokenizer.set_encode_special_tokens(true);
    // Its cache of words belongs to the thread, and would keep users' text after the model has gone.
    if let ModelWrapper::BPE(model) = tokenizer.get_model() {
        let mut model = model.clone();
        model.resize_cache(0);
        tokenizer.with_model(model);
    }
    Ok(tokenizer)
}
