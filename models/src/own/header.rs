//! What a GGUF file says of itself, once that has been found to be a chat model which Rosemary can run.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use candle_core::quantized::gguf_file::{Content, Value};

use super::Checked;
use super::pieces::Scheme;
use crate::Error;
use crate::llama::{self, ARCHITECTURES};

/// The instructions and one short exchange need this many tokens.
const LEAST_CONTEXT: usize = 256;

pub struct Header {
    content: Content,
    pub architecture: String,
}

impl Header {
    pub fn read(path: &Path) -> Checked<Self> {
        let (mut magic, unreadable) = (Vec::new(), |error| format!("it cannot be read ({error})"));
        let file = File::open(path).map_err(unreadable)?;
        let bytes = file.metadata().map_err(unreadable)?.len();
        file.take(4).read_to_end(&mut magic).map_err(unreadable)?;
        if magic != b"GGUF" {
            return Err("it is not a GGUF file".into());
        }
        let content = llama::header(&mut BufReader::new(File::open(path).map_err(unreadable)?));
        let content = content.map_err(|error| match error {
            Error::Inference(cause) => {
                format!("it is damaged, or quantized in a way that Rosemary cannot read ({cause})")
            }
            other => other.to_string(),
        })?;
        let mut header = Self { content, architecture: String::new() };
        header.architecture = header.text("general.architecture").ok_or("it names no architecture")?.to_owned();
        header.check_kind()?;
        header.check_tensors(bytes)?;
        Ok(header)
    }

    fn check_kind(&self) -> Checked<()> {
        let Self { architecture, .. } = self;
        if !ARCHITECTURES.contains(&architecture.as_str()) {
            return Err(format!("its architecture is {architecture}, and Rosemary runs {}", ARCHITECTURES.join(", ")));
        }
        if self.count(&format!("{architecture}.expert_count")).is_some_and(|experts| experts > 1) {
            return Err("it is a mixture of experts, which Rosemary does not run".into());
        }
        if self.count("split.count").is_some_and(|parts| parts > 1) {
            return Err("it is one part of a model in several files, which `llama-gguf-split --merge` joins".into());
        }
        if self.context() < LEAST_CONTEXT {
            return Err(format!("it reads {} tokens, and a chat needs {LEAST_CONTEXT}", self.context()));
        }
        Scheme::of(self)?;
        self.template().map(drop)
    }

    fn check_tensors(&self, bytes: u64) -> Checked<()> {
        for (name, tensor) in &self.content.tensor_infos {
            let values = tensor.shape.dims().iter().fold(1u64, |values, &side| values.saturating_mul(side as u64));
            let size =
                (values / tensor.ggml_dtype.block_size() as u64).saturating_mul(tensor.ggml_dtype.type_size() as u64);
            if self.content.tensor_data_offset.saturating_add(tensor.offset).saturating_add(size) > bytes {
                return Err(format!("the file ends before {name} does, as after a download that was cut short"));
            }
        }
        let rows = self.content.tensor_infos.get("token_embd.weight").and_then(|it| it.shape.dims().first());
        if rows.ok_or("it has no token_embd.weight")? < &self.list("tokenizer.ggml.tokens").len() {
            return Err("it has more tokens than embeddings".into());
        }
        Ok(())
    }

    pub fn context(&self) -> usize {
        self.count(&format!("{}.context_length", self.architecture)).unwrap_or(usize::MAX)
    }

    pub fn template(&self) -> Checked<&str> {
        Ok(self.text("tokenizer.chat_template").ok_or("it has no chat template, which an instruct model has")?)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.content.metadata.get(key)?.to_string().ok().map(String::as_str)
    }

    pub fn count(&self, key: &str) -> Option<usize> {
        count(self.content.metadata.get(key)?)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.content.metadata.get(key)?.to_bool().ok()
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.content.metadata.get(key).and_then(|value| value.to_vec().ok()).map_or(&[], Vec::as_slice)
    }

    pub fn texts(&self, key: &str) -> Checked<Vec<&str>> {
        let texts: Option<_> = self.list(key).iter().map(|text| text.to_string().ok().map(String::as_str)).collect();
        texts.ok_or_else(|| format!("its {key} is damaged"))
    }

    #[cfg(test)]
    pub fn of(architecture: &str, metadata: Vec<(&str, Value)>) -> Self {
        let content = Content {
            magic: candle_core::quantized::gguf_file::VersionedMagic::GgufV3,
            metadata: metadata.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
            tensor_infos: Default::default(),
            tensor_data_offset: 0,
        };
        Self { content, architecture: architecture.into() }
    }
}

/// Writers differ in the type that they give a number.
pub fn count(value: &Value) -> Option<usize> {
    match *value {
        Value::I32(number) => number.try_into().ok(),
        Value::I64(number) => number.try_into().ok(),
        _ => value.to_u64().ok()?.try_into().ok(),
    }
}
