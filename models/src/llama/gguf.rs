//! Takes settings and tensors from a GGUF file, and refuses any that is missing or of the wrong kind or shape.

use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::Path;

use candle_core::Device;
use candle_core::quantized::gguf_file::{Content, TensorInfo, Value};
use candle_core::quantized::{GgmlDType, QTensor};

use super::{Architecture, Table};
use crate::kernel::Matrix;
use crate::kernel::floats::Norm;
use crate::{Error, Result};

pub(super) struct Gguf {
    content: Content,
    reader: BufReader<File>,
    pub architecture: Architecture,
}

impl Gguf {
    pub fn new(content: Content, reader: BufReader<File>) -> Result<Self> {
        let name = content.metadata.get("general.architecture").ok_or_else(|| unfit("it names no architecture"))?;
        let architecture = Architecture::named(name.to_string()?).map_err(unfit)?;
        Ok(Self { content, reader, architecture })
    }

    pub fn value(&self, key: &str) -> Result<&Value> {
        self.content.metadata.get(key).ok_or_else(|| unfit(format!("its GGUF file has no `{key}`")))
    }

    /// A value under the architecture's name.
    pub fn setting(&self, key: &str) -> Option<&Value> {
        self.content.metadata.get(&self.architecture.key(key))
    }

    /// At least one.
    pub fn count(&self, key: &str) -> Result<usize> {
        self.value(&self.architecture.key(key))?;
        self.optional_count(key)?.ok_or_else(|| unfit(format!("its `{key}` is 0")))
    }

    /// Converters write 0 for a setting that does not apply, so that is `None` too.
    pub fn optional_count(&self, key: &str) -> Result<Option<usize>> {
        match self.setting(key).map(count) {
            None | Some(Some(0)) => Ok(None),
            Some(None) => Err(unfit(format!("its `{key}` is not a whole number"))),
            Some(count) => Ok(count),
        }
    }

    /// As [`Self::optional_count`], for a positive float.
    pub fn optional_number(&self, key: &str) -> Result<Option<f32>> {
        match self.setting(key).map(Value::to_f32) {
            None | Some(Ok(0.0)) => Ok(None),
            Some(Ok(number)) if number.is_finite() && number > 0.0 => Ok(Some(number)),
            Some(_) => Err(unfit(format!("its `{key}` is not a positive number"))),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.content.tensor_infos.contains_key(name)
    }

    /// One with as many rows as there are embeddings.
    pub fn table(&self, path: &Path, name: &str, width: usize) -> Result<Table> {
        let tokens = self.content.tensor_infos.get("token_embd.weight").and_then(|it| it.shape.dims().first().copied());
        Table::open(path, self.info(name, &[tokens.unwrap_or(0), width])?, self.content.tensor_data_offset)
    }

    pub fn matrix(&mut self, name: &str, outputs: usize, inputs: usize) -> Result<Matrix> {
        self.rows_of(name, 0..outputs, outputs, inputs)
    }

    /// From its outputs to its inputs. It is rounded to 4 bits afresh, which is near enough for a slope.
    pub fn transposed(&mut self, name: &str) -> Result<Matrix> {
        let weights = self.content.tensor(&mut self.reader, &format!("{name}.weight"), &Device::Cpu)?;
        let floats = weights.dequantize(&Device::Cpu)?.t()?.contiguous()?;
        Matrix::new(QTensor::quantize(&floats, GgmlDType::Q4_0)?, None)
    }

    /// Matrices with so many `outputs` each, which the file holds as one.
    pub fn fused<const N: usize>(&mut self, name: &str, outputs: [usize; N], inputs: usize) -> [Result<Matrix>; N] {
        let (all, mut end) = (outputs.iter().sum(), 0);
        outputs.map(|rows| {
            end += rows;
            self.rows_of(name, end - rows..end, all, inputs)
        })
    }

    pub fn norm(&mut self, name: &str, width: usize) -> Result<Norm> {
        let epsilon = self.value(&self.architecture.key("attention.layer_norm_rms_epsilon"))?.to_f32()?;
        Ok(Norm { weights: self.floats(&format!("{name}.weight"), width)?, epsilon })
    }

    pub fn optional_floats(&mut self, name: &str, count: usize) -> Result<Option<Vec<f32>>> {
        self.has(name).then(|| self.floats(name, count)).transpose()
    }

    fn floats(&mut self, name: &str, count: usize) -> Result<Vec<f32>> {
        self.info(name, &[count])?;
        Ok(self.content.tensor(&mut self.reader, name, &Device::Cpu)?.dequantize(&Device::Cpu)?.to_vec1()?)
    }

    fn rows_of(&mut self, name: &str, rows: Range<usize>, outputs: usize, inputs: usize) -> Result<Matrix> {
        let weights = self.weights(&format!("{name}.weight"), rows.clone(), outputs, inputs)?;
        let bias = self.optional_floats(&format!("{name}.bias"), outputs)?;
        Matrix::new(weights, bias.map(|bias| bias[rows].to_vec()))
    }

    fn weights(&mut self, name: &str, rows: Range<usize>, outputs: usize, inputs: usize) -> Result<QTensor> {
        let &TensorInfo { ggml_dtype: kind, offset, .. } = self.info(name, &[outputs, inputs])?;
        if !inputs.is_multiple_of(kind.block_size()) {
            return Err(unfit(format!("the rows of its `{name}` are not whole blocks of {kind:?}")));
        }
        let skipped = rows.start as u64 * (inputs / kind.block_size() * kind.type_size()) as u64;
        let part =
            TensorInfo { ggml_dtype: kind, shape: (rows.len(), inputs).into(), offset: offset.saturating_add(skipped) };
        Ok(part.read(&mut self.reader, self.content.tensor_data_offset, &Device::Cpu)?)
    }

    fn info(&self, name: &str, shape: &[usize]) -> Result<&TensorInfo> {
        let found = self.content.tensor_infos.get(name).ok_or_else(|| unfit(format!("it has no `{name}`")))?;
        // No weight takes less than a bit, so a larger count is a lie, and might overflow.
        let bits = self.reader.get_ref().metadata().map_or(0, |file| file.len() as u128 * 8);
        if found.shape.dims() != shape || !(1..=bits).contains(&shape.iter().map(|&side| side as u128).product()) {
            return Err(unfit(format!("its `{name}` of {:?} does not fit the rest of the file", found.shape)));
        }
        Ok(found)
    }
}

/// candle divides by the file's own alignment, and so panics on one of 0.
pub fn header(reader: &mut BufReader<File>) -> Result<Content> {
    let read = std::panic::AssertUnwindSafe(|| Content::read(reader));
    Ok(std::panic::catch_unwind(read).map_err(|_| unfit("its GGUF header is damaged"))??)
}

/// Writers differ in the type that they give a number. One of more than 32 bits is a lie, and might overflow.
pub fn count(value: &Value) -> Option<usize> {
    let count: u32 = match *value {
        Value::I32(number) => number.try_into().ok()?,
        Value::I64(number) => number.try_into().ok()?,
        _ => value.to_u64().ok()?.try_into().ok()?,
    };
    Some(count as usize)
}

pub(super) fn unfit(cause: impl Into<String>) -> Error {
    Error::Inference(cause.into())
}
